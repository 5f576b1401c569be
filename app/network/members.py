"""A committee's members, by kind, with each kind's share. Choosing one draws it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolTip

from ...engine.language import tr
from ...engine.messages import sentences
from ...engine.number_text import significant
from ...engine.training import KINDS, seats
from ..document import Document
from ..painting import CENTRE, LEFT, draw_rounded, elided
from ..theme import SMALL_TEXT, colours, mix, scaled_font
from ..widgets import DrawnView, action, arrow_step, plain_tip

_MARGIN, _GAP = 8, 2


class MemberBar(DrawnView):
    def __init__(self, document: Document) -> None:
        super().__init__(tr("The committee's members"))
        self._document = document
        self._shares: list[float] = []
        self._chosen = 0
        self.entries = [
            action(self, tr("Ne&xt Member"), lambda: self._step(1), "next_member"),
            action(self, tr("Previous Mem&ber"), lambda: self._step(-1), "previous_member"),
        ]
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._offer(False)
        document.progressed.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(100, 2 * self.fontMetrics().height() + 8)

    def tile(self, number: int) -> QRectF:
        folds, line = len(self._shares) // len(KINDS), self.fontMetrics().height()
        group = self._group(number // folds)
        width = (group.width() + _GAP) / folds
        return QRectF(group.left() + number % folds * width, line + 2, width - _GAP, line + 2)

    def draw(self, painter: QPainter) -> None:
        if not (shares := self._shares):
            return
        theme, folds = colours(), len(shares) // len(KINDS)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(scaled_font(self.font(), SMALL_TEXT))
        width_of = painter.fontMetrics().horizontalAdvance
        for place, kind in enumerate(KINDS):
            box, share = self._group(place), f" {shares[place * folds] * folds:.0%}"
            name = elided(painter, kind.label.capitalize(), box.width() - width_of(share))
            painter.setPen(theme.muted)
            painter.drawText(box, LEFT, name)
            painter.setPen(theme.text)
            painter.drawText(box.adjusted(width_of(name), 0, 0, 0), LEFT, share)
        for number, share in enumerate(shares):
            tile, is_chosen = self.tile(number), number == self._chosen
            fill = mix(theme.neutral, theme.accent, 1 if is_chosen else 0.4 * share * folds)
            draw_rounded(
                painter, tile, 3, fill, theme.text if is_chosen and self.hasFocus() else fill
            )
            if tile.width() >= width_of(str(len(shares))):
                painter.setPen(
                    theme.on_accent if is_chosen else theme.text if share else theme.faint
                )
                painter.drawText(tile, CENTRE, str(number + 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (number := self._number_at(event.position())) is not None:
            self._document.view_options.set(member=number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := arrow_step(event.key())[0]:
            self._step(move)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            number = self._number_at(QPointF(event.pos()))
            text = "" if number is None else plain_tip(self.describe(number))
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def describe(self, number: int) -> str:
        if (snapshot := self._document.snapshot) is None:
            return ""
        seat = seats(snapshot.stage.settings)[number]
        loss = snapshot.curves.members[number].series("loss").validation_range[-1, 0]
        return sentences(
            tr(
                "Member {number} gives {share:.1%} of the answer.",
                number=number + 1,
                share=self._shares[number],
            ),
            seat.kind.help,
            tr(
                "It never learns fold {fold} of the rows, where its loss is {loss}.",
                fold=seat.fold + 1,
                loss=significant(float(loss)),
            ),
        )

    def _group(self, place: int) -> QRectF:
        width = (self.width() - _MARGIN) / len(KINDS)
        return QRectF(_MARGIN + place * width, 1, width - _MARGIN, self.fontMetrics().height())

    def _number_at(self, point: QPointF) -> int | None:
        numbers = range(len(self._shares))
        return min(numbers, key=lambda n: abs(self.tile(n).center().x() - point.x()), default=None)

    def _step(self, by: int) -> None:
        options = self._document.view_options
        if self._shares:
            now = self._chosen if options.member is None else options.member
            options.set(member=(now + by) % len(self._shares))

    def _offer(self, is_offered: bool) -> None:
        for each in (self, *self.entries):
            each.setVisible(is_offered)

    def _refresh(self) -> None:
        snapshot = self._document.snapshot
        shares = [member.share for member in snapshot.model.committee] if snapshot else []
        if (shown := (shares, snapshot.member if snapshot else 0)) != (self._shares, self._chosen):
            self._shares, self._chosen = shown
            self._offer(bool(shares))
            self.setAccessibleDescription(self.describe(self._chosen) if shares else "")
            self.update()

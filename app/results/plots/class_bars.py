"""Recall and precision of each class, as bars. A click selects the rows that went wrong."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPainter

from ....engine.language import tr, tr_as, tr_count
from ....engine.messages import counted
from ....engine.number_text import DASH
from ....engine.scores import ClassScore
from ...painting import LEFT, RIGHT, shortened, wrapped
from ...theme import colours, faded
from .plot import ResultPlot
from .scored import Scored
from .words import PRECISION, RECALL

_MOST_LINES, _MOST_IN_ORDER = 100, 12
_POOR = 0.5


class ClassBars(ResultPlot):
    title = tr("Each class")
    explanation = tr(
        "Recall is the share of a class's rows that are found. Precision is how often the class "
        "is right when it is the answer."
    )
    places: Sequence[int] = ()  # The class on each line.

    def show_scored(self, scored: Scored | None) -> None:
        before, self.places = len(self.places), _listed(scored.classes) if scored else []
        if before != len(self.places):
            self.updateGeometry()
        super().show_scored(scored)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, (len(self.places) + 1) * (self.fontMetrics().height() + 2) + 4)

    def box(self, line: int, part: int) -> QRectF:
        """The parts are the name, the rows, recall and precision. The titles are line −1."""
        text, measure = self.fontMetrics().height(), self.fontMetrics().horizontalAdvance
        step = min((self.height() - text - 6) / max(len(self.places), 1), 2.2 * text)
        score = self.scored.classes if self.scored else None
        rows = (
            max(
                measure(tr_as("how many", "Rows")),
                measure(f"{score.counts.max():,}") if score else 0,
            )
            + 10
        )
        widest = max((measure(score.classes[at]) for at in self.places), default=0) if score else 0
        room = self.width() - 12 - rows
        name = min(max(widest, measure(tr("Class"))) + 6, max(room - 10 * text, room * 0.3))
        bar = (room - name) / 2
        edges = np.cumsum([6, name, rows, bar, bar]).tolist()
        top, height = (text + 4 + line * step, step) if line >= 0 else (0, text + 4)
        return QRectF(edges[part], top, edges[part + 1] - edges[part], height)

    def draw_plot(self, painter: QPainter, scored: Scored) -> None:
        theme, score = colours(), scored.classes
        painter.setFont(self.small_font)
        painter.setPen(theme.muted)
        count, first = len(score.classes), tr("Class")
        if count > _MOST_LINES:
            first = tr("Worst {shown} of {count:,}", shown=_MOST_LINES, count=count)
        elif count > _MOST_IN_ORDER:
            first = tr("Worst first")
        if painter.fontMetrics().horizontalAdvance(first) > self.box(-1, 0).width() + 8:
            first = tr("Worst")
        painter.drawText(self.box(-1, 0).adjusted(0, 0, 10, 0), LEFT, first)
        painter.drawText(self.box(-1, 1), RIGHT, tr_as("how many", "Rows"))
        for part, text in ((2, RECALL), (3, PRECISION)):
            painter.drawText(self.box(-1, part).adjusted(18, 0, 0, 0), LEFT, text)
        painter.setFont(self.font())
        boxes = [self.box(0, part) for part in range(4)]
        names, width = [score.classes[at] for at in self.places], boxes[0].width() - 4
        is_long = max(map(painter.fontMetrics().horizontalAdvance, names)) > width
        font = self.small_font if is_long else self.font()
        metrics = QFontMetrics(font)
        most_lines = int(boxes[0].height() // metrics.height()) or 1
        names = shortened(names, metrics, width, most_lines)
        for line, (place, name) in enumerate(zip(self.places, names, strict=True)):
            own, rows, *bars = (box.translated(0, line * box.height()) for box in boxes)
            painter.setPen(theme.text)
            painter.setFont(font)
            lines = wrapped(name, metrics, width, most_lines)
            for at, text in enumerate(lines):
                shift = (at - (len(lines) - 1) / 2) * metrics.height()
                painter.drawText(own.translated(0, shift), LEFT, text)
            painter.setFont(self.font())
            painter.setPen(theme.muted)
            painter.drawText(rows, RIGHT, f"{score.counts[place]:,}")
            for box, shares in zip(bars, (score.recalls, score.precisions), strict=True):
                self._draw_bar(painter, scored, box, shares.get(score.classes[place]))

    def tip(self, scored: Scored, point: QPointF) -> Sequence[str]:
        if not (found := self._at(point)):
            return ()
        (place, is_precision), score = found, scored.classes
        counts = score.confusion[:, place] if is_precision else score.confusion[place]
        right, total = int(counts[place]), int(counts.sum())
        said = (
            tr_count(
                "Right in {right:,} of {count:,} answer",
                "Right in {right:,} of {count:,} answers",
                total,
                right=right,
            )
            if is_precision
            else tr("Found in {right:,} of {rows}", right=right, rows=counted(total, "row"))
        )
        if right == total:
            return [score.classes[place], said]
        other = int(np.where(np.arange(len(counts)) == place, -1, counts).argmax())
        mix_up = tr("{count:,} really {name}") if is_precision else tr("{count:,} taken for {name}")
        mix_up = mix_up.format(count=counts[other], name=score.classes[other])
        return [score.classes[place], said, mix_up, tr("Click to select the wrong ones")]

    def press(self, scored: Scored, point: QPointF) -> None:
        if found := self._at(point):
            (place, is_precision), score = found, scored.classes
            is_own = (score.predicted if is_precision else score.actual) == place
            self.picked.emit(np.flatnonzero(is_own & (score.actual != score.predicted)))

    def _at(self, point: QPointF) -> tuple[int, bool] | None:
        """The class, and whether the point is on its precision."""
        last = self.box(0, 3)
        line = int((point.y() - last.top()) // max(last.height(), 1))
        return (
            (self.places[line], point.x() > last.left()) if 0 <= line < len(self.places) else None
        )

    def _draw_bar(
        self, painter: QPainter, scored: Scored, box: QRectF, share: float | None
    ) -> None:
        theme, metrics = colours(), self.fontMetrics()
        thick = min(box.height() - 7, 0.9 * metrics.height())
        figure = QRectF(box.left(), box.top(), metrics.horizontalAdvance("100%") + 12, box.height())
        length = max(box.width() - figure.width() - 5, 0)
        bar = QRectF(figure.right() + 5, box.center().y() - thick / 2, length, thick)
        painter.fillRect(bar, theme.hover)
        is_poor = share is not None and share < _POOR
        bar.setWidth(length * (share or 0))
        painter.fillRect(bar, faded(theme.danger if is_poor else scored.ink, 0.7))
        painter.setPen(theme.danger if is_poor else theme.text)
        painter.drawText(figure, RIGHT, percent(share))


def percent(share: float | None) -> str:
    """Never rounded to all or to none."""
    if share is None:
        return DASH
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def _listed(score: ClassScore) -> list[int]:
    """Of many classes, those with the lowest recall come first."""
    places = list(range(len(score.classes)))
    if len(places) > _MOST_IN_ORDER:
        places.sort(key=lambda at: score.recalls.get(score.classes[at], 2))
    return places[:_MOST_LINES]

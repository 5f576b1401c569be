"""The strip above the views, which leads through a lesson's steps."""

import html

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QSizePolicy

from ...engine.language import tr
from ...engine.lessons import as_html
from ..theme import keep_scaled, text_scale
from ..widgets import (
    ENTER,
    STRETCH,
    column,
    label,
    row,
    scrolling,
    tab_after,
)
from .header import Header
from .notes import explanation, help_for, numbers_so_far, why_locked
from .session import Session
from .task_area import TaskArea

_MOST_OF_THE_WINDOW = 0.42
_UNBOUNDED = 2**24 - 1
_LEAST_LINES = 4.3  # A task and a line in reply, so that the views seldom move.
_REMARK_MILLISECONDS = 6_000
_ASKING = tr("This exercise draws its weights from your student number, so they are your own.")


class Strip(QFrame):
    """Text on the left; the task and what is said back on the right. It only grows in a step."""

    def __init__(self, session: Session, leave: QAction, hand_in: QAction) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._session = session
        self.is_upright = False  # Beside the views, in a window that is too low for both.
        self.tells_weights = False  # The diagram has no room for their numbers.
        self.header = Header(session, leave, hand_in)
        self.text, self.so_far = _rich_label(""), _rich_label("muted")
        self.explanation, self.help = _rich_label("explanation"), _rich_label("hint")
        keep_scaled(self.text, 1.05)
        keep_scaled(self.so_far, 0.92)
        self.task: TaskArea | None = None
        self._right = column(self.help, self.explanation, STRETCH)
        self._body = row(column(self.text, self.so_far, STRETCH), self._right, spacing=20)
        self._area = scrolling(self._body)
        self._area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = column(self.header, self._area, spacing=2)
        layout.setContentsMargins(14, 5, 6, 8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._remark, self._needed = "", 0
        self._news: QLabel | None = None
        self._area.verticalScrollBar().rangeChanged.connect(
            lambda: QTimer.singleShot(0, self, self._bring_into_view)
        )
        self._forgetting = QTimer(self, singleShot=True, interval=_REMARK_MILLISECONDS)
        self._forgetting.timeout.connect(lambda: self.remark(""))
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit)
        if page := self._area.widget():
            page.installEventFilter(self)
        session.entered.connect(self._show_step)
        session.changed.connect(self._show_record)
        session.goals.measured.connect(self.refresh)
        session.failed.connect(self.remark)
        session.document.locks.refused.connect(lambda name: self.remark(why_locked(name)))

    def remark(self, text: str) -> None:
        """For a while."""
        self._remark = text
        self._forgetting.start()
        self.refresh()

    def stand(self, is_upright: bool) -> None:
        if is_upright or self.is_upright:
            self.setMinimumSize(0, 0)
            self.setMaximumSize(_UNBOUNDED, _UNBOUNDED)
        if is_upright:
            self.setFixedWidth(min(round(260 * text_scale()), round(0.44 * self.window().width())))
        fixed, free = QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored
        self.setSizePolicy(*(fixed, free) if is_upright else (free, fixed))
        self.is_upright, self._needed = is_upright, 0
        self._fitting.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fitting.start()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on, but never skips."""
        if event.key() in ENTER and self._session.own.is_settled and not event.isAutoRepeat():
            self.header.next_action.trigger()
        else:
            super().keyPressEvent(event)

    def _show_step(self) -> None:
        session, step = self._session, self._session.step
        if self.task:
            self.task.hide()
            self.task.deleteLater()
        self.task, self._remark, self._news = TaskArea(session), "", None
        self.task.refused.connect(self.remark)
        self._right.insertWidget(0, self.task)
        self.task.setVisible(step.has_task or session.needs_student)
        self.text.setText(as_html(_ASKING if session.needs_student else step.text))
        tab_after(self, *self.task.in_order, self.header)
        (self.task.field or self).setFocus()
        self._area.verticalScrollBar().setValue(0)
        self._needed = 0
        self._fitting.start()

    def _show_record(self) -> None:
        own = self._session.own
        # Before a choice is disabled, or the focus would pass on to whatever button is next.
        focus = self.window().focusWidget()
        if self.task and focus and self.task.isAncestorOf(focus):
            (self.task.field if self.task.field and not own.is_settled else self).setFocus()
        self._remark = ""
        self.refresh()

    def refresh(self) -> None:
        if (task := self.task) is None:
            return
        task.refresh()
        session = self._session
        so_far = (
            f"{html.escape(name)} = <b>{number}</b>"
            for name, number in numbers_so_far(session, self.tells_weights)
        )
        _show(self.so_far, "\xa0\xa0·\xa0 ".join(each.replace(" ", "\xa0") for each in so_far))
        said = [self._remark] if self._remark else help_for(session, bool(task.working))
        for each, lines in ((self.help, said), (self.explanation, explanation(session))):
            if _show(each, as_html("\n".join(lines))) and lines:
                self._news = each
                QTimer.singleShot(0, self, self._bring_into_view)

    def _bring_into_view(self) -> None:
        """Its beginning, if there is no room for all of it."""
        bar, room = self._area.verticalScrollBar(), self._area.viewport().height()
        if (note := self._news) and note.isVisible():
            bar.setValue(min(note.y(), max(note.y() + note.height() - room, 0)))

    def _fit(self) -> None:
        if self.task is None:
            return
        direction, window = QBoxLayout.Direction, self.window()
        width = self.width() if self.is_upright else window.width() - 16
        is_wide = width / text_scale() >= 640
        has_right = self.task.isVisible() or self.explanation.isVisible()
        self.header.fit(width)
        self._body.setDirection(direction.LeftToRight if is_wide else direction.TopToBottom)
        self._body.setSpacing(round(22 * text_scale()) if is_wide else 8)
        self._body.setContentsMargins(0, 0, 8, 0)
        self._body.setStretch(0, 10 * is_wide)
        self._body.setStretch(1, (11 if has_right else 4) if is_wide else 1)
        # As if there were a scroll bar, or one that has appeared could never go.
        inner = width - 22 - self._area.verticalScrollBar().sizeHint().width()
        self.task.fit(inner // 2 - 12 if is_wide else inner - 8)
        if self.is_upright:
            return
        body = self._body.totalHeightForWidth(inner)
        self._needed = max(
            self._needed, body, round(_LEAST_LINES * self.fontMetrics().lineSpacing())
        )
        most = round(_MOST_OF_THE_WINDOW * window.height())
        self.setFixedHeight(min(self._needed + self.header.sizeHint().height() + 18, most))


def _rich_label(style: str) -> QLabel:
    """Only escaped text may fill it."""
    result = label(style=style, wraps=True)
    result.setTextFormat(Qt.TextFormat.RichText)
    result.setAlignment(Qt.AlignmentFlag.AlignTop)
    result.setMinimumWidth(1)  # Or one long word would widen the strip.
    return result


def _show(note: QLabel, text: str) -> bool:
    """Whether it is news."""
    note.setVisible(bool(text))
    if is_new := note.text() != text:
        note.setText(text)
    return is_new

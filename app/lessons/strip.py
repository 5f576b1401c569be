"""The strip above the views, which leads through a lesson's steps."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QSizePolicy, QToolButton

from ...engine.lessons import as_html
from ..theme import keep_scaled, text_scale
from ..widgets import (
    ENTER,
    STRETCH,
    LiveLabel,
    action,
    column,
    label,
    plain_tip,
    row,
    scrolling,
    tab_after,
    tool_button,
)
from .chips import StepDots
from .notes import explanation, help_for, numbers_so_far, why_locked
from .session import Session
from .task_area import TaskArea

_MOST_OF_THE_WINDOW = 0.42
_LEAST_LINES = 4
_REMARK_MILLISECONDS = 6_000


class Strip(QFrame):
    """Text on the left; the task and what is said back on the right. It only grows in a step."""

    finished = Signal()  # Next was pressed in the last step.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._session = session
        self.has_sequel = False
        self.back_action = action(self, "&Back a Step", lambda: self._move(-1), "Alt+PgUp", "left")
        self.next_action = action(self, "&Next Step", lambda: self._move(1), "Alt+PgDown")
        self.hint_action = action(self, "&Hint", self._hint, "Ctrl+Shift+H", "hint")
        self.again_action = action(
            self, "Start This Step &Again", session.restart_step, (), "reset"
        )
        self.title, self.place = LiveLabel("Step"), LiveLabel("Lesson", colour="muted")
        keep_scaled(self.title, 1.15, bold=True)
        self.dots = StepDots()
        self.dots.chosen.connect(session.go_to)
        self.hint_button = tool_button(self.hint_action, with_text=True)
        self.next_button = tool_button(self.next_action)
        self.header = row(
            *(self.title, self.place, self.dots, self.hint_button),
            *(tool_button(self.again_action), tool_button(self.back_action), self.next_button),
            spacing=4,
        )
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
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._remark, self._needed = "", 0
        self._forgetting = QTimer(self, singleShot=True, interval=_REMARK_MILLISECONDS)
        self._forgetting.timeout.connect(lambda: self.remark(""))
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit)
        if page := self._area.widget():
            page.installEventFilter(self)
        session.entered.connect(self._show_step)
        session.changed.connect(self._show_record)
        session.measured.connect(self._refresh)
        session.failed.connect(self.remark)
        session.document.locks.refused.connect(lambda name: self.remark(why_locked(name)))

    def remark(self, text: str) -> None:
        """For a while."""
        self._remark = text
        self._forgetting.start()
        self._refresh()

    def fit_afresh(self) -> None:
        self._needed = 0
        self._fitting.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fitting.start()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on, but never skips."""
        if event.key() in ENTER and self._session.own.is_settled and not event.isAutoRepeat():
            self.next_action.trigger()
        else:
            super().keyPressEvent(event)

    def _move(self, by: int) -> None:
        session = self._session
        is_last = session.record.at + by == len(session.lesson.steps)
        session.go_to(session.record.at + by)
        if is_last:
            self.finished.emit()

    def _hint(self) -> None:
        self._session.take_hint()

    def _show_step(self) -> None:
        session, step = self._session, self._session.step
        if self.task:
            self.task.hide()
            self.task.deleteLater()
        self.task, self._remark = TaskArea(session), ""
        self._right.insertWidget(0, self.task)
        self.task.setVisible(step.has_task or session.needs_student)
        self.title.show_text(step.title)
        asking = "This exercise draws its weights from your student number, so they are your own."
        self.text.setText(as_html(asking if session.needs_student else step.text))
        tab_after(self, self.task, self.hint_button, self.next_button)
        (self.task.field or self).setFocus()
        self._area.verticalScrollBar().setValue(0)
        self.fit_afresh()

    def _show_record(self) -> None:
        session, record, step = self._session, self._session.record, self._session.step
        is_last, own = record.at == len(record.steps) - 1, session.own
        self.dots.show_steps([each.state for each in record.steps], record.at)
        self.back_action.setEnabled(record.at > 0)
        is_skip = not own.is_settled and bool(step.goals)
        onward = ("Next Lesson" if self.has_sequel else "Finish") if is_last else "Next"
        self.next_action.setIconText("Skip" if is_skip else onward)
        self.next_action.setEnabled(session.may_go_on)
        _restyle(self.next_button, "" if is_skip else "primary")
        has_hint = own.hints < len(step.hints) and not session.needs_student
        self.hint_action.setEnabled(has_hint and not own.is_settled)
        self.hint_button.setVisible(bool(step.hints))
        # Before a choice is disabled, or the focus would pass on to whatever button is next.
        focus = self.window().focusWidget()
        if self.task and focus and self.task.isAncestorOf(focus):
            (self.task.field if self.task.field and not own.is_settled else self).setFocus()
        self._remark = ""
        self._refresh()

    def _refresh(self) -> None:
        if (task := self.task) is None:
            return
        task.refresh()
        session = self._session
        so_far = (f"{name} = **{number}**" for name, number in numbers_so_far(session))
        _show(self.so_far, as_html(" \u2003".join(each.replace(" ", "\xa0") for each in so_far)))
        said = [self._remark] if self._remark else help_for(session, bool(task.working))
        for each, lines in ((self.help, said), (self.explanation, explanation(session))):
            if _show(each, as_html("\n".join(lines))) and lines:
                QTimer.singleShot(30, self, lambda note=each: self._bring_into_view(note))

    def _bring_into_view(self, note: QLabel) -> None:
        """Its beginning, if there is no room for all of it."""
        bar, room = self._area.verticalScrollBar(), self._area.viewport().height()
        if note.isVisible():
            bar.setValue(min(note.y(), max(note.y() + note.height() - room, 0)))

    def _fit(self) -> None:
        if self.task is None:
            return
        session, width = self._session, self.width() / text_scale()
        style, direction = Qt.ToolButtonStyle, QBoxLayout.Direction
        is_wide, has_right = width >= 640, self.task.isVisible() or self.explanation.isVisible()
        self.hint_button.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if is_wide else style.ToolButtonIconOnly
        )
        place = (
            f"{session.lesson.title}: step {session.record.at + 1} of {len(session.lesson.steps)}"
        )
        self.dots.setToolTip(plain_tip(place))
        self.place.show_text(place)
        self.place.setFixedWidth(
            min(self.fontMetrics().horizontalAdvance(place) + 12, self.width() // 2)
        )
        self.place.setVisible(width >= 880)
        self.dots.setVisible(width >= 560)
        self._body.setDirection(direction.LeftToRight if is_wide else direction.TopToBottom)
        self._body.setSpacing(round(22 * text_scale()) if is_wide else 4)
        self._body.setContentsMargins(0, 0, 8, 0)
        self._body.setStretch(0, 10 * is_wide)
        self._body.setStretch(1, (11 if has_right else 4) if is_wide else 1)
        # As if there were a scroll bar, or one that has appeared could never go.
        bar = self._area.verticalScrollBar().sizeHint().width()
        body = self._body.totalHeightForWidth(self.width() - 22 - bar)
        self._needed = max(self._needed, body, _LEAST_LINES * self.fontMetrics().lineSpacing())
        most = round(_MOST_OF_THE_WINDOW * self.window().height())
        self.setFixedHeight(min(self._needed + self.header.sizeHint().height() + 18, most))


def _rich_label(style: str) -> QLabel:
    """Only `as_html` may fill it."""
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


def _restyle(button: QToolButton, name: str) -> None:
    button.setObjectName(name)
    button.style().polish(button)
    button.updateGeometry()

"""The top of the strip: where the student is, and the ways on and back."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QWidget

from ...engine.language import tr, tr_as
from ..theme import keep_scaled, text_scale
from ..widgets import STRETCH, LiveLabel, action, plain_tip, row, tool_button
from .chips import StepDots
from .session import Session


class Header(QWidget):
    finished = Signal()  # Next was pressed in the last step.

    def __init__(self, session: Session, leave: QAction, hand_in: QAction) -> None:
        super().__init__()
        self._session, self._room = session, 1000.0
        self.has_sequel = False
        self.back_action = action(
            self, tr("&Back a Step"), lambda: self._move(-1), "previous_step", "left"
        )
        self.next_action = action(
            self, tr_as("in a lesson", "&Next Step"), lambda: self._move(1), "next_step"
        )
        self.hint_action = action(self, tr("&Hint"), session.take_hint, "hint", "hint")
        again = action(self, tr("Start This Step &Again"), session.restart_step, icon_name="reset")
        self.entries = self.next_action, self.back_action, self.hint_action, again
        self._title, self._place = (
            LiveLabel(tr_as("in a lesson", "Step")),
            LiveLabel(tr("Lesson"), colour="muted"),
        )
        keep_scaled(self._title, 1.15, bold=True)
        self._dots = StepDots()
        self._dots.chosen.connect(session.go_to)
        self._hand_in, self._again = tool_button(hand_in), tool_button(again)
        self._hint = tool_button(self.hint_action, with_text=True)
        self.next_button = tool_button(self.next_action)
        buttons = row(
            *(STRETCH, self._place, self._dots, self._hand_in, self._hint, self._again),
            *(tool_button(self.back_action), self.next_button, tool_button(leave)),
            spacing=4,
        )
        self._layout = row(self._title, buttons, spacing=2)
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        session.changed.connect(self._refresh)
        session.goals.measured.connect(self._word_the_way_on)
        self.next_button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The second click of a double click on Next would skip the next step."""
        return event.type() == QEvent.Type.MouseButtonDblClick

    def fit(self, width: int) -> None:
        """What the menus have too gives way first."""
        self._room, style, way = width / text_scale(), Qt.ToolButtonStyle, QBoxLayout.Direction
        self._layout.setDirection(way.LeftToRight if self._room >= 420 else way.BottomToTop)
        self._hint.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if self._room >= 640 else style.ToolButtonIconOnly
        )
        needed = self.fontMetrics().horizontalAdvance(self._place.text()) + 12
        self._place.setFixedWidth(min(needed, width // 3))
        self._place.setVisible(self._room >= 960)
        self._dots.setVisible(self._room >= 560)
        self._again.setVisible(self._room >= 420)
        self._offer_hand_in()

    def _move(self, by: int) -> None:
        session = self._session
        if by > 0 and session.is_at_the_end and not session.is_goal_earned:
            self.finished.emit()
        else:  # Skipping the last step stays in it, where the work can be handed in.
            session.go_to(session.record.at + by)

    def _offer_hand_in(self) -> None:
        self._hand_in.setVisible(self._session.is_at_the_end and self._room >= 420)

    def _refresh(self) -> None:
        session, record, step = self._session, self._session.record, self._session.step
        own = session.own
        place = tr(
            "{lesson}: step {number} of {last}",
            lesson=session.lesson.title,
            number=record.at + 1,
            last=len(record.steps),
        )
        self._title.show_text(" ".join(step.title.split()))
        self._place.show_text(" ".join(place.split()))
        self._dots.setToolTip(plain_tip(place))
        self._dots.show_steps([each.state for each in record.steps], record.at)
        self.back_action.setEnabled(record.at > 0)
        self._word_the_way_on()
        has_hint = own.hints < len(step.hints) and not session.needs_student
        self.hint_action.setEnabled(has_hint and not own.is_settled)
        self._hint.setVisible(bool(step.hints))
        self._offer_hand_in()

    def _word_the_way_on(self) -> None:
        session, style = self._session, "primary"
        if session.is_goal_earned:
            text = tr("Pause")
        elif session.step.goals and not (session.own.is_settled or session.is_at_the_end):
            text, style = tr_as("in a lesson", "Skip"), "secondary"
        elif session.record.at < len(session.record.steps) - 1:
            text = tr_as("in a lesson", "Next")
        else:
            text = tr("Next Lesson") if self.has_sequel else tr_as("in a lesson", "Finish")
        self.next_action.setEnabled(session.may_go_on)
        if (text, style) != (self.next_action.iconText(), self.next_button.objectName()):
            self.next_action.setIconText(text)
            self.next_button.setObjectName(style)
            self.style().polish(self.next_button)
            self.next_button.updateGeometry()

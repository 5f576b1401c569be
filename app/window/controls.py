"""The bar across the top: examples, the run's buttons, its speed and its figures."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QSlider, QToolButton

from ...engine.language import tr, tr_as, tr_count
from ..document import Document
from ..theme import icon, text_scale
from ..training.pace import FULL_SPEED
from ..widgets import (
    STRETCH,
    LiveLabel,
    action,
    finish_typing,
    label,
    offer,
    row,
    tool_button,
    without_key,
)
from .figures import Figures

SPEEDS = (
    *(1, 2, 5, 10, 15, 20, 30, 60, 100, 150, 200, 300, 500),
    *(1_000, 2_000, 5_000, 20_000, FULL_SPEED),
)
_PAUSE = tr("&Pause")


class Controls(QFrame):
    def __init__(self, document: Document, examples: QMenu, open_action: QAction) -> None:
        super().__init__()
        self.setObjectName("controls")
        self._document = document
        self.train_action = action(self, tr("&Train"), self._train_or_pause, "train")
        self.step_action = action(
            self, tr_as("one cycle", "&Step"), document.run.step, "step", "step"
        )
        self.reset_action = action(self, tr("&Reset"), document.run.reset, "reset", "reset")
        self.new_weights_action = action(
            self, tr("New &Weights"), document.new_weights, "new_weights", "dice"
        )
        self.new_weights_action.setIconText(tr("New weights"))
        self.faster_action = action(self, tr("&Faster"), lambda: self._shift_speed(1), "faster")
        self.slower_action = action(self, tr("S&lower"), lambda: self._shift_speed(-1), "slower")
        self.replay_action = action(self, tr("Repla&y"), document.run.replay, "replay")
        self.old_samples_action = action(self, tr("Use the &Old Samples"), document.use_old_samples)
        self.committee_action = action(self, tr("Trai&n a Committee"), document.train_committee)
        self.step_action.setToolTip(tr("Train for one cycle"))
        self.reset_action.setToolTip(tr("Back to the same start weights"))
        self.new_weights_action.setToolTip(tr("Start again with the next seed"))

        self.examples_button = tool_button(
            action(self, tr("Examples"), lambda: None, icon_name="examples"), with_text=True
        )
        self.examples_button.setMenu(examples)
        self.examples_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        examples.aboutToHide.connect(self._forget_the_pointer)
        self.train_button = tool_button(self.train_action, with_text=True)
        self.train_button.setObjectName("primary")
        self.train_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setMaximum(len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setAccessibleName(tr("Speed"))
        self.speed.setMinimumWidth(70)
        self.speed.setMaximumWidth(150)
        self.speed.valueChanged.connect(lambda place: document.run.set_speed(SPEEDS[place]))
        self._speed_text = LiveLabel(tr("Cycles a second"), _speed_text(20_000), "muted")
        self.figures = Figures(document)
        self._buttons = [
            self.examples_button,
            *(
                tool_button(each, with_text=True)
                for each in (
                    open_action,
                    self.step_action,
                    self.reset_action,
                    self.new_weights_action,
                )
            ),
        ]
        self._speed_title = label(tr("Speed"), "muted")
        self._row = layout = row(*self._buttons[:2], spacing=4)
        layout.addSpacing(12)
        for button in (self.train_button, *self._buttons[2:]):
            layout.addWidget(button)
        layout.addSpacing(12)
        layout.addLayout(
            row(self._speed_title, self.speed, self._speed_text, STRETCH, spacing=8), 1
        )
        layout.addWidget(self.figures)
        layout.setContentsMargins(8, 2, 8, 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.figures.resized.connect(self._fit)
        document.run.changed.connect(self._show_running)
        document.progressed.connect(self._offer)
        self._show_running()
        self._offer()

    def offer_settings(self, entry: QAction) -> None:
        """A button for the times when the form is folded away."""
        self._row.insertWidget(0, button := tool_button(entry))
        button.setVisible(entry.isVisible())
        entry.visibleChanged.connect(lambda: (button.setVisible(entry.isVisible()), self._fit()))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.layout():
            QTimer.singleShot(0, self, self._fit)  # Once its buttons have heard of it too.
        return super().event(event)

    def _forget_the_pointer(self) -> None:
        """Qt never tells the button that it has left, if the chosen entry opens a dialog."""
        self.examples_button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

    def _train_or_pause(self) -> None:
        if self._document.run.is_running:
            self._document.run.pause()
        else:
            finish_typing(self.window())
            self._document.run.train()

    def _shift_speed(self, by: int) -> None:
        self.speed.setValue(self.speed.value() + by)

    def _show_running(self) -> None:
        is_running, speed = self._document.run.is_running, self._document.run.speed
        self.train_action.setText(_PAUSE if is_running else tr("&Train"))
        self.train_action.setIcon(icon("pause" if is_running else "play", "on_accent"))
        self.train_action.setIconVisibleInMenu(False)
        self.speed.blockSignals(True)
        self.speed.setValue(sum(0 < each < speed for each in SPEEDS) if speed else len(SPEEDS) - 1)
        self.speed.blockSignals(False)
        self._speed_text.show_text(_speed_text(speed))

    def _offer(self) -> None:
        offer(self.committee_action, self._document.can_train_committee)
        offer(self.old_samples_action, self._document.shows_old_samples)

    def _fit(self) -> None:
        """Words give way to icons, a step at a time, until the bar fits the window."""
        style, measure = Qt.ToolButtonStyle, self.fontMetrics().horizontalAdvance
        self.train_button.setFixedWidth(measure(without_key(_PAUSE)) + round(56 * text_scale()))
        for step in range(5):
            self._speed_title.setVisible(step < 1)
            for at, button in enumerate(self._buttons):
                has_text = step < (3 if at < 2 else 2)
                button.setToolButtonStyle(
                    style.ToolButtonTextBesideIcon if has_text else style.ToolButtonIconOnly
                )
            self._speed_text.setVisible(step < 4)
            self._row.invalidate()
            if self._row.sizeHint().width() <= self.width():
                return


def _speed_text(speed: float) -> str:
    if not speed:
        return tr("Fastest")
    return tr_count("{count:,} cycle/s", "{count:,} cycles/s", round(speed))

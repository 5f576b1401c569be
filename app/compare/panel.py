"""The Compare tab: pinned runs, and the way to try many."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from ...engine import InputError
from ...engine.project import Pin
from ..document import Document
from ..document.pins import pin_figures, pin_labels
from ..tasks import Cancelled, result_of, run_task
from ..theme import icon, keep_scaled, series_colour
from ..widgets import (
    STRETCH,
    action,
    column,
    label,
    plain_tip,
    row,
    scrolling,
    tab_after,
    tool_button,
)
from .trials_dialog import TrialsDialog


class ComparePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: tuple[object, ...] | None = None
        self.trials: TrialsDialog | None = None
        self.pin_button, self.try_button = (
            QPushButton(icon("pin"), "Pin This Run"),
            QPushButton("Try Many…"),
        )
        self.pin_button.clicked.connect(self.pin)
        self.try_button.clicked.connect(self.try_many)
        self._help = label(
            "Pin a run to keep its curve on the error plot. Then change a setting and train: the "
            "new run starts from the same weights.\n\nTry Many runs several rates, sizes, seeds, "
            "optimisers or folds at once.",
            "muted",
            wraps=True,
        )
        self._list = scrolling(column())
        self.restore_buttons: list[QPushButton] = []
        layout = column(
            row(self.pin_button, self.try_button, STRETCH),
            self._help,
            self._list,
            spacing=8,
            margin=8,
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        document.contents_changed.connect(self._refresh)
        self._refresh()

    def pin(self) -> None:
        document = self._document
        document.run.pause()
        request = document.request_project(as_shown=True)
        try:
            project, revision = run_task(self, "Pinning the run…", partial(result_of, request))
            if not (project.run and project.run.curves.last_cycle):
                raise InputError("There is nothing to pin yet. Train first.")
            document.pins.add([project.run], revision)
        except InputError as error:
            document.notices.tell(str(error))
        except Cancelled:
            return

    def try_many(self) -> None:
        self.trials = self.trials or TrialsDialog(self.window(), self._document)
        self.trials.show()
        self.trials.activateWindow()

    def _refresh(self) -> None:
        pins = self._document.contents.pins
        labels = pin_labels(pins, self._document.settings)
        if (pins, labels) == self._shown:
            return
        self._shown, self.restore_buttons = (pins, labels), []
        self._help.setVisible(not pins)
        page = QWidget()
        page.setObjectName("page")
        page.setLayout(column(*map(self._line, range(len(pins)), pins, labels), STRETCH, spacing=8))
        self._list.takeWidget().deleteLater()  # Later, since one of its buttons may be the caller.
        self._list.setWidget(page)
        tab_after(self.try_button, page)

    def _line(self, number: int, pin: Pin, text: str) -> QWidget:
        document = self._document
        swatch, title = QWidget(), label(text, wraps=True)
        swatch.setFixedSize(4, 30)
        swatch.setStyleSheet(f"background: {series_colour(number).name()}; border-radius: 2px")
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        figures = label(pin_figures(pin), "muted", wraps=True)
        keep_scaled(figures, 0.86)
        self.restore_buttons.append(restore := QPushButton("Restore"))
        restore.setToolTip(
            plain_tip("Bring back this run with its settings, for the present samples")
        )
        restore.clicked.connect(lambda: document.pins.restore("Restore Run", pin))
        line = QWidget()
        unpin = tool_button(action(line, "Unpin", lambda: document.pins.remove(pin), (), "close"))
        layout = row(swatch, column(title, figures, spacing=0), restore, unpin)
        layout.setStretch(1, 1)
        line.setLayout(layout)
        return line

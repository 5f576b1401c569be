"""The Compare tab: pinned runs, and the way to try many."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from ...engine import InputError
from ...engine.language import tr
from ...engine.project import Pin
from ..document import Document
from ..document.pins import pin_figures, pin_labels
from ..tasks import Cancelled, result_of, run_task
from ..theme import icon, keep_scaled, series_colour
from ..widgets import (
    STRETCH,
    Flow,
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
            QPushButton(icon("pin"), tr("Pin This Run")),
            QPushButton(tr("Try Many…")),
        )
        self.pin_button.clicked.connect(self.pin)
        self.try_button.clicked.connect(self.try_many)
        self._help = label(
            tr(
                "Pin a run to keep its curve on the error plot. Then change a setting and train: "
                "the new run starts from the same weights.\n\nTry Many varies any settings, "
                "several at once, and says which do best."
            ),
            "muted",
            wraps=True,
        )
        self._list = QWidget()
        self.restore_buttons: list[QPushButton] = []
        buttons = Flow(self.pin_button, self.try_button)
        self._page = column(buttons, self._help, self._list, STRETCH, spacing=10, margin=8)
        self.setLayout(column(scrolling(self._page)))
        document.contents_changed.connect(self._refresh)
        self._refresh()

    def pin(self) -> None:
        document = self._document
        document.run.pause()
        request = document.request_project(as_shown=True)
        try:
            project, revision = run_task(self, tr("Pinning the run…"), partial(result_of, request))
            if not (project.run and project.run.curves.last_cycle):
                raise InputError(tr("There is nothing to pin yet. Train first."))
            document.pins.add([project.run], revision)
        except InputError as error:
            document.notices.tell(str(error))
        except Cancelled:
            return

    def try_many(self) -> None:
        if self._document.locks.refuses("training", "seed"):
            return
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
        old, self._list = self._list, QWidget()
        self._list.setLayout(column(*map(self._line, range(len(pins)), pins, labels), spacing=10))
        self._page.replaceWidget(old, self._list)
        old.hide()
        old.deleteLater()  # Later, since one of its buttons may be the caller.
        tab_after(self.try_button, self._list)

    def _line(self, number: int, pin: Pin, text: str) -> QWidget:
        document = self._document
        swatch, title = QWidget(), label(text, wraps=True)
        swatch.setFixedWidth(4)
        swatch.setStyleSheet(f"background: {series_colour(number).name()}; border-radius: 2px")
        title.setMinimumWidth(1)
        figures = label(pin_figures(pin), "muted", wraps=True)
        keep_scaled(figures, 0.86)
        self.restore_buttons.append(restore := QPushButton(tr("Restore")))
        restore.setToolTip(
            plain_tip(tr("Bring back this run with its settings, for the present samples"))
        )
        restore.clicked.connect(lambda: document.pins.restore(tr("Restore Run"), pin))
        line = QWidget()
        unpin = tool_button(
            action(line, tr("Unpin"), lambda: document.pins.remove(pin), icon_name="close")
        )
        figures.setMinimumWidth(1)
        top, bottom = row(title, unpin), row(figures, restore)
        for each in (top, bottom):  # The title, which may be long, gets nearly the whole width.
            each.setStretch(0, 1)
        layout = row(swatch, column(top, bottom, spacing=0))
        line.setLayout(layout)
        return line

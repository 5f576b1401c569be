"""The Compare tab: the runs' paths on the landscape, their figures, and the way to try many."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from ...engine import InputError
from ...engine.language import tr, tr_as
from ..document import Document
from ..tasks import Cancelled, result_of, run_task
from ..theme import icon
from ..widgets import Flow, column, label, plain_tip, tab_after
from .landscape.panel import LandscapePanel
from .run_list import RunList
from .trials_dialog import TrialsDialog

_HELP = tr(
    "Pin a run to keep its curve on the error plot. Then change a setting and train: "
    "the new run starts from the same weights.\n\nTry Many varies any settings, "
    "several at once, and says which do best."
)
_LIST_SHARE = 0.35  # Of the height, at most, beneath a landscape.


class ComparePanel(QWidget):
    """Without the part `compare` it is only the landscape, and without `landscape` the list."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.landscape = document, LandscapePanel(document)
        self.trials: TrialsDialog | None = None
        self.pin_button, self.try_button = (
            QPushButton(icon("pin"), tr_as("a run", "Pin")),
            QPushButton(tr("Try Many…")),
        )
        for button, tip in zip(
            (self.pin_button, self.try_button), _HELP.split("\n\n"), strict=True
        ):
            button.setToolTip(plain_tip(tip))
        self.pin_button.clicked.connect(self.pin)
        self.try_button.clicked.connect(self.try_many)
        self._help, self.runs = (
            label(_HELP, "muted", wraps=True),
            RunList(document, self.landscape.view),
        )
        self._help.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._top = Flow(self.landscape.choosers, self.pin_button, self.try_button, spacing=4)
        layout = column(self._top, self.landscape, self._help, self.runs, spacing=4, margin=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        tab_after(self.landscape.up, self.pin_button, self.try_button, self.landscape, self.runs)
        self._parts: Collection[str] = ()
        document.contents_changed.connect(self._fit)

    def offer(self, parts: Collection[str]) -> None:
        self._parts = parts
        for widget in (self.landscape, self.landscape.choosers):
            widget.setVisible("landscape" in parts)
        for widget in (self.pin_button, self.try_button):
            widget.setVisible("compare" in parts)
        self._fit()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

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

    def _fit(self) -> None:
        has_landscape, has_pins = "landscape" in self._parts, bool(self._document.contents.pins)
        self._help.setVisible(not (has_landscape or has_pins))
        self.runs.setVisible(has_pins or not has_landscape)
        if has_landscape:
            needed = self.runs.needed_height(self.width() - 8)
            self.runs.setFixedHeight(min(needed, round(self.height() * _LIST_SHARE)))
        else:
            self.runs.setMinimumHeight(0)
            self.runs.setMaximumHeight(self.height())

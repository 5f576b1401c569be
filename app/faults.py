"""A fault of the program's own is logged and shown, and the window stays up for saving."""

import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from ..engine.language import tr


class FaultReporter(QObject):
    _caught = Signal(str)

    def __init__(self, window: QWidget, log: Path) -> None:
        super().__init__(window)
        self._window, self._log = window, log
        self._shown: set[str] = set()
        # Queued, since the fault may be in the middle of painting or on another thread.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._catch

    def _catch(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        import logging.handlers  # Most starts meet no fault.

        summary = f"{kind.__name__}: {error}"
        if summary in self._shown:  # A fault in painting comes again in every frame.
            return
        self._shown.add(summary)
        sys.__excepthook__(kind, error, trace)
        try:
            self._log.parent.mkdir(parents=True, exist_ok=True)
            handler = logging.handlers.RotatingFileHandler(
                self._log, maxBytes=2**20, backupCount=1, encoding="utf-8"
            )
        except OSError:
            self._caught.emit(summary)
            return
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log = logging.getLogger("backproplab")
        log.addHandler(handler)
        log.error("unexpected fault", exc_info=(kind, error, trace))
        log.removeHandler(handler)
        handler.close()
        self._caught.emit(f"{summary}\n\n" + tr("The details are in {path}", path=self._log))

    def _show(self, details: str) -> None:
        if any(box.isVisible() for box in self._window.findChildren(QMessageBox, "fault")):
            return
        text = tr("Something went wrong inside Backprop Lab. You can still save your work.")
        text += f"\n\n{details}"
        box = QMessageBox(QMessageBox.Icon.Critical, "Backprop Lab", text, parent=self._window)
        box.setObjectName("fault")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setModal(False)
        box.show()

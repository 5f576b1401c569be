"""Keeping the answer and the curves up with the weights, within a small share of the time."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.responses import Response, response_curves
from ..document import Document
from .fields import InputField

_MILLISECONDS_A_FIELD = 3  # About six times what one takes to paint.
_MILLISECONDS_BEHIND = 30


class Responses(NamedTuple):
    model: Model
    asked: Table
    fields: Sequence[InputField]
    answer: Response
    curves: list[Response]


class LiveCurves(QObject):
    due = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._lagging = document, document.lagging()
        self._last: Responses | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.due)

    def want_soon(self) -> None:
        """Scrolling and resizing may bring several changes for each frame."""
        self._timer.start(0)

    def follow_weights(self) -> None:
        if not (self._document.run.is_running and self._last):
            self.due.emit()
        elif not self._timer.isActive():
            self._timer.start(_MILLISECONDS_A_FIELD * len(self._last.fields))

    def forget(self) -> None:
        self._last = None

    def news(self, model: Model, asked: Table, fields: Sequence[InputField]) -> Responses | None:
        """None if the last ones still stand."""
        last = self._last
        if last and last[:3] == (model, asked, fields):
            return None
        work = partial(_responses, model, asked, fields, self._document.memory_of(model))
        self._last = found = self._lagging.get((asked, *fields), work)
        if found.model is not model:
            self._timer.start(max(_MILLISECONDS_BEHIND, _MILLISECONDS_A_FIELD * len(fields)))
        return None if found is last else found


def _responses(
    model: Model, asked: Table, fields: Sequence[InputField], memory: Floats | None
) -> Responses:
    sweeps = [field.span for field in fields]
    return Responses(model, asked, fields, *response_curves(model, asked, sweeps, memory))

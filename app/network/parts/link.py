"""What every form of a layer's weights has and does."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ....engine import Place
from ....engine.arrays import Floats, Integers
from .layout import LayerLayout
from .scale import Scale


class Look(NamedTuple):
    scale: Scale
    widest: float  # Of the lines.
    are_small: bool  # The numbers are gradients or changes.
    is_dimmed: bool = False
    focus: Place | None = None


@dataclass(frozen=True, eq=False)
class Link(ABC):
    layer: int
    values: Floats  # [neuron][row of the layer before]
    holds: np.ndarray | None  # In the same order. None if all are free, or the whole layer frozen.
    sources: Integers  # The neuron that each of those rows shows.
    start: LayerLayout
    end: LayerLayout
    area: QRectF  # What is in view.
    gate: str
    is_loop: bool  # `start` is the layer's own memory.

    @abstractmethod
    def draw(self, painter: QPainter, look: Look) -> None: ...

    @abstractmethod
    def place_at(self, point: QPointF) -> Place | None: ...

    @abstractmethod
    def anchor(self, neuron: int, row: int) -> QPointF: ...

    def draw_over(self, painter: QPainter, look: Look) -> None:
        """What lies above the moving dots."""
        return

    def draw_caption(self, painter: QPainter, line: float) -> None:
        """In a line of this height above it."""
        return

    @property
    def can_be_dragged(self) -> bool:
        """Whether one weight is large enough to take hold of. Otherwise a drag pans."""
        return True

    def number_box(self, neuron: int, row: int) -> QRectF | None:
        """Where that weight's number is written, if it is."""
        return None

    def distance(self, point: QPointF) -> float:
        """Of the weight that `place_at` finds."""
        return 0.0

    def place(self, neuron: int, source: int) -> Place:
        return Place(self.layer, neuron, source, self.gate, self.is_loop)

    def touched(self, focus: Place | None) -> tuple[int | None, int | None] | None:
        """The neuron and the row that the focus picks out here, where None stands for all."""
        if focus is None:
            return None
        if focus.layer == self.layer:
            if focus.source is not None and focus.is_loop != self.is_loop:
                return None
            return focus.neuron, None if focus.source is None else self._row_of(focus.source)
        is_source = focus.layer == self.layer - 1 and focus.source is None and not self.is_loop
        return (None, self._row_of(focus.neuron)) if is_source else None

    def _row_of(self, source: int) -> int:
        return max(int(np.searchsorted(self.sources, source, "right")) - 1, 0)

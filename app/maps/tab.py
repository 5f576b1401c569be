"""The Map tab: the samples over the inputs, and then as each layer sees them."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from ...engine.language import tr, tr_as
from ..document import Document
from ..widgets import column, tab_after
from .layer_slider import LayerSlider


class MapTab(QWidget):
    """Its slider leads from a first part, `map` or with feedback `memory`, into `hidden`."""

    def __init__(self, document: Document, part: Callable[[Any], Any]) -> None:
        super().__init__()
        self._document, self._part, self.slider = document, part, LayerSlider()
        self.part_on_show = self._first = "hidden"
        self._inputs_stop = 0  # 1 if the first part has a stop of its own.
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setLayout(column(self._stack, self.slider, spacing=2, margin=4))
        self.slider.valueChanged.connect(self._slide)
        document.progressed.connect(self._follow_if_visible)

    def add(self, part: QWidget) -> None:
        self._stack.addWidget(part)
        tab_after(self.slider, part)

    def offer(self, parts: Collection[str]) -> None:
        self._first = next(iter(parts))
        self.slider.setVisible("hidden" in parts)
        self.show_part(self._first)

    def show_part(self, name: str) -> None:
        was_on_show, self.part_on_show = name == self.part_on_show, name
        self._follow_layers(jumps=not was_on_show or name != "hidden")

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_layers()

    def _follow_if_visible(self) -> None:
        if self.isVisible():
            self._follow_layers()

    def _follow_layers(self, jumps: bool = False) -> None:
        shape, word = self._document.shape, tr_as("tab", "Hidden")
        count = len(shape.hidden) if shape else 1
        # The map of one or two inputs is their whole space.
        is_slice = self._first == "map" and len(self._document.table.given) > 2
        own = [tr("Map")] if is_slice else [tr("Memory")] * (self._first == "memory")
        hidden = [(f"{word} {at}", str(at)) for at in range(1, count + 1)]
        stops = [
            *((name, name) for name in own),
            (tr("Inputs"), tr_as("brief: inputs", "In")),
            *([(word, word)] if count == 1 else hidden),
            (tr("Outputs"), tr_as("brief: outputs", "Out")),
        ]
        if jumps or stops != self.slider.stops:
            last_hidden = max(len(stops) - 2, int(self._first != "hidden"))
            stop, self._inputs_stop = last_hidden * (self.part_on_show == "hidden"), len(own)
            self.slider.offer(stops)
            self.slider.jump_to(stop)
            self._slide()

    def _slide(self) -> None:
        position = self.slider.position
        self.part_on_show = self._first if position <= self._inputs_stop / 2 else "hidden"
        part = self._part(self.part_on_show)
        if self.part_on_show == "hidden":
            part.show_position(max(position - self._inputs_stop, 0))
        self._stack.setCurrentWidget(part)

"""The Hidden tab: which layer is on show, and how it is laid flat."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSlider, QWidget

from ...engine.language import tr
from ...engine.messages import sentences
from ..charts.network_names import NetworkNames
from ..charts.standard_key import StandardKey
from ..document import Document
from ..theme import keep_scaled
from ..widgets import Chooser, LiveLabel, column, label, row
from .view import HiddenView

_NOTCHES = 40  # Of the slider, from one layer to the next.
_PULL = 3  # So many notches from a layer, it counts as there.
_MAIN = -1
_MOST_OFFERED = 500


class HiddenPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.view = document, HiddenView(document)
        self.key = StandardKey(is_choice=False)
        self.picture = [self.view, self.key]
        self._shown: object = None
        self.layer, self.across, self.up = (
            Chooser(tr("Layer")),
            Chooser(tr("Across")),
            Chooser(tr("Up")),
        )
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("From the inputs to the outputs"))
        self.slider.setPageStep(_NOTCHES)
        self.slider.setSingleStep(_PULL + 1)
        self.note = LiveLabel(tr("Note"), colour="muted")
        ends = label(tr("Inputs"), "muted"), label(tr("Outputs"), "muted")
        for small in (self.note, *ends):
            keep_scaled(small, 0.86)
        layout = column(
            row(self.layer, self.across, self.up, spacing=4),
            self.view,
            self.key,
            row(ends[0], self.slider, ends[1]),
            self.note,
            spacing=3,
            margin=4,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.layer.activated.connect(lambda at: self.slider.setValue(at * _NOTCHES))
        self.slider.valueChanged.connect(self._slide)
        for chooser in (self.across, self.up):
            chooser.activated.connect(self._choose_neurons)
        self.view.drawn.connect(self._explain, Qt.ConnectionType.QueuedConnection)
        document.opened.connect(self._start_over)
        document.progressed.connect(self._follow_shape)

    def _start_over(self) -> None:
        self._shown = None
        self.slider.setMaximum(0)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_shape()

    def _follow_shape(self) -> None:
        model = self._document.model
        if not (self.isVisible() and model) or (model.network.shape, model.schema) == self._shown:
            return
        self._shown, layers = (model.network.shape, model.schema), len(model.network.shape.layers)
        if self.slider.maximum() != layers * _NOTCHES:
            self.view.chosen.clear()
            self.slider.setMaximum(layers * _NOTCHES)
            self.slider.setValue((layers - 1) * _NOTCHES)
        hidden = (
            [tr("Hidden layer {number}", number=at) for at in range(1, layers)]
            if layers != 2
            else [tr("Hidden layer")]
        )
        self.layer.offer(enumerate([tr("Inputs"), *hidden, tr("Outputs")]))
        self._slide()

    def _slide(self) -> None:
        notch = self.slider.value()
        layer = round(notch / _NOTCHES)
        self.view.position = layer if abs(notch - layer * _NOTCHES) <= _PULL else notch / _NOTCHES
        self.layer.setCurrentIndex(layer)
        self._offer_neurons(layer)
        self.view.update()

    def _offer_neurons(self, layer: int) -> None:
        model = self._document.model
        if model is None or layer >= len(model.network.shape.sizes):
            return
        size, names = model.network.shape.sizes[layer], NetworkNames(model)
        if size <= 2 or max(self.view.chosen.get(layer, (0,))) >= size:
            self.view.chosen.pop(layer, None)
        neurons = [(at, names.neuron(layer, at)) for at in range(min(size, _MOST_OFFERED))]
        across, up = self.view.chosen.get(layer, (_MAIN, 1))
        self.across.offer([(_MAIN, tr("Main directions")), *neurons], across)
        self.up.offer(neurons, up)
        self.across.setVisible(size > 2)
        self.up.setVisible(across != _MAIN)

    def _choose_neurons(self) -> None:
        layer, across, up = (each.currentData() for each in (self.layer, self.across, self.up))
        self.view.chosen.pop(layer, None)
        if across != _MAIN:
            self.view.chosen[layer] = across, up if up != across else int(not across)
        self.slider.setValue(layer * _NOTCHES)
        self._slide()

    def _explain(self) -> None:
        self.key.show_standard(self.view.standard)
        space, notes = self.view.space, [tr("Each axis is one neuron's value.")]
        if self.view.position % 1:
            notes = [tr("On the way from one layer to the next.")]
        elif space and not space.neurons:
            notes = [tr("Two directions that hold {share:.0%} of the spread.", share=space.share)]
        if (dots := self.view.dots) and len(dots.rows) < len(self._document.table):
            notes.append(tr("{count} of the rows.", count=len(dots.rows)))
        self.note.show_text(sentences(*notes))

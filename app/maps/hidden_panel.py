"""The hidden space, with the choice of how a wide layer is laid flat."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ...engine.language import tr
from ...engine.messages import sentences
from ..charts.network_names import NetworkNames
from ..charts.standard_key import StandardKey
from ..document import Document
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import Chooser, LiveLabel, column, row
from .hidden_view import HiddenView

_MAIN = -1
_MOST_OFFERED = 500


class HiddenPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.view = document, HiddenView(document)
        self.key = StandardKey(is_choice=False)
        self.picture = [self.view, self.key]
        self._shown: object = None
        self.across, self.up = Chooser(tr("Across")), Chooser(tr("Up"))
        self.note = LiveLabel(tr("Note"), colour="muted")
        keep_scaled(self.note, SMALL_TEXT)
        layout = column(
            row(self.across, self.up, spacing=4), self.view, self.key, self.note, spacing=2
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for chooser in (self.across, self.up):
            chooser.activated.connect(self._choose_neurons)
        self.view.drawn.connect(self._explain, Qt.ConnectionType.QueuedConnection)
        document.opened.connect(self.view.chosen.clear)
        document.progressed.connect(self._follow_shape)

    def show_position(self, position: float) -> None:
        """A layer's number, or a place between two."""
        self.view.position = position
        self._offer_neurons()
        self.view.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_shape()

    def _follow_shape(self) -> None:
        model = self._document.model
        if self.isVisible() and model and (model.network.shape, model.schema) != self._shown:
            self._shown = model.network.shape, model.schema
            self._offer_neurons()

    def _offer_neurons(self) -> None:
        """What any layer needs is there for all, so that the picture holds still on the way."""
        model, layer = self._document.model, round(self.view.position)
        if model is None or layer >= len(sizes := model.network.shape.sizes):
            return
        size, names = sizes[layer], NetworkNames(model)
        if size <= 2 or max(self.view.chosen.get(layer, (0,))) >= size:
            self.view.chosen.pop(layer, None)
        neurons = [(at, names.neuron(layer, at)) for at in range(min(size, _MOST_OFFERED))]
        across, up = self.view.chosen.get(layer, (_MAIN if size > 2 else 0, 1))
        self.across.offer([(_MAIN, tr("Main directions")), *neurons], across)
        self.up.offer(neurons, up)
        self.across.setVisible(max(sizes) > 2)
        self.up.setVisible(max(sizes) > 2 and size > 1 and across != _MAIN)
        for chooser in (self.across, self.up):
            chooser.setEnabled(size > 2)

    def _choose_neurons(self) -> None:
        layer, across, up = (
            round(self.view.position),
            self.across.currentData(),
            self.up.currentData(),
        )
        self.view.chosen.pop(layer, None)
        if across != _MAIN:
            self.view.chosen[layer] = across, up if up != across else int(not across)
        self.show_position(self.view.position)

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
        self.note.setVisible(len(notes) > 1 or not self.across.isHidden())

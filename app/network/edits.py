"""Building the network by hand. Each change is one undo step, and a refusal is a notice."""

from ...engine import Cut, Freeze, InputError, Network, Place, RemoveNeuron, Resize, WeightEdit
from ...engine.language import tr
from ...engine.training import AddLayer, Change, RemoveLayer, SetActivation
from ..document import Document
from .frame.scene import PointedPart


class NetworkEdits:
    def __init__(self, document: Document) -> None:
        self._document = document

    @property
    def network(self) -> Network | None:
        snapshot = self._document.snapshot
        return snapshot and snapshot.model.network

    @property
    def can_add_layers(self) -> bool:
        return self._document.settings.applies("hidden")

    def is_free(self, what: str) -> bool:
        """Whether a lesson's step leaves the "weights", or that setting, unlocked."""
        return what not in self._document.locks.locked

    def set_weight(
        self, place: Place, value: float, is_frozen: bool | None = None, gesture: object = None
    ) -> None:
        """Raises an InputError for a value that cannot be taken."""
        if self.network:
            self.network.with_value(place, value)
            edit = WeightEdit(place, value, is_frozen)
            self._document.change_network(
                tr("Edit Bias") if place.source is None else tr("Edit Weight"), edit, gesture
            )

    def cut_or_remove(self, part: PointedPart) -> None:
        """What is cut already is joined again."""
        place, network = part.place, self.network
        if network is None or not network.shape.has(*place):
            return
        if part.is_weight:
            if network.is_cut(place):
                self._change(
                    tr("Join Bias") if place.source is None else tr("Join Weight"),
                    WeightEdit(place, 0.0),
                )
            else:
                self._change(tr("Cut Bias") if part.is_bias else tr("Cut Edge"), Cut(place))
        elif place.layer in network.shape.layer_numbers[:-1]:
            self._document.selection.select_place(None)
            self._shrink(place.layer, RemoveNeuron(place.layer, place.neuron))
        else:
            self._document.notices.tell(
                tr(
                    "Inputs and outputs are the table's columns. "
                    "To take one out, choose Ignored in its column's menu."
                )
            )

    def switch_frozen(self, where: Place | int) -> None:
        if (network := self.network) is None:
            return
        if isinstance(where, Place):
            was_frozen = network.is_frozen(where)
            if where.source is None:
                text = tr("Thaw Bias") if was_frozen else tr("Freeze Bias")
            else:
                text = tr("Thaw Weight") if was_frozen else tr("Freeze Weight")
        else:
            is_reported = where in network.shape.layer_numbers
            was_frozen = is_reported and network.is_layer_frozen(where)
            text = tr("Thaw Layer") if was_frozen else tr("Freeze Layer")
        self._change(text, Freeze(where, not was_frozen))

    def add_neuron(self, layer: int) -> None:
        if size := self._size(layer):
            self._change(tr("Add Neuron"), Resize(layer, size + 1))

    def drop_neuron(self, layer: int) -> None:
        self._shrink(layer, Resize(layer, self._size(layer) - 1))

    def add_layer(self, layer: int) -> None:
        self._document.selection.select_place(None)
        self._change(tr("Add Layer"), AddLayer(layer))

    def remove_layer(self, layer: int) -> None:
        self._document.selection.select_place(None)
        self._change(tr("Remove Layer"), RemoveLayer(layer))

    def set_activation(self, layer: int, name: str) -> None:
        if (shape := self._document.shape) is None or layer not in shape.layer_numbers:
            return
        if layer < len(shape.layers):
            if name != shape[layer].activation:
                self._change(tr("Change Activation"), SetActivation(layer, name))
            return
        try:  # The standards are scaled to suit the outputs, so this takes a new run.
            self._document.edit_settings(tr("Change Output"), output=name)
        except InputError as error:
            self._document.notices.tell(str(error))

    def _size(self, layer: int) -> int:
        """0 for what is no hidden layer."""
        shape = self._document.shape
        return shape.sizes[layer] if shape and layer in shape.layer_numbers[:-1] else 0

    def _shrink(self, layer: int, change: Change) -> None:
        if self._size(layer) == 1:
            self.remove_layer(layer)
        elif self._size(layer):
            self._change(tr("Remove Neuron"), change)

    def _change(self, text: str, change: Change) -> None:
        try:
            self._document.change_network(text, change)
        except InputError as error:
            self._document.notices.tell(str(error))

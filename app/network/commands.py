"""Edit > Network, and a layer's own menu. Their keys work while the network has the focus."""

from functools import partial

from PySide6.QtWidgets import QMenu

from ...engine.language import tr, tr_as
from ...engine.network import ACTIVATIONS, HIDDEN_ACTIVATIONS, OWN, RESET, UPDATE
from ...engine.settings import DECLARATIONS, Choice
from ..document import Document
from ..widgets import ViewActions, action, fill_menu
from .view import NetworkView

_GATE_ENTRIES = {
    OWN: tr("Show the Candidate's Weights"),
    RESET: tr("Show the Reset Gate's Weights"),
    UPDATE: tr("Show the Update Gate's Weights"),
}


class NetworkCommands:
    """They act on what is selected. For a layer that is else the last hidden one."""

    def __init__(self, view: NetworkView, document: Document) -> None:
        self._view, self._document, edits = view, document, view.edits
        own = ViewActions(view)
        self.edit = own.add(tr("&Edit the Value"), self._edit, "edit_value", "edit")
        self.freeze = own.add(tr("&Freeze"), self._freeze, "freeze", "lock")
        self.cut = own.add(tr_as("an edge", "&Cut"), self._cut, "cut_edge", "cut")
        self.edit.setIconText(tr("Edit"))
        self._open = own.add(tr("Open or Close the Categor&y"), self._open_group, "open_category")
        self._for_hidden = [
            own.add(tr("Add a &Neuron"), lambda: edits.add_neuron(self._hidden), "add_neuron"),
            own.add(
                tr("&Remove a Neuron"), lambda: edits.drop_neuron(self._hidden), "remove_neuron"
            ),
            own.add(
                tr("Re&move the Layer"), lambda: edits.remove_layer(self._hidden), "remove_layer"
            ),
        ]
        self._add_layer = own.add(tr("Add a &Layer"), self._add_layer_after, "add_layer")
        self._freeze_layer = own.add(
            tr("Free&ze the Layer"), lambda: edits.switch_frozen(self._layer), "freeze_layer"
        )
        self._activations = QMenu(tr("&Activation"), view)
        self._activations.aboutToShow.connect(
            lambda: self._offer_activations(self._activations, self._layer)
        )
        self._gates = QMenu(tr("&Weights on Show"), view)
        self._gates.aboutToShow.connect(
            lambda: (self._gates.clear(), self._offer_gates(self._gates))
        )
        add_neuron, remove_neuron, remove_layer = self._for_hidden
        self.entries = [
            *(add_neuron, remove_neuron, None),
            *(self._add_layer, remove_layer, self._activations, self._gates),
            *(self._freeze_layer, None),
            *(self.edit, self.freeze, self.cut, self._open),
        ]
        self._layer_menu = QMenu(view)
        self._shown: tuple[object, ...] = ()
        view.scene_changed.connect(self._refresh)

    def layer_menu(self, layer: int) -> QMenu:
        menu, edits, network = self._layer_menu, self._view.edits, self._view.edits.network
        self._offer_activations(menu, layer)
        if network is None or layer not in network.shape.layer_numbers:
            return menu
        is_hidden, is_frozen = layer < len(network.shape.layers), network.is_layer_frozen(layer)
        entries = [
            (tr("Freeze Its Weights"), edits.switch_frozen, layer, True),
            (tr("Add a Layer Before"), edits.add_layer, layer, edits.can_add_layers),
            (tr("Add a Layer After"), edits.add_layer, layer + 1, is_hidden),
            (tr("Remove the Layer"), edits.remove_layer, layer, is_hidden),
        ]
        actions = [
            action(menu, text, partial(slot, at)) for text, slot, at, is_on in entries if is_on
        ]
        actions[0].setCheckable(True)
        actions[0].setChecked(is_frozen)
        if len(network.shape[layer].gates) > 1:
            menu.addSeparator()
            self._offer_gates(menu)
        return fill_menu(menu, [None, *actions])

    @property
    def _hidden_layers(self) -> int:
        shape = self._document.shape
        return len(shape.hidden) if shape else 0

    @property
    def _layer(self) -> int:
        part = self._view.selected
        return part.place.layer if part and part.place.layer else max(self._hidden_layers, 1)

    @property
    def _hidden(self) -> int:
        return min(self._layer, self._hidden_layers)

    def _add_layer_after(self) -> None:
        part = self._view.selected
        self._view.edits.add_layer(1 if part and not part.place.layer else self._hidden + 1)

    def _edit(self) -> None:
        if part := self._view.selected:
            self._view.edit(part.place)

    def _freeze(self) -> None:
        if part := self._view.selected:
            self._view.edits.switch_frozen(part.place)

    def _cut(self) -> None:
        if part := self._view.selected:
            self._view.edits.cut_or_remove(part)

    def _open_group(self) -> None:
        if part := self._view.selected:
            self._view.switch_group(part.place.neuron)

    def _offer_activations(self, menu: QMenu, layer: int) -> None:
        menu.clear()
        if (shape := self._document.shape) is None or layer not in shape.layer_numbers:
            return
        labels = {name: ACTIVATIONS[name].label for name in HIDDEN_ACTIVATIONS}
        if layer == len(shape.layers):
            choice = DECLARATIONS["output"].values
            assert isinstance(choice, Choice)
            labels = choice.labels
        for name, text in labels.items():
            slot = partial(self._view.edits.set_activation, layer, name)
            menu.addAction(action(menu, text, slot, checked=name == shape[layer].activation))

    def _offer_gates(self, menu: QMenu) -> None:
        for gate, text in _GATE_ENTRIES.items():
            is_shown = gate == self._view.builder.gate
            menu.addAction(
                action(menu, text, partial(self._view.show_gate, gate), checked=is_shown)
            )

    def _refresh(self) -> None:
        view, network = self._view, self._view.edits.network
        part, can_add = view.selected, view.edits.can_add_layers
        may_resize, may_edit = view.edits.is_free("hidden"), view.edits.is_free("weights")
        shown = (
            part,
            (can_add, may_resize, may_edit),
            self._hidden_layers,
            network and (network.shape, network.holds is not None and network.holds.tobytes()),
        )
        if shown == self._shown:
            return
        self._shown = shown
        for entry in self._for_hidden:
            entry.setEnabled(may_resize and self._hidden_layers > 0)
        self._add_layer.setEnabled(bool(network) and can_add and may_resize)
        self._gates.menuAction().setVisible(bool(network and len(network.shape[1].gates) > 1))
        self._freeze_layer.setEnabled(bool(network) and may_edit)
        is_frozen = network and network.is_layer_frozen(min(self._layer, len(network.shape.layers)))
        self._freeze_layer.setText(tr("T&haw the Layer") if is_frozen else tr("Free&ze the Layer"))
        for entry in (self.edit, self.freeze, self.cut, self._open):
            entry.setEnabled(False)
        if not (network and part and network.shape.has(*part.place)):
            return
        place, shape = part.place, network.shape
        has_value = part.is_weight or (place.layer > 0 and shape.has_biases)
        is_cut = has_value and network.is_cut(place)
        self.edit.setEnabled(may_edit and has_value)
        self.freeze.setEnabled(may_edit and has_value and not is_cut)
        is_hidden = place.layer in shape.layer_numbers[:-1]
        self.cut.setEnabled(may_edit if part.is_weight else may_resize and is_hidden)
        self._open.setEnabled(place.layer == 0)
        is_frozen = has_value and not is_cut and network.is_frozen(place)
        if has_value and not part.is_weight:
            self.edit.setIconText(tr("Edit Bias"))
            self.freeze.setText(tr("&Thaw Bias") if is_frozen else tr("&Freeze Bias"))
        else:
            self.edit.setIconText(tr("Edit"))
            self.freeze.setText(tr("&Thaw") if is_frozen else tr("&Freeze"))
        self.cut.setText(
            tr("Remo&ve")
            if not part.is_weight
            else tr("&Join")
            if is_cut
            else tr_as("an edge", "&Cut")
        )

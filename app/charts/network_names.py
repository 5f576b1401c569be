"""What a neuron, a weight or a bias is called."""

from ...engine import Model, Place
from ...engine.language import tr
from ...engine.network import OWN, RESET, UPDATE

GATE_TITLES = {OWN: tr("Candidate"), RESET: tr("Reset gate"), UPDATE: tr("Update gate")}


class NetworkNames:
    def __init__(self, model: Model) -> None:
        self._shape = model.network.shape
        self._ends = {0: model.input_labels, len(self._shape.layers): model.output_labels}

    def neuron(self, layer: int, neuron: int) -> str:
        is_end = layer in self._ends
        return self._ends[layer][neuron] if is_end else self._shape.hidden_name(layer, neuron)

    def weight(self, place: Place) -> str:
        name = self.neuron(place.layer, place.neuron)
        if place.gate == RESET:
            name = tr("{neuron}'s reset gate", neuron=name)
        elif place.gate == UPDATE:
            name = tr("{neuron}'s update gate", neuron=name)
        if place.is_loop and place.source is not None:
            return tr(
                "{source} before → {neuron}",
                source=self.neuron(place.layer, place.source),
                neuron=name,
            )
        if place.source is None:
            return tr("Bias of {neuron}", neuron=name)
        return f"{self.neuron(place.layer - 1, place.source)} → {name}"

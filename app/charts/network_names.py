"""What a neuron, a weight or a bias is called."""

from ...engine import Model, Place
from ...engine.network import OWN, RESET, UPDATE

GATE_TITLES = {OWN: "Candidate", RESET: "Reset gate", UPDATE: "Update gate"}


class NetworkNames:
    def __init__(self, model: Model) -> None:
        self._shape = model.network.shape
        self._ends = {0: model.input_names, len(self._shape.layers): model.output_names}

    def neuron(self, layer: int, neuron: int) -> str:
        is_end = layer in self._ends
        return self._ends[layer][neuron] if is_end else self._shape.hidden_name(layer, neuron)

    def weight(self, place: Place) -> str:
        name = self.neuron(place.layer, place.neuron)
        name += f"'s {GATE_TITLES[place.gate].lower()}" * bool(place.gate)
        if place.is_loop and place.source is not None:
            return f"{self.neuron(place.layer, place.source)} before → {name}"
        if place.source is None:
            return f"Bias of {name}"
        return f"{self.neuron(place.layer - 1, place.source)} → {name}"

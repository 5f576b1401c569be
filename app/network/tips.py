"""What hovering says."""

from ..number_text import significant
from .scene import QUANTITY_TITLES, PointedPart, Scene


def tip_lines(scene: Scene, pointed: PointedPart) -> list[str]:
    network, (layer, neuron, source) = scene.model.network, pointed.place
    name = scene.name(layer, neuron)
    if source is not None:
        weight = network[pointed.place]
        lines = [f"{scene.name(layer - 1, source)} → {name}", f"Weight {significant(weight, 6)}"]
        if scene.quantity != "weight":
            title = QUANTITY_TITLES[scene.quantity]
            lines.append(f"{title} {significant(scene.coloured[pointed.place], 6)}")
        if scene.values:
            lines.append(
                f"Adds {significant(weight * float(scene.values[layer - 1][source]), 6)} to the sum"
            )
        return [*lines, "Double-click to edit"]
    lines = [f"Bias of {name}" if pointed.is_bias else name]
    if scene.values and not pointed.is_bias:
        lines.append(f"Value {significant(float(scene.values[layer][neuron]), 6)}")
    if layer and network.shape.has_biases:
        bias = network[pointed.place]
        lines.append(f"Bias {significant(bias, 6)} (threshold {significant(-bias, 6)})")
        lines.append("Double-click to edit" + ("" if pointed.is_bias else " the bias"))
    return lines

"""Walking through the network with the arrow keys."""

from ...engine import Place
from ..widgets import arrow_step


def place_after(key: int, place: Place | None, sizes: tuple[int, ...]) -> Place | None:
    """Left and Right go from a neuron to an edge to a neuron; Up and Down among their like."""
    right, down = arrow_step(key)
    if not (down or right):
        return None
    if place is None:
        return Place(1, 0)
    layer, neuron, source = place[:3]
    if source is not None:
        if down:
            return Place(layer, neuron, (source + down) % sizes[layer - 1])
        return Place(layer, neuron) if right > 0 else Place(layer - 1, source)
    if down:
        return Place(layer, (neuron + down) % sizes[layer])
    if right > 0:
        return Place(layer + 1, 0, neuron) if layer + 1 < len(sizes) else place
    return Place(layer, neuron, 0) if layer else place

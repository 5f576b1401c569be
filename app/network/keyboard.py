"""Walking through the network with the arrow keys, and with Tab while typing."""

from ...engine import Place
from ...engine.network import Shape
from ..widgets import arrow_step
from .frame.links import gate_in


def place_after(key: int, place: Place | None, shape: Shape, gate: str) -> Place | None:
    """Left and Right go from a neuron to an edge to a neuron; Up and Down among their like."""
    right, down = arrow_step(key)
    if not (down or right):
        return None
    moved = _moved(place, right, down, shape) if place else Place(1, 0)
    return moved._replace(gate=gate_in(shape, moved.layer, gate))


def value_after(place: Place, by: int, shape: Shape, gate: str) -> Place | None:
    """As a sum is written: a neuron's weights, then its bias, and then the next neuron's."""
    layer, neuron = place[:2]
    own = _values_of(layer, neuron, shape, gate)
    if place in own and 0 <= (at := own.index(place) + by) < len(own):
        return own[at]
    if not 0 <= (neuron := neuron + by) < shape.sizes[layer]:
        if (layer := layer + by) not in shape.layer_numbers:
            return None
        neuron = 0 if by > 0 else shape.sizes[layer] - 1
    return _values_of(layer, neuron, shape, gate)[0 if by > 0 else -1]


def _values_of(layer: int, neuron: int, shape: Shape, gate: str) -> list[Place]:
    gate, loops = gate_in(shape, layer, gate), shape.sizes[layer] * shape[layer].has_loops
    return [
        *(Place(layer, neuron, source, gate) for source in range(shape.sizes[layer - 1])),
        *(Place(layer, neuron, source, gate, is_loop=True) for source in range(loops)),
        *[Place(layer, neuron, None, gate)] * shape.has_biases,
    ]


def _moved(place: Place, right: int, down: int, shape: Shape) -> Place:
    (layer, neuron, source), sizes = place[:3], shape.sizes
    if source is not None:
        if not down:
            return Place(layer, neuron) if right > 0 else Place(layer - (not place.is_loop), source)
        # A neuron's loops come after its other edges.
        others = sizes[layer - 1]
        at = (source + others * place.is_loop + down) % (
            others + sizes[layer] * shape[layer].has_loops
        )
        return Place(layer, neuron, at - others * (at >= others), is_loop=at >= others)
    if down:
        return Place(layer, (neuron + down) % sizes[layer])
    if right > 0:
        return Place(layer + 1, 0, neuron) if layer + 1 < len(sizes) else place
    return Place(layer, neuron, 0) if layer else place

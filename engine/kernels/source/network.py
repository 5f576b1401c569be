"""The one forward pass and the one backward pass through all the layers, on a block of samples."""

from ...network.activations import MATCHED, STEP
from ..records import ACTIVATION_CODES, LAYER_CODES
from . import dense, dropout
from .activations import activate, times_slope
from .blocks import extent
from .machine.jit import inlined
from .machine.loops import span
from .machine.memory import layer_at, workspace_at
from .outputs import activate_matched, through_matched

NO_DROPOUT = -1  # In place of a turn.

_DENSE, _MATCHED, _SIGMOID, _STEP = (
    LAYER_CODES["dense"],
    ACTIVATION_CODES[MATCHED],
    ACTIVATION_CODES["sigmoid"],
    ACTIVATION_CODES[STEP],
)


@inlined
def forward(workspace: int, parameters: int, inputs: int, rows: int, turn: int) -> None:
    """Fill every layer's sums and values. `turn` is the first sample's place in its cycle."""
    space = workspace_at(workspace, 0)
    layer_at(space.layers, 0).passed = inputs
    for number in span(1, space.layer_count, 1):
        layer, source = layer_at(space.layers, number), layer_at(space.layers, number - 1)
        if layer.kind == _DENSE:
            dense.forward(space, layer, source, parameters, rows)
        if layer.activation == _MATCHED:
            activate_matched(workspace, rows)
        else:
            activate(layer.activation, layer.values, layer.sums, extent(layer, rows))
        layer.passed = layer.values
        if space.dropout and turn != NO_DROPOUT and number < space.layer_count - 1:
            dropout.forward(space, layer, number, turn, rows)


@inlined
def backward(workspace: int, parameters: int, rows: int) -> None:
    """From the errors in the output layer's deltas to every layer's deltas."""
    space = workspace_at(workspace, 0)
    number = last = space.layer_count - 1
    while number > 0:
        layer, source = layer_at(space.layers, number), layer_at(space.layers, number - 1)
        kind, count = layer.activation, extent(layer, rows)
        if layer.passed != layer.values:
            dropout.backward(layer, rows)
        # The slope of cross-entropy cancels that of a sigmoid or softmax.
        cancels = number == last and space.cross_entropy and kind in (_MATCHED, _SIGMOID)
        # A step has no slope. The perceptron rule learns from the error as it is.
        if not (cancels or kind == _STEP):
            if kind == _MATCHED:
                through_matched(workspace, rows)
            else:
                added = space.flat_spot if number == last else 0.0
                times_slope(kind, layer.deltas, layer.values, layer.sums, count, added)
        if number > 1 and layer.kind == _DENSE:
            dense.backward(space, layer, source, parameters, rows)
        number -= 1


@inlined
def add_gradient(workspace: int, target: int, first: int, rows: int) -> None:
    """Add Σ delta × source over some of the block's rows to each parameter's place in `target`."""
    space = workspace_at(workspace, 0)
    for number in span(1, space.layer_count, 1):
        layer, source = layer_at(space.layers, number), layer_at(space.layers, number - 1)
        if layer.kind == _DENSE:
            dense.add_gradient(space, layer, source, target, first, rows)

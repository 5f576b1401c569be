"""The parts of a C file for a network that feeds back."""

from collections.abc import Iterator

from .networks import ExportLayer
from .source_text import identifier

USAGE = """\
 *     network_memory memory = {{0}};    afresh for each sequence
 *     network_predict(&memory, inputs, predictions);    once for each step"""

MEMORY = """\
/* The hidden layers' values, one step before. */
typedef struct {{
    network_real values[{count}];
}} network_memory;

"""


def buffers(layer: ExportLayer) -> list[str]:
    return [f"{name}_{layer.number}[{len(layer.weights)}]" for name in ("echo", *layer.gates)]


def step(layer: ExportLayer, first: int) -> Iterator[str]:
    """`first` is where the layer's values lie in the memory."""
    number, (count, source_count) = layer.number, layer.weights.shape
    own, echo, before = f"layer_{number}", f"echo_{number}", f"memory->values[{first} + i]"
    each = f"for (size_t i = 0; i < {count}; i++)"
    for gate, part in (*layer.gates.items(), ("", layer)):
        stem, sums = f"network_{gate}{'_' * bool(gate)}", f"{gate}_{number}" if gate else own
        biases = "NULL" if part.biases is None else f"{stem}biases_{number}[member]"
        heeded = f"reset_{number}[i] * " if layer.gates and not gate else ""
        yield (
            f"network_weigh({stem}weights_{number}[member], {biases}, "
            f"layer_{number - 1}, {source_count}, {sums}, {count});"
        )
        yield (
            f"network_weigh({stem}loops_{number}[member], NULL, "
            f"memory->values + {first}, {count}, {echo}, {count});"
        )
        yield f"{each} {sums}[i] += {heeded}{echo}[i];"
        yield f"network_{identifier(part.stretches[0].activation)}({sums}, {count});"
    if layer.gates:
        kept = f"update_{number}[i]"
        yield f"{each}\n        {own}[i] = {kept} * {before} + (1 - {kept}) * {own}[i];"
    yield f"{each} {before} = {own}[i];"

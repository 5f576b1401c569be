"""A network's layers and weights in a project file."""

from typing import Any

import numpy as np

from ..arrays import Floats
from ..encoding import Encoder
from ..network import ACTIVATIONS, MATCHED, Dense, Network, Shape
from ..network.layers import LAYER_KINDS
from ..network.network import CUT, FREE
from .archive import ArchiveReader, ArchiveWriter, expect, require


def write_network(
    network: Network, archive: ArchiveWriter, more: Floats | None = None
) -> dict[str, Any]:
    """`more` are further rows with a number for each parameter."""
    rows = network.parameters if more is None else np.vstack([network.parameters, more])
    return {
        "layers": [
            {
                "kind": layer.kind,
                "neurons": layer.neurons,
                "activation": layer.activation,
                "has_biases": layer.has_biases,
                "numbers": layer.numbers,
            }
            for layer in network.shape.layers
        ],
        "values": archive.add(rows, "float64"),
        "holds": None if network.holds is None else archive.add(network.holds, "int8"),
    }


def read_network(
    entry: Any, archive: ArchiveReader, encoder: Encoder, rows: int = 1
) -> tuple[Network, Floats]:
    """The network, and all the rows, of which its parameters are the first."""
    layers, sources = [], encoder.input_count
    for item in entry["layers"]:
        is_last = item is entry["layers"][-1]
        neurons, numbers = (
            expect(item["neurons"], int),
            tuple(expect(n, int) for n in item["numbers"]),
        )
        is_known = item["activation"] in ACTIVATIONS or (is_last and item["activation"] == MATCHED)
        require(
            item["kind"] == (Dense.kind if is_last else entry["layers"][0]["kind"])
            and item["kind"] in LAYER_KINDS
            and is_known
            and neurons > 0
            and len(numbers) in (0, neurons),
            "layer",
        )
        layers.append(
            LAYER_KINDS[item["kind"]](
                sources, neurons, item["activation"], expect(item["has_biases"], bool), numbers
            )
        )
        sources = neurons
    require(
        sources == encoder.output_count and len({each.has_biases for each in layers}) == 1, "layers"
    )
    shape, holds = Shape(tuple(layers), encoder.groups), None
    arrays = archive.array(entry["values"], "float64", rows, shape.count)
    require(np.isfinite(arrays[0]).all(), "weights")
    if entry["holds"] is not None:
        holds = archive.array(entry["holds"], "int8", shape.count)
        require(FREE <= holds.min() <= holds.max() <= CUT, "holds")
    return Network(shape, arrays[0].copy(), holds), arrays

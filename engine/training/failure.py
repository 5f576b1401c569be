"""What a run falls back on when it has learned nothing."""

import numpy as np

from ..encoding import Samples
from ..network import Network

_MOST_ROWS = 20_000


def level_if_better(network: Network, samples: Samples) -> Network | None:
    """The network with every output at its standard's mean, if that errs less on the samples."""
    shape = network.shape
    if set(shape.output_activations) != {"linear"} or not shape.has_biases:
        return None
    some = slice(None, None, len(samples.inputs) // _MOST_ROWS + 1)
    standards = samples.standards[some]
    mean = samples.standards[: len(samples.training)].mean(axis=0)
    with np.errstate(over="ignore", invalid="ignore"):
        errors = standards - network.outputs(samples.inputs[some])
        if np.sum(errors**2) <= np.sum((standards - mean) ** 2):
            return None
    *hidden, last = network.to_layers()
    level = {"weights": np.zeros(np.shape(last["weights"])), "biases": mean}
    return Network.from_layers(shape, [*hidden, level])

"""What a run falls back on when it has learned nothing."""

import numpy as np

from ..encoding import Samples
from ..kernels import outputs
from ..network import Network

_MOST_ROWS = 20_000


def level_if_better(network: Network, samples: Samples) -> Network | None:
    """The network with every output at its standard's mean, if that errs less on the samples."""
    shape = network.shape
    is_plain = shape.has_biases and network.holds is None
    if set(shape.output_activations) != {"linear"} or not is_plain:
        return None
    some = slice(None, None, len(samples.inputs) // _MOST_ROWS + 1)
    standards = samples.standards[some]
    mean = samples.standards[: len(samples.training)].mean(axis=0)
    with np.errstate(over="ignore", invalid="ignore"):
        errors = standards - outputs(network, samples.given[some])
        if np.sum(errors**2) <= np.sum((standards - mean) ** 2):
            return None
    *hidden, last = network.to_layers()
    level = {"weights": np.zeros(np.shape(last["weights"])), "biases": mean}
    return Network.from_layers(shape, [*hidden, level])

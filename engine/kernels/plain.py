"""What all passes outside training share."""

import weakref
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..network import Network
from .layout import Layout
from .variants import Variant

# One variant for all, so that a row's answer never depends on what it is asked with.
PLAIN = Variant()
LEAST_CHANCE = PLAIN.least_chance
_packed: weakref.WeakKeyDictionary[Network, tuple[Layout, np.ndarray]] = weakref.WeakKeyDictionary()


class Learning(NamedTuple):
    """How a backward pass goes. With dropout, a dense network meets the gates of training."""

    loss: str = "squared"
    flat_spot: float = 0.0
    dropout: float = 0.0
    seed: int = 0
    cycle: int = 0
    turn: int = 0  # The first sample's place in the cycle's order.
    truncation: int = 0  # With feedback, the most steps that blame goes back; 0 is all.
    row_weights: Floats | None = None  # What each sample counts for.


def pack(network: Network) -> tuple[Layout, np.ndarray]:
    if (found := _packed.get(network)) is None:
        layout = Layout(network.shape, PLAIN)
        found = _packed[network] = layout, layout.pack(network.parameters)
    return found

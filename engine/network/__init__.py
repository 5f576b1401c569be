"""What a network is: its layers and their weights. How it lies in memory is the kernels' affair."""

from .activations import ACTIVATIONS, HIDDEN_ACTIVATIONS, MATCHED, STEP
from .layers import Dense
from .network import CUT, FROZEN, Network, Place
from .shape import OutputGroup, Shape

__all__ = [
    "ACTIVATIONS",
    "CUT",
    "FROZEN",
    "HIDDEN_ACTIVATIONS",
    "MATCHED",
    "STEP",
    "Dense",
    "Network",
    "OutputGroup",
    "Place",
    "Shape",
]

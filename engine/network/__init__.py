"""What a network is: its layers and their weights. How it lies in memory is the kernels' affair."""

from .activations import ACTIVATIONS, HIDDEN_ACTIVATIONS, MATCHED, STEP
from .layers import FEEDBACK_KINDS, GRU, OWN, RESET, UPDATE, Dense, Elman, Layer, array_name
from .network import CUT, FROZEN, Network, Place
from .shape import OutputGroup, Shape

__all__ = [
    "ACTIVATIONS",
    "CUT",
    "FEEDBACK_KINDS",
    "FROZEN",
    "GRU",
    "HIDDEN_ACTIVATIONS",
    "MATCHED",
    "OWN",
    "RESET",
    "STEP",
    "UPDATE",
    "Dense",
    "Elman",
    "Layer",
    "Network",
    "OutputGroup",
    "Place",
    "Shape",
    "array_name",
]

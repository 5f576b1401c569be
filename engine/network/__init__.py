"""What a network is: its layers and their weights. How it lies in memory is the kernels' affair."""

from .activations import ACTIVATIONS, MATCHED
from .layers import Dense
from .network import Network, Place
from .shape import OutputGroup, Shape

__all__ = ["ACTIVATIONS", "MATCHED", "Dense", "Network", "OutputGroup", "Place", "Shape"]

"""How a model's outputs respond to its inputs."""

from .importance import permutation_importance
from .plane import Span, affordable_side, grid_inputs, padded_range, picture_side

__all__ = [
    "Span",
    "affordable_side",
    "grid_inputs",
    "padded_range",
    "permutation_importance",
    "picture_side",
]

"""How a model's outputs respond to its inputs."""

from .importance import permutation_importance
from .pictures import Handwriting, picture_side, segment_places
from .plane import Span, affordable_side, grid_inputs, padded_range

__all__ = [
    "Handwriting",
    "Span",
    "affordable_side",
    "grid_inputs",
    "padded_range",
    "permutation_importance",
    "picture_side",
    "segment_places",
]

"""How a model's outputs respond to its inputs."""

from .directions import main_directions
from .hidden_space import GRID_SIDE, LayerSpace, grid_lines, layer_spaces, main_plane_lines
from .importance import permutation_importance
from .pictures import Handwriting, picture_side, segment_places
from .plane import Span, affordable_side, grid_inputs, padded_range
from .telling import telling

__all__ = [
    "GRID_SIDE",
    "Handwriting",
    "LayerSpace",
    "Span",
    "affordable_side",
    "grid_inputs",
    "grid_lines",
    "layer_spaces",
    "main_directions",
    "main_plane_lines",
    "padded_range",
    "permutation_importance",
    "picture_side",
    "segment_places",
    "telling",
]

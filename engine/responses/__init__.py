"""How a model's outputs respond to its inputs."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .curves import INTERVAL, USUAL_INTERVALS, Response, response_curves
    from .directions import main_directions
    from .hidden_space import GRID_SIDE, LayerSpace, grid_lines, layer_spaces, main_plane_lines
    from .importance import influences, permutation_importance
    from .limit import LOCKED, Limit
    from .pictures import Handwriting, picture_side, segment_places
    from .plane import Span, affordable_side, grid_inputs, padded_range
    from .sweeps import Sweep, in_steps
    from .telling_inputs import telling
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "GRID_SIDE",
    "INTERVAL",
    "LOCKED",
    "USUAL_INTERVALS",
    "Handwriting",
    "LayerSpace",
    "Limit",
    "Response",
    "Span",
    "Sweep",
    "affordable_side",
    "grid_inputs",
    "grid_lines",
    "in_steps",
    "influences",
    "layer_spaces",
    "main_directions",
    "main_plane_lines",
    "padded_range",
    "permutation_importance",
    "picture_side",
    "response_curves",
    "segment_places",
    "telling",
]

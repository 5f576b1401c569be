"""The loss over a plane through the weights, and the paths that runs take."""

from .path import Path, path_of
from .plane import Plane, Window, place_at
from .terrain import Terrain

__all__ = ["Path", "Plane", "Terrain", "Window", "path_of", "place_at"]

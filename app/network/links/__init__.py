"""The weights between two layers, in the form that can be read: lines, a matrix or pictures."""

from .lines import Lines, are_few_enough, draw_lock, widest_line
from .link import Link, Look
from .matrix import Matrix
from .tiles import Tiles

__all__ = ["Lines", "Link", "Look", "Matrix", "Tiles", "are_few_enough", "draw_lock", "widest_line"]

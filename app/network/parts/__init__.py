"""What a frame is made of: layers, names, and weights as lines, a matrix or pictures."""

from .lines import Lines, are_few_enough, draw_lock, numbered, widest_line
from .link import Link, Look
from .matrix import Matrix
from .tiles import Tiles

__all__ = [
    "Lines",
    "Link",
    "Look",
    "Matrix",
    "Tiles",
    "are_few_enough",
    "draw_lock",
    "numbered",
    "widest_line",
]

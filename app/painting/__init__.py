"""Text, shapes and images for the views that draw themselves."""

from .images import channels, rgb_picture, signed_picture, tile
from .shapes import draw_dots, draw_rounded, is_vector
from .text import CENTRE, LEFT, RIGHT, draw_message, elided
from .tip import draw_tip

__all__ = [
    "CENTRE",
    "LEFT",
    "RIGHT",
    "channels",
    "draw_dots",
    "draw_message",
    "draw_rounded",
    "draw_tip",
    "elided",
    "is_vector",
    "rgb_picture",
    "signed_picture",
    "tile",
]

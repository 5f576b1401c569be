"""Text, shapes and images for the views that draw themselves."""

from .images import channels, rgb_picture, signed_picture, tile, value_picture
from .key import draw_key
from .layer import KeptLayer
from .lines import contours, draw_line
from .names import distinct_parts, narrowest, shortened, wrapped
from .shapes import draw_arrowhead, draw_dots, draw_rounded, is_vector
from .text import CENTRE, LEFT, RIGHT, draw_message, elided
from .tip import draw_tip

__all__ = [
    "CENTRE",
    "LEFT",
    "RIGHT",
    "KeptLayer",
    "channels",
    "contours",
    "distinct_parts",
    "draw_arrowhead",
    "draw_dots",
    "draw_key",
    "draw_line",
    "draw_message",
    "draw_rounded",
    "draw_tip",
    "elided",
    "is_vector",
    "narrowest",
    "rgb_picture",
    "shortened",
    "signed_picture",
    "tile",
    "value_picture",
    "wrapped",
]

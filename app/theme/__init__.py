"""Colours, fonts and icons, in light and dark."""

from .fonts import keep_scaled, scaled_font, text_scale
from .icons import app_icon, icon
from .palettes import CHOICES, DARK, Colours, apply_theme, class_colour, colours, series_colour
from .shades import faded, mix, signed_colour, text_colour_on

__all__ = [
    "CHOICES",
    "DARK",
    "Colours",
    "app_icon",
    "apply_theme",
    "class_colour",
    "colours",
    "faded",
    "icon",
    "keep_scaled",
    "mix",
    "scaled_font",
    "series_colour",
    "signed_colour",
    "text_colour_on",
    "text_scale",
]

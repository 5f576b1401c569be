"""Colours, fonts and icons, in light and dark."""

from .fonts import (
    SMALL_TEXT,
    TEXT_SCALES,
    apply_text_scale,
    keep_icon_scaled,
    keep_scaled,
    rescale,
    scaled_font,
    text_scale,
)
from .icons import app_icon, draw_icon, icon
from .palettes import CHOICES, DARK, Colours, apply_theme, class_colour, colours, series_colour
from .scripts import font_for, has_font_for
from .shades import faded, mix, signed_colour, text_colour_on, value_colour

__all__ = [
    "CHOICES",
    "DARK",
    "SMALL_TEXT",
    "TEXT_SCALES",
    "Colours",
    "app_icon",
    "apply_text_scale",
    "apply_theme",
    "class_colour",
    "colours",
    "draw_icon",
    "faded",
    "font_for",
    "has_font_for",
    "icon",
    "keep_icon_scaled",
    "keep_scaled",
    "mix",
    "rescale",
    "scaled_font",
    "series_colour",
    "signed_colour",
    "text_colour_on",
    "text_scale",
    "value_colour",
]

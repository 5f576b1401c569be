"""Colours made from the theme's."""

import functools

from PySide6.QtGui import QColor

from .palettes import Colours, colours

_SHADES = 48


def mix(base: QColor, other: QColor, share: float) -> QColor:
    return QColor(
        round(base.red() + (other.red() - base.red()) * share),
        round(base.green() + (other.green() - base.green()) * share),
        round(base.blue() + (other.blue() - base.blue()) * share),
    )


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def signed_colour(value: float) -> QColor:
    """Full orange at −1, neutral at 0 and full blue at 1, in steps too fine to see."""
    return _signed_colour(
        colours(), round(min(max(value, -1), 1) * _SHADES) if value == value else 0
    )


@functools.cache
def _signed_colour(theme: Colours, level: int) -> QColor:
    return mix(theme.neutral, theme.positive if level > 0 else theme.negative, abs(level) / _SHADES)


def text_colour_on(fill: QColor) -> QColor:
    is_light = 0.3 * fill.red() + 0.59 * fill.green() + 0.11 * fill.blue() > 122
    return QColor("#141a24" if is_light else "#ffffff")

"""Colours made from the theme's."""

import functools

from PySide6.QtGui import QColor

from .palettes import DARK, Colours, colours

_SHADES = 48
_WASH = 0.66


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
    ink, share = theme.positive if level > 0 else theme.negative, abs(level) / _SHADES
    if theme is not DARK:
        return mix(theme.neutral, ink, share)
    deep, turn = _deep(ink), 0.5
    return (
        mix(theme.neutral, deep, share / turn)
        if share < turn
        else mix(deep, ink, (share - turn) / (1 - turn))
    )


def value_colour(shade: float, ink: QColor | None = None) -> QColor:
    """For a value in a neuron or on a map: orange at −1 and blue at 1, unless a class's `ink`.

    It is quieter than the samples and edges that are drawn over it.
    """
    theme = colours()
    ink = ink or (theme.positive if shade > 0 else theme.negative)
    level = round(min(abs(shade), 1) * _SHADES) if shade == shade else 0
    return _value_colour(theme, ink.rgb(), level)


@functools.cache
def _value_colour(theme: Colours, ink: int, level: int) -> QColor:
    colour = QColor(ink)
    if theme is not DARK:
        return mix(theme.card, colour, _WASH * level / _SHADES)
    return mix(theme.neutral, _deep(colour), level / _SHADES)


def _deep(colour: QColor) -> QColor:
    """For the dark theme, where a pale orange that is mixed with the ground turns to mud."""
    return QColor.fromHsvF(colour.hsvHueF(), min(colour.hsvSaturationF() * 1.3, 1), 0.68)


def text_colour_on(fill: QColor) -> QColor:
    is_light = 0.3 * fill.red() + 0.59 * fill.green() + 0.11 * fill.blue() > 122
    return QColor("#141a24" if is_light else "#ffffff")

"""Arrays of numbers as images."""

import functools

import numpy as np
from PySide6.QtGui import QColor, QImage

from ...engine.arrays import Floats, Integers
from ..theme import Colours, class_colour, colours, signed_colour, value_colour

_HALF = 63
_CLASS_COLOURS = 10


def signed_picture(strengths: Floats) -> QImage:
    """(rows, columns) of weights' strengths, from −1 to 1."""
    return picture(_signed_table(colours())[_levels(strengths)])


def value_picture(shades: Floats, classes: Integers | None = None) -> QImage:
    """(rows, columns) of values' shades, from −1 to 1. `classes` from 0 on give their own ink."""
    if classes is None:
        return picture(_value_table(colours(), -1)[_levels(shades)])
    tables = np.array([_value_table(colours(), kind) for kind in (*range(_CLASS_COLOURS), -1)])
    return picture(tables[np.where(classes < 0, -1, classes % _CLASS_COLOURS), _levels(shades)])


def _levels(values: Floats) -> Integers:
    return np.rint(np.fmin(np.fmax(values, -1), 1) * _HALF).astype(np.intp) + _HALF


@functools.cache
def _signed_table(_theme: Colours) -> np.ndarray:
    steps = range(-_HALF, _HALF + 1)
    return np.array([signed_colour(step / _HALF).rgb() for step in steps], np.uint32)


@functools.cache
def _value_table(_theme: Colours, kind: int) -> np.ndarray:
    """In a class's colour, or for −1 the signed one."""
    ink, steps = None if kind < 0 else class_colour(kind), range(-_HALF, _HALF + 1)
    return np.array([value_colour(step / _HALF, ink).rgb() for step in steps], np.uint32)


def tile(strip: QImage, number: int) -> QImage:
    """One square of a picture that is a column of them. SVG cannot draw part of an image."""
    return strip.copy(0, number * strip.width(), strip.width(), strip.width())


def picture(pixels: Integers) -> QImage:
    """(rows, columns) of 0xAARRGGBB."""
    height, width = pixels.shape
    data = pixels.astype(np.uint32).tobytes()
    return QImage(data, width, height, 4 * width, QImage.Format.Format_RGB32).copy()


def rgb_picture(shades: Floats) -> QImage:
    """(rows, columns, 3) from 0 to 255."""
    red, green, blue = np.moveaxis(shades.astype(np.uint32), -1, 0)
    return picture(0xFF000000 | red << 16 | green << 8 | blue)


def channels(colour: QColor) -> Floats:
    return np.array([colour.red(), colour.green(), colour.blue()], np.float64)

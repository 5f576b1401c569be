"""Arrays of numbers as images."""

import numpy as np
from PySide6.QtGui import QColor, QImage

from ...engine.arrays import Floats, Integers
from ..theme import Colours, colours, signed_colour

_HALF = 127
_signed_tables: dict[Colours, list[int]] = {}


def signed_picture(values: Floats) -> QImage:
    """(rows, columns) of values from −1 to 1."""
    if colours() not in _signed_tables:
        steps = range(-_HALF, _HALF + 1)
        _signed_tables[colours()] = [signed_colour(step / _HALF).rgb() for step in steps]
    levels = np.rint(np.clip(np.nan_to_num(values), -1, 1) * _HALF).astype(int) + _HALF
    return picture(np.array(_signed_tables[colours()], np.uint32)[levels])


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

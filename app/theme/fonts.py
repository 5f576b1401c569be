"""Larger, smaller and bolder forms of a font."""

import functools

from PySide6.QtGui import QFont


@functools.lru_cache(maxsize=64)
def scaled_font(font: QFont, factor: float, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result

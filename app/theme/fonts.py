"""Larger, smaller and bolder forms of a font."""

import functools

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget


@functools.lru_cache(maxsize=64)
def scaled_font(font: QFont, factor: float, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def text_scale() -> float:
    """1 at 100%. Lengths that go with text are multiplied by it."""
    return 1.0


def keep_scaled(widget: QWidget, factor: float, bold: bool = False) -> None:
    """Gives a widget a form of the usual font, which follows the size of text."""
    widget.setFont(scaled_font(widget.font(), factor, bold))

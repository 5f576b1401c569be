"""The size of text, and larger, smaller and bolder forms of a font."""

import functools
from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

TEXT_SCALES = (1.0, 1.25, 1.5, 1.75, 2.0)

SMALL_TEXT = 0.86  # Of the usual size: for ticks, keys and notes.
_scale = 1.0


@functools.lru_cache(maxsize=64)
def scaled_font(font: QFont, factor: float, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def text_scale() -> float:
    """1 at 100%. Lengths that go with text are multiplied by it."""
    return _scale


def keep_scaled(widget: QWidget, factor: float, bold: bool = False) -> None:
    """Gives a widget a form of the usual font, which follows the size of text."""
    widget.setProperty("font_factor", factor)
    widget.setProperty("is_bold", bold)
    widget.setFont(scaled_font(QApplication.font(), factor, bold))


def keep_icon_scaled(button: QAbstractButton, side: int) -> None:
    button.setProperty("icon_side", side)
    button.setIconSize(QSize(side, side) * _scale)


def apply_text_scale(scale: float, restyle: Callable[[], object]) -> None:
    """`restyle` sets the style sheet, which has lengths too, and brings back widgets' old fonts."""
    global _scale
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale / _scale)
    _scale = scale
    QApplication.setFont(font)
    restyle()
    rescale(QApplication.allWidgets())


def rescale(widgets: Iterable[QWidget]) -> None:
    """A widget that gets another parent is styled afresh, and so needs this too."""
    for widget in widgets:
        if factor := widget.property("font_factor"):
            keep_scaled(widget, factor, widget.property("is_bold"))
        if isinstance(widget, QAbstractButton) and (side := widget.property("icon_side")):
            keep_icon_scaled(widget, side)

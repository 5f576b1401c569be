"""How much of a row's gradient gets back to each earlier step."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from ...engine.arrays import Floats
from ...engine.language import tr, tr_as, tr_count
from ...engine.model import Lookback
from ...engine.number_text import significant
from ..painting import RIGHT
from ..theme import colours, faded

# Powers of ten. They are fixed, so that one network can be compared with another.
_LOWEST, _HIGHEST = -9, 1
_TICKS = {0: "1", -3: "0.001", -6: "1e−6", -9: "1e−9"}


def shares_of(lookback: Lookback) -> Floats:
    """For all hidden layers together, as shares of that at the row itself."""
    sizes = np.nan_to_num(np.hypot.reduce(list(lookback.trace.sizes.values())))
    return sizes / (sizes[-1] or 1)


def sentence(lookback: Lookback, shares: Floats) -> str:
    if len(shares) < 2:
        return tr("Select a later row of the sequence, to see how far back its gradient reaches.")
    of = (
        tr_as("gradient of", "the loss") if lookback.of_loss else tr_as("gradient of", "the output")
    )
    if not shares[-1]:
        return tr("No gradient of {what} reaches the memory.", what=of)
    size = f"{shares[0]:.0%}" if 0.01 <= shares[0] < 10 else significant(float(shares[0]), 2)
    return tr_count(
        "{count:,} step back, the gradient of {what} has {size} of the size "
        "that it has at this row.",
        "{count:,} steps back, the gradient of {what} has {size} of the size "
        "that it has at this row.",
        len(shares) - 1,
        what=of,
        size=size,
    )


def draw_fading(painter: QPainter, box: QRectF, shares: Floats, steps: int) -> None:
    """A bar under each of the first steps, on a logarithmic scale."""
    theme, line, width = colours(), painter.fontMetrics().height(), box.width() / steps

    def y_of(power: float) -> float:
        return box.bottom() - (power - _LOWEST) / (_HIGHEST - _LOWEST) * box.height()

    for power, text in _TICKS.items():
        painter.setPen(theme.line)
        painter.drawLine(QLineF(box.left(), y_of(power), box.right(), y_of(power)))
        if box.height() > 3.4 * line or power in (0, _LOWEST):
            painter.setPen(theme.muted)
            painter.drawText(QRectF(0, y_of(power) - line / 2, box.left() - 6, line), RIGHT, text)
    powers = np.clip(np.log10(np.maximum(shares, 1e-300)), _LOWEST, _HIGHEST).tolist()
    for step, power in enumerate(powers):
        bar = QRectF(
            box.left() + step * width, y_of(power), width - (width >= 4), box.bottom() - y_of(power)
        )
        painter.fillRect(bar, faded(theme.training, 0.8))

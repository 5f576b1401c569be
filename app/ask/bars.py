"""Named bars, for the chances of classes and for the importance of inputs."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..painting import LEFT, RIGHT, draw_rounded, elided
from ..theme import class_colour, colours, scaled_font

# A name, a length up to 1 (none for a heading), a figure, and the class whose colour it has.
Bar = tuple[str, float | None, str, int | None]


class Bars(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        if len(bars) != len(self.bars):
            self.updateGeometry()
        self.bars = bars
        self.setAccessibleDescription(". ".join(f"{name} {figure}" for name, _, figure, _ in bars))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, (self.fontMetrics().height() + 3) * len(self.bars))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, step, width = colours(), self.fontMetrics().height() + 3, self.width()
        measure = self.fontMetrics().horizontalAdvance
        names = min(width * 0.45, max((measure(bar[0]) for bar in self.bars), default=0) + step)
        figures = measure("100.0%") + 8
        with QPainter(self) as painter:
            for at, (name, length, figure, shade) in enumerate(self.bars):
                line = QRectF(0, at * step, width, step)
                painter.setFont(self.font())
                painter.setPen(theme.text if length is None else theme.muted)
                painter.drawText(line, LEFT, elided(painter, name, names - 6))
                if length is None:
                    painter.setFont(scaled_font(self.font(), 1.15, bold=True))
                    painter.drawText(
                        line.adjusted(names, 0, 0, 0), LEFT, elided(painter, figure, width - names)
                    )
                    continue
                painter.drawText(line, RIGHT, figure)
                track = QRectF(names, line.center().y() - 3, width - names - figures, 6)
                draw_rounded(painter, track, 3, theme.line, theme.card)
                painter.fillRect(
                    track.adjusted(0, 1, (min(max(length, 0), 1) - 1) * track.width(), -1),
                    theme.training if shade is None else class_colour(shade),
                )

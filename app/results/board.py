"""As many plots as there is room for: one when the tab is small, and all when it is large."""

import math

from PySide6.QtCore import QEvent, QRect, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from .tile import Tile

_LEAST_TILE = 20, 14  # In lines of text.
LEAST_WIDE = 48  # Wider than the tab is beside the network, so that it stays calm there.
_GAP = 12


class Board(QWidget):
    """The first plots of `order` are on show. An odd place goes to the first, as more height."""

    arranged = Signal()

    def __init__(self, tiles: dict[str, Tile]) -> None:
        super().__init__()
        self.tiles = tiles
        self._offered: list[str] = []
        self.order: list[str] = []
        self.on_show: list[str] = []
        self.is_single = False
        for tile in tiles.values():
            tile.setParent(self)
            tile.hide()

    def offer(self, plots: list[str]) -> None:
        """The order that the user left stays, for as long as the plots are the same."""
        if plots != self._offered:
            self._offered, self.order = plots, list(plots)
            self._arrange()

    def bring(self, plot: str, instead_of: str | None = None) -> None:
        """Into another's place, or else into view."""
        if instead_of or plot not in self.on_show:
            one, other = self.order.index(plot), self.order.index(instead_of or self.order[0])
            self.order[one], self.order[other] = self.order[other], self.order[one]
            self._arrange()

    def show_only(self, plot: str | None) -> None:
        """None shows all that fit again."""
        self.is_single = plot is not None
        if plot:
            self.bring(plot, self.order[0])
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return self.tiles[self.order[0]].minimumSizeHint() if self.order else QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def _shape(self) -> tuple[int, int]:
        """The columns and rows that show the most plots, and those as large as can be."""
        wide, high = (side * self.fontMetrics().height() for side in _LEAST_TILE)
        is_narrow = self.width() < LEAST_WIDE * self.fontMetrics().height()
        count = 1 if self.is_single or is_narrow else max(len(self.order), 1)
        shapes = [
            (columns, rows)
            for columns in range(1, max(self.width() // wide, 1) + 1)
            for rows in range(1, max(self.height() // high, 1) + 1)
            if columns * rows <= count + (rows > 1 and columns > 1)
        ]

        def worth(shape: tuple[int, int]) -> tuple[int, float]:
            size = min(self.width() / shape[0] / wide, self.height() / shape[1] / high)
            return min(math.prod(shape), count), size

        return max(shapes, key=worth)

    def _arrange(self) -> None:
        columns, rows = self._shape()
        before, self.on_show = self.on_show, self.order[: columns * rows]
        cells = [(column, row) for row in range(rows) for column in range(columns)]
        if is_odd := 0 < len(self.on_show) < len(cells):
            cells.remove((0, 1))
        width, height = (self.width() + _GAP) // columns, (self.height() + _GAP) // rows
        for at, (plot, (column, row)) in enumerate(zip(self.on_show, cells, strict=False)):
            tall = height * (2 if is_odd and at == 0 else 1)
            place = QRect(column * width, row * height, width - _GAP, tall - _GAP)
            self.tiles[plot].setGeometry(place)
        for plot, tile in self.tiles.items():
            tile.setVisible(plot in self.on_show)
        self.updateGeometry()
        if before != self.on_show:
            self.arranged.emit()

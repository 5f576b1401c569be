"""A pad to draw the inputs on: strokes for pixels, or clicks for a display's bars."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...engine.arrays import Floats
from ...engine.language import tr
from ..charts.axes import largest_within
from ..charts.input_pictures import InputPicture, Pixels
from ..painting import CENTRE, draw_rounded
from ..theme import colours, scaled_font
from ..widgets import is_key, key_name, plain_tip


class Pad(QWidget):
    """`cells` are the inputs as the table would hold them."""

    drawn = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Drawing pad"))
        tip = tr("Right-click, or press {key}, to clear it.", key=key_name("clear_pad"))
        self.setToolTip(plain_tip(tip))
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.picture: InputPicture | None = None
        self.cells: Floats = np.empty(0)
        self._strokes: list[list[QPointF]] | None = None  # In shares of the pad. None for a sample.
        # The pointer may report many moves for each answer that there is time for.
        self._inking = QTimer(self, singleShot=True, interval=0)
        self._inking.timeout.connect(self._ink)

    @property
    def box(self) -> QRectF:
        return largest_within(QRectF(self.rect()).adjusted(1, 1, -1, -1))

    def show_sample(self, picture: InputPicture, cells: Floats) -> None:
        self.picture, self.cells, self._strokes = picture, cells, None
        self.update()

    def clear(self) -> None:
        self._strokes, self.cells = [], np.zeros(len(self.cells))
        self._ink()

    def sizeHint(self) -> QSize:
        return QSize(200, 200)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (picture := self.picture) is None:
            return
        theme, box = colours(), self.box
        with QPainter(self) as painter:
            if not isinstance(picture, Pixels):
                picture.draw_sample(painter, box, self.cells)
                return
            draw_rounded(
                painter, box, 6, theme.hover, theme.accent if self.hasFocus() else theme.edge
            )
            if self._strokes is None:
                painter.setOpacity(0.3)
                picture.draw_sample(painter, box.adjusted(4, 4, -4, -4), self.cells)
                painter.setOpacity(1)
            if self._strokes:
                self._draw_strokes(painter, picture, self._strokes)
            else:
                painter.setFont(scaled_font(self.font(), 1.15, bold=True))
                painter.setPen(theme.text)
                painter.drawText(box, CENTRE, tr("Draw here"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.clear()
        elif isinstance(self.picture, Pixels):
            self._strokes = [*(self._strokes or []), []]
            self.mouseMoveEvent(event)
        elif (
            self.picture and (bar := self.picture.input_at(self.box, event.position())) is not None
        ):
            self._switch(bar)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._strokes and event.buttons() & Qt.MouseButton.LeftButton:
            share = (event.position() - self.box.topLeft()) / self.box.width()
            self._strokes[-1].append(QPointF(*np.clip([share.x(), share.y()], 0, 1)))
            self._inking.start()
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picture, letter = self.picture, event.text().lower()
        if is_key(event, "clear_pad"):
            self.clear()
        elif picture and not isinstance(picture, Pixels) and letter and letter in "abcdefg":
            self._switch(picture.places["abcdefg".index(letter)])
        else:
            super().keyPressEvent(event)

    def _switch(self, bar: int) -> None:
        self.cells = np.nan_to_num(self.cells)
        self.cells[bar] = self.cells[bar] < 0.5
        self._ink()

    def _ink(self) -> None:
        if isinstance(self.picture, Pixels) and self._strokes is not None:
            strokes = [
                np.array([(at.x(), at.y()) for at in each]) for each in self._strokes if each
            ]
            self.cells = self.picture.handwriting.cells(strokes)
        self.update()
        self.drawn.emit()

    def _draw_strokes(
        self, painter: QPainter, picture: Pixels, strokes: list[list[QPointF]]
    ) -> None:
        """With what the network is given in a corner."""
        theme, box = colours(), self.box
        corner = QRectF(0, 0, box.width() / 4, box.width() / 4)
        corner.moveBottomRight(box.bottomRight() - QPointF(4, 4))
        picture.draw_sample(painter, corner, self.cells)
        painter.setPen(theme.edge)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(corner)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(box)
        pen = QPen(
            theme.text, box.width() / 16, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin
        )
        painter.setPen(pen)
        for stroke in filter(None, strokes):
            points = [box.topLeft() + share * box.width() for share in stroke]
            painter.drawPoint(points[0])
            painter.drawPolyline(QPolygonF(points))

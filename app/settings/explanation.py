"""The words on one setting. There is room for the longest, so a change moves nothing."""

import functools

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...engine.language import tr
from ...engine.settings import DECLARATIONS
from ..document import Document
from ..painting import LEFT, RIGHT
from ..theme import colours, scaled_font
from .sections import title_of

_MARGIN = 8
_SMALL = 0.92
_WRAPS = Qt.TextFlag.TextWordWrap.value


class Explanation(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._pins = document.pins
        document.contents_changed.connect(self.update)
        self.setAccessibleName(tr("About the setting"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.name = ""

    def explain(self, name: str) -> None:
        self.name = name
        self.setAccessibleDescription(
            tr("{setting}. {help}", setting=title_of(name), help=DECLARATIONS[name].help)
        )
        self.update()

    def sizeHint(self) -> QSize:
        font = scaled_font(self.font(), _SMALL)
        words = _tallest_help(font, self.width() - 2 * _MARGIN)
        return QSize(0, words + QFontMetrics(font).height() + 2 * _MARGIN)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, declaration, title = colours(), DECLARATIONS[self.name], title_of(self.name)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.hover)
            painter.drawRoundedRect(self.rect(), 6, 6)
            painter.setFont(scaled_font(self.font(), _SMALL, bold=True))
            line = painter.fontMetrics().height()
            top = QRect(_MARGIN, _MARGIN - 2, self.width() - 2 * _MARGIN, line)
            painter.setPen(theme.text)
            painter.drawText(top, LEFT, title)
            room = top.width() - painter.fontMetrics().horizontalAdvance(title + "  ")
            painter.setFont(scaled_font(self.font(), _SMALL))
            painter.setPen(theme.muted)
            effects = (
                (tr("starts a new run"), tr("restarts"))
                if declaration.restarts or self._pins.is_run_just_pinned
                else (tr("acts at once"),)
            )
            fitting = (e for e in effects if painter.fontMetrics().horizontalAdvance(e) <= room)
            painter.drawText(top, RIGHT, next(fitting, ""))
            painter.drawText(top.adjusted(0, line + 2, 0, self.height()), _WRAPS, declaration.help)


@functools.lru_cache(maxsize=16)
def _tallest_help(font: QFont, width: int) -> int:
    metrics, box = QFontMetrics(font), QRect(0, 0, max(width, 100), 0)
    return max(metrics.boundingRect(box, _WRAPS, d.help).height() for d in DECLARATIONS.values())

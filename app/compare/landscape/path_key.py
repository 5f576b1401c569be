"""The paths' names, for a picture. On the screen, the list of runs gives them."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...document.pins import pin_labels, present_label
from ...painting import draw_key
from ...theme import SMALL_TEXT, colours, scaled_font, series_colour
from .view import LandscapeView


class PathKey(QWidget):
    def __init__(self, view: LandscapeView) -> None:
        super().__init__(view)
        self._view = view
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        survey, axes = self._view.survey, self._view.axes
        if not (survey and axes and survey.pin_paths):
            return
        pins, settings = survey.question.pins, survey.question.snapshot.stage.settings
        labels = pin_labels(pins, settings)
        entries = [(series_colour(at), labels[at]) for at in survey.pin_paths]
        entries.append((colours().training, present_label(pins, settings)))
        points = axes.pixels(*np.vstack([survey.path.parameters, *survey.pin_paths.values()]).T)

        def covered(box: QRectF) -> int:
            return sum(box.contains(x, y) for x, y in points.tolist())

        with QPainter(self) as painter:
            painter.setFont(scaled_font(self.font(), SMALL_TEXT))
            draw_key(painter, axes.area, entries, lambda boxes: min(boxes, key=covered))

"""The landscape with the runs' paths on it. Dragging sets the weights."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ....engine import InputError, Network
from ....engine.landscape import Window, place_at
from ....engine.language import tr
from ....engine.number_text import significant
from ....engine.training import SetWeights
from ...charts.axes import Axes, Axis
from ...charts.network_names import NetworkNames
from ...document import Document
from ...painting import (
    KeptLayer,
    draw_dots,
    draw_message,
    draw_tip,
)
from ...theme import colours, faded, series_colour, text_scale
from ...widgets import DrawnView, arrow_step, zoom_asked
from .ground import Ground
from .paths import draw_path, with_jumps
from .survey import Question, Survey
from .surveyor import Surveyor


class LandscapeView(DrawnView):
    def __init__(self, document: Document) -> None:
        super().__init__(tr("Loss landscape"))
        self.setAccessibleDescription(tr("Drag, or press the arrows, to set the weights."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.weights: tuple[int, int] | None = None  # Across and up, or None for the paths' plane.
        self.axes: Axes | None = None  # As last painted.
        self.surveyor = Surveyor(self, document, self._question)
        self._document, self._layer = document, KeptLayer()
        self._zoomed_to: Window | None = None
        self._build: tuple[object, ...] = ()
        self._pointer: QPointF | None = None
        self._press: QPointF | None = None
        self._drag: tuple[object, bool] | None = None  # Its undo step, and whether it was running.
        self._had_axes = False
        self.surveyor.found.connect(self._show_survey)
        document.opened.connect(self._start_over)
        for signal in (document.turns.tabs, document.contents_changed, document.run.changed):
            signal.connect(self._follow_run)

    @property
    def survey(self) -> Survey | None:
        """The last one, if it is of the layers on show."""
        survey, network = self.surveyor.survey, self._network
        is_alike = survey and network and survey.question.network.shape.build == network.shape.build
        return survey if is_alike else None

    def look_along(self, weights: tuple[int, int] | None) -> None:
        if weights and not (self._network and max(weights) < self._network.shape.count):
            weights = None  # They were offered for earlier layers.
        self.weights, self._zoomed_to = weights, None
        self.surveyor.renew(at_once=True)

    def zoom(self, factor: float, around: QPointF) -> None:
        if self.survey and self.axes:
            window = self._zoomed_to or self.survey.window
            self._zoomed_to = window.zoomed(factor, *self.axes.values_at(around))
            self.surveyor.renew(at_once=True)

    def draw(self, painter: QPainter) -> None:
        survey, network, snapshot = self.survey, self._network, self._document.snapshot
        if not (survey and network and snapshot):
            self.axes = None
            draw_message(painter, QRectF(self.rect()), self._why_empty())
            return
        self.axes = axes = self._axes(survey)
        self._layer.draw(
            painter, self.size(), survey, lambda own: self._draw_still(own, survey, axes)
        )
        theme, here = colours(), survey.plane.flat(network.parameters)[None]
        cycles, path = with_jumps(survey.path, survey.question.jumps)
        is_past = cycles <= snapshot.cycle
        painter.save()
        painter.setClipRect(axes.area)
        if self._document.report.is_rewound:
            draw_path(painter, axes, path, faded(theme.training, 0.35))
        walked = path[is_past] if snapshot.cycle and self._is_of_this_run(survey) else path[:0]
        if len(walked) and snapshot.cycle > cycles[is_past][-1]:  # It has gone on meanwhile.
            walked = np.vstack([walked, here])
        draw_path(painter, axes, walked, theme.training)
        draw_dots(painter, axes.pixels(*here.T), round(15 * text_scale()), theme.text, theme.card)
        draw_dots(painter, axes.pixels(*here.T), round(9 * text_scale()), theme.training)
        painter.restore()
        if self._pointer and not self._drag and axes.area.contains(self._pointer):
            draw_tip(painter, axes.area, self._pointer, _tip_lines(survey, axes, self._pointer))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.FontChange):
            self._follow_run()
        elif event.type() == QEvent.Type.Leave:
            self._pointer = None
            self.update()
        elif zoom := zoom_asked(event):
            self.zoom(*zoom)
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press = event.position() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer, run = event.position(), self._document.run
        is_pulled = self._press is not None and (self._pointer - self._press).manhattanLength() > 3
        if is_pulled and not self._drag and self.axes and self.axes.area.contains(self._pointer):
            self._drag = object(), run.is_running
            run.pause()
        if self._drag:
            self._move_to(self._pointer, self._drag[0])
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag, self._press = self._drag, None, None
        if drag and drag[1]:
            self._document.run.train()
        self._follow_run()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.look_along(self.weights)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        survey, network, axes = self.survey, self._network, self.axes
        zoom = {"+": 1.5, "=": 1.5, "-": 1 / 1.5}.get(event.text())
        if not (survey and network and axes and (zoom or any(arrow_step(event.key())))):
            super().keyPressEvent(event)
            return
        here = axes.point(*survey.plane.flat(network.parameters))
        if zoom:
            self.zoom(zoom, here)
        else:
            self._move_to(here + QPointF(*arrow_step(event.key())) * 8, None)

    @property
    def _network(self) -> Network | None:
        model = self._document.model
        return model and model.network

    @property
    def _area(self) -> QRectF:
        """It depends on no tick, since the ticks depend on its proportions."""
        line = self.fontMetrics().height()
        # Two weights have axes. A plane through many has none that would mean anything.
        left, below = (3.6 * line, 3 * line) if self._has_axes else (0, line)
        area = QRectF(self.rect()).adjusted(
            left, 4 * self._has_axes, -8 * self._has_axes, -below - 3
        )
        return QRectF(area.topLeft(), area.size().expandedTo(QSizeF(20, 20)))

    @property
    def _has_axes(self) -> bool:
        return bool(self.survey and self.survey.plane.weights)

    def _is_of_this_run(self, survey: Survey) -> bool:
        return survey.question.run_number == self._document.report.run_number

    def _why_empty(self) -> str:
        if text := self._document.why_no(tr("The landscape")):
            return text
        if self._network and self._network.shape.count < 2:
            return tr("A landscape needs two weights, and this network has one.")
        return tr("Working out the landscape…")

    def _show_survey(self) -> None:
        if self._has_axes != self._had_axes:  # The area has other proportions now.
            self._had_axes = self._has_axes
            self.surveyor.renew(at_once=True)
        self.update()

    def _start_over(self) -> None:
        self.surveyor.stop()
        self.look_along(None)

    def _follow_run(self) -> None:
        if (network := self._network) and network.shape.build != self._build:
            self._build = network.shape.build
            self.look_along(None)
        if self.isVisible():
            self.surveyor.renew()
            self.update()

    def _question(self) -> Question | None:
        document, network, area = self._document, self._network, self._area
        if self._drag or not (self.isVisible() and document.snapshot and network):
            return None
        if network.shape.count < 2 or network.shape.build != self._build:
            return None
        if document.snapshot.model.committee:  # It is about to be hidden.
            return None
        return Question(
            document.snapshot,
            document.report.run_number,
            document.contents.pins,
            self.weights,
            self._zoomed_to,
            area.width() / area.height(),
            document.run.is_running,
        )

    def _axes(self, survey: Survey) -> Axes:
        names, model = ("", ""), survey.question.snapshot.model
        if survey.plane.weights:
            places = (place_at(model.network.shape, at) for at in survey.plane.weights)
            names = tuple(map(NetworkNames(model).weight, places))
        left, right, bottom, top = survey.window
        return Axes(Axis(names[0], left, right), Axis(names[1], bottom, top), self._area)

    def _draw_still(self, painter: QPainter, survey: Survey, axes: Axes) -> None:
        """What stays the same until the next survey."""
        ground, area, line = (
            Ground.of(survey.terrain.losses),
            axes.area,
            self.fontMetrics().height(),
        )
        ground.draw(painter, area)
        if self._has_axes:
            axes.draw(painter)
        ground.draw_key(painter, QRectF(0, self.height() - line - 1, self.width(), line))
        painter.save()
        painter.setClipRect(area)
        for at, path in survey.pin_paths.items():
            draw_path(painter, axes, path, series_colour(at), has_rim=True)
            draw_dots(painter, axes.pixels(*path[-1:].T), 9, series_colour(at), colours().card)
        painter.restore()

    def _move_to(self, point: QPointF, gesture: object) -> None:
        if not (self.survey and self.axes and (network := self._network)):
            return
        left, right, bottom, top = self.survey.window
        flat = np.clip(self.axes.values_at(point), (left, bottom), (right, top))
        parameters = self.survey.plane.through(network.parameters, flat)
        try:
            network.with_free_values(parameters)
            self._document.change_network(
                tr("Move on the Landscape"), SetWeights(parameters), gesture
            )
        except InputError as error:
            self._document.notices.tell(str(error))


def _tip_lines(survey: Survey, axes: Axes, point: QPointF) -> list[str]:
    losses, inside = survey.terrain.losses, point - axes.area.topLeft()
    down, across = (
        min(int(share * len(losses)), len(losses) - 1)
        for share in (inside.y() / axes.area.height(), inside.x() / axes.area.width())
    )
    lines = [tr("Loss about {value}", value=significant(float(losses[down, across]), 3))]
    if survey.plane.weights:
        pairs = zip((axes.x, axes.y), axes.values_at(point), strict=True)
        lines += [f"{axis.name}  {significant(value, 3)}" for axis, value in pairs]
    return [*lines, tr("Drag to set the weights")]

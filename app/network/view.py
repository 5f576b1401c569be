"""The network's widget: hovering, zooming, selecting and editing."""

import math
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from ...engine import InputError, Network, Place, WeightEdit
from ...engine.table import parse_number
from ..document import Document
from ..painting import draw_message, draw_tip
from ..theme import colours
from ..widgets import ENTER, FloatingEditor
from .drawing import Emphasis, draw_network
from .keyboard import place_after
from .layout import Camera
from .neuron_pictures import LARGE, SMALL, NeuronPictures
from .scale import WeightScale
from .scene import PointedPart, Scene
from .scene_builder import SceneBuilder
from .tips import tip_lines
from .tween import Tween

_FLOW_SECONDS = 1.4
_BUTTONS_HEIGHT = 30  # They float in the bottom corner, and would show through a tip.


class NetworkView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAccessibleName("Network")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(340, 180)
        self.builder = SceneBuilder(document)
        self.scale = WeightScale()
        self._small_scale = WeightScale(
            bend=99, least=1e-12
        )  # Gradients span several powers of ten.
        self._flowing = QTimer(self, interval=20)
        self._flowing.timeout.connect(self.update)
        self.scene: Scene | None = None  # As last painted.
        self.pointed: PointedPart | None = None
        self._document = document
        self._pointer: QPointF | None = None
        self._drag: tuple[QPointF, Camera] | None = None
        self._shown: tuple[int, tuple[int, ...]] = (-1, ())  # The run, and its layers' sizes.
        self._growing = Tween(self, 900, self._set_growth)
        self._rescaling = Tween(self, 300, self._set_scale)
        document.view_options.changed.connect(self._follow_walk)
        document.opened.connect(self.fit)
        document.progressed.connect(self._follow_run)
        document.selection.changed.connect(self.update)
        document.contents_changed.connect(self.update)

    def fit(self) -> None:
        self.builder.camera = Camera()
        self.update()

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        if self.scene:
            offset = QPointF() if around is None else around - QRectF(self.rect()).center()
            most = max(4.0, 60 * max(self.scene.model.network.shape.sizes) / self.height())
            self.builder.camera = self.builder.camera.zoomed(factor, offset, most)
            self.update()

    def edit(self, place: Place) -> None:
        scene = self.scene
        if not (scene and scene.has(place) and place.layer):
            return
        if place.source is None and not scene.model.network.shape.has_biases:
            return

        def accept(text: str) -> None:
            if math.isnan(value := parse_number(text)):
                raise InputError("Type a number.")
            self.set_weight(place, value)

        name = "Bias" if place.source is None else "Weight"
        editor = FloatingEditor(self, name, f"{scene.model.network[place]:.6g}", accept)
        editor.resize(96, editor.sizeHint().height())
        corner = scene.anchor(place).toPoint() - editor.rect().center()
        editor.move(
            min(max(corner.x(), 0), self.width() - editor.width()),
            min(max(corner.y(), 0), self.height() - editor.height()),
        )

    def set_weight(self, place: Place, value: float) -> None:
        if snapshot := self._document.snapshot:
            snapshot.model.network.with_value(place, value)  # Raises if it cannot be taken.
            text = "Edit Bias" if place.source is None else "Edit Weight"
            self._document.change_network(text, WeightEdit(place, value))

    def paintEvent(self, event: QPaintEvent) -> None:
        area, document, builder = QRectF(self.rect()), self._document, self.builder
        with QPainter(self) as painter:
            painter.fillRect(area, colours().card)
            if document.snapshot is None:
                self.scene = None
                if problem := document.report.problem:
                    draw_message(painter, area, problem.text)
                return
            self.scene = scene = builder.build(document.snapshot.model, area, self.font())
            shows_maps = document.view_options.shows_neuron_maps and document.model
            emphasis = Emphasis(
                self.pointed.place if self.pointed else document.selection.place,
                NeuronPictures(document.map_grid, scene.model, SMALL) if shows_maps else None,
                builder.grown_from,
                builder.growth,
                time.monotonic() / _FLOW_SECONDS % 1,
            )
            draw_network(painter, area, scene, self._scale_for(scene), emphasis)
            if self.pointed and scene.has(self.pointed.place) and builder.growth == 1:
                self._draw_tip(painter, scene, self.pointed)

    def _draw_tip(self, painter: QPainter, scene: Scene, pointed: PointedPart) -> None:
        if isinstance(self.window().focusWidget(), FloatingEditor):
            return
        place, pictures = pointed.place, None
        if place.source is None and not pointed.is_bias and self._document.model:
            pictures = NeuronPictures(self._document.map_grid, scene.model, LARGE)
        room = (
            min(128, self.height() - _BUTTONS_HEIGHT - 110)
            if pictures and pictures.has(place.layer)
            else 0
        )
        is_edge = place.source is not None
        anchor = self._pointer if self._pointer and is_edge else scene.anchor(place)
        gap = 16 if is_edge else scene.layout[place.layer].radius + 10
        area = QRectF(self.rect()).adjusted(0, 0, 0, -_BUTTONS_HEIGHT)
        square = draw_tip(painter, area, anchor, tip_lines(scene, pointed), room, gap)
        if pictures and room:
            pictures.draw(painter, square, place.layer, place.neuron)

    def _scale_for(self, scene: Scene) -> WeightScale:
        if scene.quantity == "weight":
            return self.scale
        self._small_scale.fit(_largest(scene.coloured), at_once=scene.quantity == "change")
        self._small_scale.eased_limit = self._small_scale.limit
        return self._small_scale

    def _follow_walk(self) -> None:
        if self._document.view_options.step_number is None:
            self._flowing.stop()
        else:
            self._flowing.start()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = event.position(), self.builder.camera

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and (moved := event.position() - self._drag[0]).manhattanLength() > 4:
            camera = self._drag[1]
            self.builder.camera = replace(
                camera, shift_x=camera.shift_x + moved.x(), shift_y=camera.shift_y + moved.y()
            )
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.update()
        else:
            self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and self._drag[1] == self.builder.camera:
            self._point_at(event.position())
            self._document.selection.select_place(self.pointed and self.pointed.place)
        self._drag = None
        self.unsetCursor()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        if self.pointed:
            self.edit(self.pointed.place)
        else:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QEvent) -> None:
        self._point_at(self._pointer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, scene = self._document.selection.place, self.scene
        place = place if scene and place and scene.has(place) else None
        if scene and (moved := place_after(event.key(), place, scene.model.network.shape.sizes)):
            self.pointed, self._pointer = PointedPart(moved), None
            self.setAccessibleDescription(". ".join(tip_lines(scene, self.pointed)))
            self._document.selection.select_place(moved)
        elif place and event.key() in (*ENTER, Qt.Key.Key_F2):
            self.edit(place)
        elif event.key() == Qt.Key.Key_Escape:
            self.pointed = None
            self._document.selection.select_place(None)
        else:
            super().keyPressEvent(event)

    def _point_at(self, point: QPointF | None) -> None:
        before, self._pointer = self.pointed, point
        self.pointed = self.scene.part_at(point) if self.scene and point else None
        if before or self.pointed:
            self.update()

    def _follow_run(self) -> None:
        report, builder, scale = self._document.report, self.builder, self.scale
        if report.snapshot:
            network = report.snapshot.model.network
            (run, before), sizes = self._shown, network.shape.sizes
            self._shown = report.run_number, sizes
            if sizes != before or run != report.run_number:
                self._growing.stop()
                builder.growth = 1.0
                if run == report.run_number and sizes > before:
                    builder.grown_from, builder.growth = before, 0.0
                    self._growing.run(0.0, 1.0)
            if run != report.run_number:
                self._rescaling.stop()
                scale.fit(_largest(network), at_once=True)
            elif scale.fit(_largest(network)):
                self._rescaling.run(math.log(scale.eased_limit), math.log(scale.limit))
        self.update()

    def _set_growth(self, share: float) -> None:
        self.builder.growth = share
        self.update()

    def _set_scale(self, logarithm: float) -> None:
        self.scale.eased_limit = math.exp(logarithm)
        self.update()


def _largest(network: Network) -> float:
    return float(np.abs(network.parameters).max())

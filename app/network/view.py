"""The network's widget: hovering, zooming, selecting and dragging."""

import time

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent

from ...engine import Place
from ...engine.language import tr
from ..document import Document
from ..painting import KeptLayer, draw_message
from ..widgets import DrawnView, FloatingEditor, Tween, zoom_asked
from .drags import Drag, Pan, drag_from
from .edits import NetworkEdits
from .frame.drawing import Emphasis, draw_links, draw_over_links
from .frame.neuron_pictures import IN_A_NEURON, NeuronPictures
from .frame.scene import PointedPart, Scene
from .frame.scene_builder import SceneBuilder
from .frame.tips import draw_curve_tip, draw_part_tip, tip_lines
from .keyboard import place_after, value_after
from .parts import Lines
from .parts.layout import Camera
from .value_editor import open_editor

_FLOW_SECONDS = 1.6
_ROWS_A_NOTCH = 3


class NetworkView(DrawnView):
    scene_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(tr("Network"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMouseTracking(True)
        self.setMinimumSize(300, 100)
        self.builder, self.edits = SceneBuilder(document), NetworkEdits(document)
        self.scene: Scene | None = None
        self.pointed: PointedPart | None = None
        self._document = document
        # While training, what lies over the edges is drawn less often than they are.
        self._over_links, self._scene_over_links = KeptLayer(), self.scene
        self._clicked: PointedPart | None = None  # It tells a selected bias from its neuron.
        self._pointer: QPointF | None = None
        self._curve_layer: int | None = None
        self._press: tuple[QPointF, Drag] | None = None
        self._click: tuple[QPointF, PointedPart | None] | None = None
        self._has_dragged = False
        self._shown: tuple[int, tuple[int, ...]] = (-1, ())  # The run, and its layers' sizes.
        self._growing = Tween(self, 700, self._set_growth)
        # Reports bring frames enough unless training is slow. Each puts this off.
        self._flowing = QTimer(self, interval=20)
        self._flowing.timeout.connect(self.update)
        document.opened.connect(self.builder.start_over)
        document.progressed.connect(self._follow_run)
        document.turns.neurons.connect(self._show_scene)
        for signal in (
            document.view_options.changed,
            document.selection.changed,
            document.contents_changed,
            document.run.changed,
        ):
            signal.connect(self.refresh)

    @property
    def selected(self) -> PointedPart | None:
        place = self._document.selection.place
        if not (place and self.scene and self.scene.has(place)):
            return None
        return (
            self._clicked if self._clicked and self._clicked.place == place else PointedPart(place)
        )

    @property
    def is_flowing(self) -> bool:
        document = self._document
        return document.run.is_running and document.view_options.shows_flow

    def refresh(self) -> None:
        self._build_scene()
        self._show_scene()

    def _show_scene(self) -> None:
        self._scene_over_links = self.scene
        self.scene_changed.emit()
        self.update()

    def _build_scene(self) -> None:
        if not self.isVisible():
            self._flowing.stop()
            return
        snapshot, area = self._document.snapshot, QRectF(self.rect())
        self.scene = scene = snapshot and self.builder.build(snapshot.model, area, self.font())
        has_lines = scene and any(isinstance(link, Lines) for link in scene.links)
        if scene and has_lines and (scene.walk or self.is_flowing):
            self._flowing.start()
        else:
            self._flowing.stop()
        self.update()

    def fit(self) -> None:
        self.builder.camera = Camera()
        self.refresh()

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        if scene := self.scene:
            offset = QPointF() if around is None else around - scene.middle
            most = max(4.0, 200 * max(scene.model.network.shape.sizes[1:]) / self.height())
            self.builder.camera = self.builder.camera.zoomed(
                factor, offset, most, scene.has_matrices
            )
            self.refresh()

    def show_curve(self, layer: int | None) -> None:
        if layer != self._curve_layer:
            self._curve_layer = layer
            self.update()

    def show_gate(self, gate: str) -> None:
        self.builder.gate, self.pointed = gate, None
        self._select(None)

    def switch_group(self, neuron: int) -> None:
        """Opens or closes the column that this input belongs to."""
        scene = self.scene
        if scene and (group := scene.rows.groups[scene.rows.row_of(neuron)]) is not None:
            self.builder.opened ^= {group}
            self.refresh()

    def edit(self, place: Place, keeps_selection: bool = True) -> None:
        def go_on(step: int) -> None:
            self._point_at(None)  # Its card would cover what has just changed.
            scene = self.scene
            if not (scene and scene.has(place)):
                return
            if after := step and value_after(place, step, scene.model.network.shape, scene.gate):
                self.builder.bring_into_view(after, scene)
                self._select(PointedPart(after, is_bias=after.source is None))
                self.edit(after, keeps_selection)
            elif not keeps_selection:
                self._select(None)

        if self.scene and (editor := open_editor(self, self.scene, place, self.edits)):
            editor.ended.connect(go_on)

    def draw(self, painter: QPainter) -> None:
        area, document, builder, scene = (
            QRectF(self.rect()),
            self._document,
            self.builder,
            self.scene,
        )
        if scene is None:
            problem = document.report.problem
            draw_message(
                painter, area, problem.text if problem else document.why_no(tr("The network"))
            )
            return
        focus = self.pointed or self.selected
        focus = focus if focus and scene.has(focus.place) and builder.growth == 1 else None
        phase = time.perf_counter() / _FLOW_SECONDS % 1
        emphasis = Emphasis(focus, builder.grown_from, builder.growth, self.is_flowing, phase)
        draw_links(painter, scene, emphasis)

        def draw_over(own: QPainter) -> None:
            has_maps = scene.sample and any(layer.is_square for layer in scene.layout[1:])
            pictures = NeuronPictures(document.map_grid, scene, IN_A_NEURON) if has_maps else None
            draw_over_links(own, scene, emphasis, pictures)

        if document.run.is_running:
            self._over_links.draw(painter, self.size(), (self._scene_over_links, focus), draw_over)
        else:
            draw_over(painter)
        if builder.growth < 1 or isinstance(self.window().focusWidget(), FloatingEditor):
            return
        if self._curve_layer and self._curve_layer in scene.model.network.shape.layer_numbers:
            draw_curve_tip(painter, area, scene, self._curve_layer)
        elif focus and self.pointed:
            # During a drag it stands aside, by the inputs, which do not change.
            pointer = area.bottomLeft() if self._press and self._has_dragged else self._pointer
            draw_part_tip(painter, area, scene, focus, pointer, document.map_grid)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.FontChange):
            self.refresh()
        elif event.type() == QEvent.Type.NativeGesture and (zoom := zoom_asked(event)):
            self.zoom(*zoom)
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press or (scene := self.scene) is None:
            return
        self._point_at(point := event.position())
        if event.button() == Qt.MouseButton.RightButton:
            if self.pointed:
                self.edits.cut_or_remove(self.pointed)
            return
        self._has_dragged, drag = False, Pan(self.builder)
        if event.button() == Qt.MouseButton.LeftButton:
            drag = drag_from(point, self.pointed, scene, self.builder, self.edits)
        self._press = point, drag

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            self._point_at(event.position())
            return
        start, drag = self._press
        self._has_dragged |= (event.position() - start).manhattanLength() > 4
        if self._has_dragged:
            self.setCursor(drag.cursor)
            drag.move(event.position() - start)
            self.refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None or event.button() == Qt.MouseButton.RightButton:
            return
        (start, drag), self._press = self._press, None
        self.unsetCursor()
        if self._has_dragged:
            drag.end()
            self._point_at(None)
        elif self.scene and self.pointed and self.scene.inputs.row_at(start) is not None:
            self.switch_group(self.pointed.place.neuron)
        else:
            self._click = start, self.pointed
            self._select(self.pointed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
            return
        self._point_at(event.position())
        # The first click may have brought another edge's number under the pointer.
        if self._click and (event.position() - self._click[0]).manhattanLength() < 5:
            self.pointed = self._click[1]
        if self.pointed:
            self.edit(self.pointed.place, keeps_selection=False)
        else:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches, scene = event.angleDelta().y() / 120, self.scene
        for side, labels in enumerate((scene.inputs, scene.outputs) if scene else ()):
            if labels.layer.scrolls and labels.room.contains(event.position()):
                rows = self.builder.scrolls[side] - _ROWS_A_NOTCH * notches
                self.builder.scroll_to(side, rows, labels.layer)
                self.refresh()
                self._point_at(event.position())
                return
        if zoom := zoom_asked(event):
            self.zoom(*zoom)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QEvent) -> None:
        self._point_at(self._pointer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scene, place = self.scene, self.selected and self.selected.place
        if scene and (
            moved := place_after(event.key(), place, scene.model.network.shape, scene.gate)
        ):
            self.pointed, self._pointer = PointedPart(moved), None
            self.setAccessibleDescription(". ".join(tip_lines(scene, self.pointed)))
            self.builder.bring_into_view(moved, scene)
            self._select(self.pointed)
        elif event.key() == Qt.Key.Key_Escape and place:
            self.pointed = None
            self._select(None)
        else:
            super().keyPressEvent(event)

    def _select(self, part: PointedPart | None) -> None:
        self._clicked = part
        self._document.selection.select_place(part and part.place)

    def _point_at(self, point: QPointF | None) -> None:
        before, self._pointer = self.pointed, point
        self.pointed = self.scene.part_at(point) if self.scene and point else None
        if before or self.pointed:
            self.update()

    def _follow_run(self) -> None:
        report, builder = self._document.report, self.builder
        if report.snapshot:
            (run, before), sizes = self._shown, report.snapshot.model.network.shape.sizes
            self._shown = report.run_number, sizes
            if sizes != before or run != report.run_number:
                self._growing.stop()
                builder.growth, self.pointed = 1.0, None
                is_alike = run == report.run_number and len(sizes) == len(before)
                if is_alike and sizes[1:-1] > before[1:-1]:
                    builder.grown_from, builder.growth = before, 0.0
                    self._growing.run(0.0, 1.0)
        self._build_scene()

    def _set_growth(self, share: float) -> None:
        self.builder.growth = share
        self.refresh()

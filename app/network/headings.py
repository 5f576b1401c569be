"""The headings above the layers: their sizes with plus and minus, and their activations."""

import itertools
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from ...engine.language import tr
from ...engine.messages import counted
from ...engine.number_text import significant
from ..painting import CENTRE, LEFT
from ..theme import SMALL_TEXT, colours, icon, keep_icon_scaled, scaled_font, text_scale
from .commands import NetworkCommands
from .frame.curve import ActivationCurve, title_of_activation
from .frame.scene import Scene
from .parts import draw_lock
from .view import NetworkView

_BUTTON, _CURVE_WIDTH, _CURVE_HEIGHT, _GAP = 18, 40, 23, 4
_FORMS = ("full", "brief", "bare")
_NUMBER_TITLES = {"sums": tr("sums"), "errors": tr("errors"), "deltas": tr("deltas")}


@dataclass(frozen=True)
class LayerHeading:
    title: str
    detail: str  # Beside the curve, or in its place.
    has_curve: bool
    has_buttons: bool
    title_width: float
    detail_width: float
    x: float = 0.0

    @property
    def width(self) -> float:
        buttons = 2 * (_BUTTON + _GAP) * text_scale() * self.has_buttons
        return max(self.title_width + buttons, self.detail_width) + 2 * _GAP


class HeadingBar(QWidget):
    def __init__(self, view: NetworkView, commands: NetworkCommands) -> None:
        super().__init__()
        self.setAccessibleName(tr("Layers"))
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.headings: list[LayerHeading] = []
        self.buttons: dict[tuple[str, int], QToolButton] = {}  # By icon and layer.
        self._view, self._commands = view, commands
        self._arranged_for: tuple[object, ...] = ()
        self._offers_layers = False
        view.scene_changed.connect(self._refresh)

    def offer_layers(self, offers: bool) -> None:
        self._offers_layers = offers
        self._place_buttons()

    def sizeHint(self) -> QSize:
        return QSize(100, round((_BUTTON + _CURVE_HEIGHT + 4) * text_scale()))

    def curve_box(self, layer: int) -> QRectF:
        heading, scale = self.headings[layer], text_scale()
        left = heading.x - heading.detail_width / 2
        return QRectF(left, (_BUTTON + 3) * scale, _CURVE_WIDTH * scale, _CURVE_HEIGHT * scale)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, theme, top = self._view.scene, colours(), _BUTTON * text_scale()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.card)
            if scene is None or len(scene.layout) != len(self.headings):
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for layer, heading in enumerate(self.headings):
                title = QRectF(heading.x - heading.width / 2, 0, heading.width, top + 1)
                painter.setFont(self.font())
                painter.setPen(theme.text)
                painter.drawText(title, CENTRE, heading.title)
                self._draw_detail(painter, scene, layer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_on_curves = event.position().y() > (_BUTTON + 2) * text_scale()
        self._point_at(self._layer_at(event.position()) if is_on_curves else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if layer := self._layer_at(event.position()):
            self._point_at(None)
            corner = QPointF(self.curve_box(layer).left(), self.height()).toPoint()
            self._commands.layer_menu(layer).popup(self.mapToGlobal(corner))

    def _draw_detail(self, painter: QPainter, scene: Scene, layer: int) -> None:
        heading, box = self.headings[layer], self.curve_box(layer)
        room = QRectF(box.left(), box.top(), heading.detail_width + 4, box.height())
        if heading.has_curve:
            curve = ActivationCurve.of(scene, layer)
            curve.draw(painter, box, curve.usual_reach)
            room.setLeft(box.right() + _GAP)
        painter.setFont(scaled_font(self.font(), SMALL_TEXT))
        painter.setPen(colours().muted)
        painter.drawText(room, LEFT, heading.detail)
        if layer and scene.model.network.is_layer_frozen(layer):
            draw_lock(painter, QPointF(box.left(), box.center().y()))

    def _layer_at(self, point: QPointF) -> int | None:
        layers = enumerate(self.headings)
        return next((at for at, h in layers if at and abs(point.x() - h.x) < h.width / 2), None)

    def _point_at(self, layer: int | None) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if layer else Qt.CursorShape.ArrowCursor)
        self._view.show_curve(layer)

    def _refresh(self) -> None:
        scene = self._view.scene
        texts = [_texts(scene, layer) for layer in range(len(scene.layout))] if scene else []
        xs = [round(layer.x) for layer in scene.layout] if scene else []
        if self.underMouse() and len(xs) == len(self.headings):  # Minus stays under the pointer.
            xs = [round(heading.x) for heading in self.headings]
        edits = self._view.edits
        basis = texts, xs, self.width(), self.font(), edits.can_add_layers, edits.is_free("hidden")
        if basis == self._arranged_for:  # Only the curves have moved, so spare the buttons.
            top = round((_BUTTON + 2) * text_scale())
            self.update(QRect(0, top, self.width(), self.height() - top))
            return
        self._arranged_for = basis
        headings = []
        for form in _FORMS:
            headings = [self._heading(form, at, len(texts), *each) for at, each in enumerate(texts)]
            if sum(heading.width for heading in headings) <= self.width():
                break
        self.headings = _spread(headings, xs, self.width(), self._view.builder.camera.zoom == 1)
        self._place_buttons()
        self.update()

    def _heading(
        self, form: str, layer: int, layers: int, size: int, named: str, name: str, figure: str
    ) -> LayerHeading:
        is_hidden = 0 < layer < layers - 1
        is_named = form == "full" or (form == "brief" and not is_hidden)
        title = named if is_named else f"{size:,}"
        has_curve = layer > 0 and form != "bare" and not figure
        detail = figure if figure else name if form == "full" else ""
        small = QFontMetricsF(scaled_font(self.font(), SMALL_TEXT))
        curve = (_CURVE_WIDTH * text_scale() + _GAP * bool(detail)) * has_curve
        return LayerHeading(
            title,
            detail,
            has_curve,
            is_hidden and form != "bare",
            self.fontMetrics().horizontalAdvance(title),
            curve + small.horizontalAdvance(detail),
        )

    def _place_buttons(self) -> None:
        scale, wanted = text_scale(), {}
        can_add = self._view.edits.can_add_layers and (
            self._offers_layers or len(self.headings) == 2
        )
        for layer, heading in enumerate(self.headings):
            if heading.has_buttons:
                reach = heading.title_width / 2 + (_GAP + _BUTTON / 2) * scale
                wanted["minus", layer], wanted["plus", layer] = heading.x - reach, heading.x + reach
        for layer, (left, right) in enumerate(itertools.pairwise(self.headings), 1):
            start, end = left.x + left.width / 2, right.x - right.width / 2
            if can_add and end - start >= _BUTTON * scale:
                wanted["layer", layer] = (start + end) / 2
        side = round(_BUTTON * scale)
        for key in wanted.keys() - self.buttons.keys():
            self.buttons[key] = self._button(*key)
        for key, button in self.buttons.items():
            if key in wanted:
                button.setGeometry(round(wanted[key] - side / 2), 1, side, side)
            button.setVisible(key in wanted)
            button.setEnabled(self._view.edits.is_free("hidden"))

    def _button(self, name: str, layer: int) -> QToolButton:
        edits, button = self._view.edits, QToolButton(self)
        text, slot = {
            "plus": (tr("Add a neuron"), edits.add_neuron),
            "minus": (tr("Remove a neuron"), edits.drop_neuron),
            "layer": (tr("Add a hidden layer here"), edits.add_layer),
        }[name]
        button.setObjectName("flat" if name == "layer" else "round")
        button.setIcon(icon(name, "muted" if name == "layer" else "accent"))
        keep_icon_scaled(button, 16 if name == "layer" else 13)
        button.setToolTip(text)
        button.setAccessibleName(tr("{action}, layer {layer}", action=text, layer=layer))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Edit > Network has keys for these.
        button.clicked.connect(lambda: slot(layer))
        return button


def _texts(scene: Scene, layer: int) -> tuple[int, str, str, str]:
    """Its size, its title, its activation, and any figure that the view is now about."""
    shape = scene.model.network.shape
    size = shape.sizes[layer] if layer else len(scene.model.encoder.inputs)
    if layer == 0:
        neurons = tr("as {count:,} neurons", count=shape.sizes[0]) * (shape.sizes[0] != size)
        return size, counted(size, "input"), neurons, ""
    figure = _NUMBER_TITLES.get(scene.number_names.get(layer, ""), "")
    if scene.quantity == "gradient" and not figure:
        slopes = scene.coloured.weights(layer, scene.gate_of(layer))
        figure = tr("mean {value}", value=significant(float(np.abs(slopes).mean()), 2))
    if layer == len(shape.layers):
        named = counted(size, "output")
    elif shape[layer].has_loops:
        named = f"{size:,} {shape[layer].label}"
    else:
        named = tr("{count:,} hidden", count=size)
    return size, named, title_of_activation(scene, layer), figure


def _spread(
    headings: list[LayerHeading], xs: list[int], width: float, is_bounded: bool
) -> list[LayerHeading]:
    """Each as near above its layer as the others allow."""
    halves = np.array([heading.width / 2 for heading in headings])
    if not len(halves):
        return []
    packed = np.cumsum(2 * halves) - halves  # Where each would stand if all touched.
    slack = np.array(xs) - packed
    # Those that would overlap give way equally, to the left and to the right.
    slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    if is_bounded:
        slack = np.clip(slack, 0, max(width - 2 * halves.sum(), 0))
    return [replace(each, x=x) for each, x in zip(headings, (packed + slack).tolist(), strict=True)]

"""Finding what a step points at, and keeping the ring on it."""

from PySide6.QtCore import QObject, QPoint, QRect, QRectF
from PySide6.QtWidgets import QToolButton, QWidget

from ...engine.lessons import Target
from ..lessons.pointer import Pointer
from ..lessons.session import Session
from ..theme import text_scale
from .lesson_parts import Parts


class Pointing(QObject):
    def __init__(self, window: QWidget, parts: Parts, session: Session) -> None:
        super().__init__(window)
        self._window, self._parts, self._session = window, parts, session
        self.pointer = Pointer(window, self._pointed_box)
        session.entered.connect(self._point)

    def _point(self) -> None:
        step = self._session.step  # While outputs are hidden, neurons are plain circles.
        self.pointer.is_round = bool(step.quantity and step.target and step.target.place)
        self.pointer.glows_inwards = bool(step.target and step.target.kind == "neuron")
        self.pointer.point()

    def _pointed_box(self) -> QRect | None:
        session = self._session
        target = session.step.target
        if (
            target is None
            or session.needs_student
            or (session.step.has_task and session.own.is_settled)
        ):
            return None
        if target.kind == "button" and self._parts.document.run.is_running:
            return None
        widget, box = self._find(target)
        if widget is None or not widget.isVisible():
            return None
        return QRect(widget.mapTo(self._window, QPoint()) + box.topLeft(), box.size())

    def _find(self, target: Target) -> tuple[QWidget | None, QRect]:
        parts, widget = self._parts, None
        if place := target.place:
            view, scale = parts.network.view, text_scale()
            if not (view.scene and view.scene.has(place)):
                return None, QRect()
            layer = view.scene.layout[place.layer]
            if place.source is not None:
                box = QRectF(0, 0, 18 * scale, 18 * scale)
                box.moveCenter(view.scene.anchor(place))
                source = view.scene.row_of(place.layer - 1, place.source)
                box = view.scene.link_of(place).number_box(place.neuron, source) or box
            elif target.kind == "weight" and layer.bias_width:
                box = layer.bias_box(place.neuron)
            else:
                box = view.scene.box(place.layer, place.neuron)
            is_in_view = QRectF(view.rect()).contains(box.center())
            gap = 0 if target.kind == "neuron" else 4
            return view if is_in_view else None, box.toRect().adjusted(-gap, -gap, gap, gap)
        if target.kind == "button":
            entry = getattr(parts.controls, f"{target.name.replace(' ', '_')}_action")
            buttons = parts.controls.findChildren(QToolButton)
            widget = next(each for each in buttons if each.defaultAction() is entry)
        elif target.kind == "setting":
            widget = parts.form.rows.get(target.name)
            widget = widget if widget and not widget.visibleRegion().isEmpty() else None
        else:
            panels: dict[str, QWidget] = dict(parts.arrangement.panels.items())
            widget = panels.get(target.name, panels["side"])
            return widget, widget.rect()
        return widget, widget.rect().adjusted(-3, -2, 3, 2) if widget else QRect()

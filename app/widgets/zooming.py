"""Zooming with a wheel or a trackpad."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent


def zoom_asked(event: QEvent) -> tuple[float, QPointF] | None:
    """The factor and the point. A trackpad also sends fractions of a notch, and none at all."""
    if isinstance(event, QWheelEvent) and (turn := event.angleDelta().y()):
        return 1.25 ** (turn / 120), event.position()
    pinch = Qt.NativeGestureType.ZoomNativeGesture
    if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
        return 2 ** event.value(), event.position()
    return None

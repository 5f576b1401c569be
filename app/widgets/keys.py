"""What the arrow keys and Enter mean, for the views that draw themselves."""

from PySide6.QtCore import Qt

_Key = Qt.Key
ENTER = (_Key.Key_Return, _Key.Key_Enter)


def arrow_step(key: int) -> tuple[int, int]:
    """How far right and how far down. Any other key gives (0, 0)."""
    right = (key == _Key.Key_Right) - (key == _Key.Key_Left)
    return right, (key == _Key.Key_Down) - (key == _Key.Key_Up)

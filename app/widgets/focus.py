"""Where the focus goes when its button hides."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QWidget


def park_lost_focus(window: QWidget) -> bool:
    """Whether it had to. Qt would pass it to the next button, for Space to press unawares.

    It rests on what held the button, where no key does anything and Tab goes on.
    """
    lost = holder = window.focusWidget()
    if lost is None:
        return False
    is_parked = lost.focusPolicy() == Qt.FocusPolicy.NoFocus
    if not (isinstance(lost, QAbstractButton) or is_parked) or _is_usable(lost):
        return False
    while holder := holder.parentWidget():
        is_inert = holder.focusPolicy() == Qt.FocusPolicy.NoFocus and not holder.focusProxy()
        if is_inert and _is_usable(holder):
            holder.setFocus()
            return True
    return False


def _is_usable(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled()

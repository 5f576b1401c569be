"""A command's keys on this system and their names, and what the arrows and Enter mean."""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from .key_table import KEYS

_Key = Qt.Key
ENTER = (_Key.Key_Return, _Key.Key_Enter)
IS_MAC = sys.platform == "darwin"


def keys_of(command: str) -> list[QKeySequence]:
    """`command` is an id in key_table.py."""
    keys = KEYS[command]
    return [QKeySequence(each) for each in (keys.mac if IS_MAC else keys.usual).split()]


def key_name(command: str) -> str:
    """As the system spells it: F5, or ⌘R."""
    return keys_of(command)[0].toString(QKeySequence.SequenceFormat.NativeText)


def key_names() -> dict[str, str]:
    return {command: key_name(command) for command in KEYS}


def with_key(text: str, command: str) -> str:
    return f"{text} ({key_name(command)})"


def is_key(event: QKeyEvent, command: str) -> bool:
    """For a view's keys that have no menu entry."""
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier  # A Mac's arrows have it.
    if event.text() and event.text() in "+=":  # Which need Shift on some layouts.
        held &= ~Qt.KeyboardModifier.ShiftModifier
    return QKeySequence(QKeyCombination(held, _Key(event.key()))) in keys_of(command)


def arrow_step(key: int) -> tuple[int, int]:
    """How far right and how far down. Any other key gives (0, 0)."""
    right = (key == _Key.Key_Right) - (key == _Key.Key_Left)
    return right, (key == _Key.Key_Down) - (key == _Key.Key_Up)

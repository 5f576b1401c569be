"""The small widgets and layouts that views are put together from."""

from .actions import action, fill_menu, tool_button
from .chooser import Chooser
from .escaping import plain_entry, plain_tip
from .floating_editor import FloatingEditor, finish_typing
from .keys import ENTER, arrow_step
from .labels import LiveLabel, label, placeholder
from .layouts import STRETCH, Card, column, row, scrolling, tab_after
from .refusal import Refusal

__all__ = [
    "ENTER",
    "STRETCH",
    "Card",
    "Chooser",
    "FloatingEditor",
    "LiveLabel",
    "Refusal",
    "action",
    "arrow_step",
    "column",
    "fill_menu",
    "finish_typing",
    "label",
    "placeholder",
    "plain_entry",
    "plain_tip",
    "row",
    "scrolling",
    "tab_after",
    "tool_button",
]

"""The small widgets and layouts that views are put together from."""

from .actions import ViewActions, action, changing_menu, fill_menu, offer, tool_button, with_remark
from .chooser import Chooser
from .drawn_view import DrawnView
from .escaping import plain_entry, plain_tip, without_key
from .fitted_chooser import FittedChooser
from .floating_editor import FloatingEditor, finish_typing
from .flow import Flow
from .focus import park_lost_focus
from .keys import ENTER, arrow_step, is_key, key_name, key_names, keys_of, with_key
from .labels import LiveLabel, label, placeholder
from .layouts import STRETCH, Card, column, row, scrolling, tab_after
from .refusal import Refusal
from .side_dialog import SideDialog
from .tween import Tween
from .zooming import zoom_asked

__all__ = [
    "ENTER",
    "STRETCH",
    "Card",
    "Chooser",
    "DrawnView",
    "FittedChooser",
    "FloatingEditor",
    "Flow",
    "LiveLabel",
    "Refusal",
    "SideDialog",
    "Tween",
    "ViewActions",
    "action",
    "arrow_step",
    "changing_menu",
    "column",
    "fill_menu",
    "finish_typing",
    "is_key",
    "key_name",
    "key_names",
    "keys_of",
    "label",
    "offer",
    "park_lost_focus",
    "placeholder",
    "plain_entry",
    "plain_tip",
    "row",
    "scrolling",
    "tab_after",
    "tool_button",
    "with_key",
    "with_remark",
    "without_key",
    "zoom_asked",
]

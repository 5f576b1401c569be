"""Menu entries that switch one of the views' options on and off."""

from PySide6.QtGui import QAction

from ..widgets import action
from .view_options import ViewOptions


def option_switch(
    options: ViewOptions, choice: str, text: str, command: str = "", icon_name: str = ""
) -> QAction:
    def switch() -> None:
        options.set(**{choice: not getattr(options, choice)})

    entry = action(options, text, switch, command, icon_name, getattr(options, choice))
    options.changed.connect(lambda: entry.setChecked(getattr(options, choice)))
    return entry

"""Menu entries that switch one of the views' options on and off."""

from PySide6.QtGui import QAction

from ...engine.language import tr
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


def lines_switch(options: ViewOptions) -> QAction:
    entry = option_switch(
        options, "shows_neuron_lines", tr("Neuron L&ines on the Map"), "", "lines"
    )
    entry.setToolTip(tr("Each first-layer neuron's line, where its sum is 0"))
    return entry

"""What a lesson needs of the main window, which imports the lessons."""

from typing import Protocol

from ..document import Document
from ..files.commands import FileCommands
from ..files.exports import Exports
from ..network.panel import NetworkPanel
from ..settings.form import SettingsForm
from ..table.panel import TablePanel
from .arrangement import Arrangement
from .controls import Controls
from .side_tabs import SideTabs


class Parts(Protocol):
    """Of a main window."""

    document: Document
    files: FileCommands
    exports: Exports
    controls: Controls
    form: SettingsForm
    network: NetworkPanel
    table: TablePanel
    side: SideTabs
    arrangement: Arrangement

"""Runs: attempts, changes, checkpoints and history."""

from .follow import follow, restart
from .history import Curves, Series
from .journal import Change
from .outgrowing import why_outgrown
from .quantities import Quantity, loss_name
from .rewind import SuspendedRun, rebuild
from .snapshot import Snapshot
from .state import Split

__all__ = [
    "Change",
    "Curves",
    "Quantity",
    "Series",
    "Snapshot",
    "Split",
    "SuspendedRun",
    "follow",
    "loss_name",
    "rebuild",
    "restart",
    "why_outgrown",
]

"""Runs: attempts, changes, checkpoints and history."""

from .follow import follow, restart
from .history import Curves
from .journal import Change
from .outgrowing import why_outgrown
from .rewind import SuspendedRun, rebuild
from .snapshot import Snapshot
from .state import Split

__all__ = [
    "Change",
    "Curves",
    "Snapshot",
    "Split",
    "SuspendedRun",
    "follow",
    "rebuild",
    "restart",
    "why_outgrown",
]

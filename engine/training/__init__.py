"""Runs: attempts, changes, checkpoints and history."""

from .edits import AddLayer, LayerChange, RemoveLayer, SetActivation, SetWeights, describing
from .follow import follow, restart
from .history import Curves, Series
from .journal import Change, Journal
from .members import KINDS, NOT_BY_HAND, seats
from .outgrowing import why_outgrown
from .quantities import Quantity, loss_label, loss_name
from .rewind import SuspendedRun, rebuild
from .snapshot import Snapshot
from .state import Split

__all__ = [
    "KINDS",
    "NOT_BY_HAND",
    "AddLayer",
    "Change",
    "Curves",
    "Journal",
    "LayerChange",
    "Quantity",
    "RemoveLayer",
    "Series",
    "SetActivation",
    "SetWeights",
    "Snapshot",
    "Split",
    "SuspendedRun",
    "describing",
    "follow",
    "loss_label",
    "loss_name",
    "rebuild",
    "restart",
    "seats",
    "why_outgrown",
]

"""Runs: attempts, changes, checkpoints and history."""

from .edits import AddLayer, LayerChange, RemoveLayer, SetActivation, SetWeights, settings_for_shape
from .follow import follow, restart
from .history import Curves, Series
from .journal import Change, Journal
from .members import KINDS, NOT_BY_HAND, seats
from .outgrowing import why_outgrown
from .quantities import Quantity, loss_label
from .rewind import SuspendedRun, rebuild
from .snapshot import Snapshot
from .state import RunState, Split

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
    "RunState",
    "Series",
    "SetActivation",
    "SetWeights",
    "Snapshot",
    "Split",
    "SuspendedRun",
    "follow",
    "loss_label",
    "rebuild",
    "restart",
    "seats",
    "settings_for_shape",
    "why_outgrown",
]

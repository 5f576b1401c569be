"""Backprop Lab without its window. docs/python.md is the guide. Never imports Qt."""

from typing import TYPE_CHECKING

from .on_demand import on_demand

if TYPE_CHECKING:
    from .advice import giveaways
    from .api import (
        assess,
        example,
        explain,
        find_inputs,
        forecast,
        prepare,
        report,
        save,
        score,
        train,
    )
    from .errors import GiveawayWarning, InputError, ReadingNote
    from .model import Model
    from .network import Network, Place
    from .project import Project
    from .project.file import open_project
    from .readers import ReadOptions, append_file, read_like, read_table
    from .settings import Settings
    from .table import Table, with_derived
    from .table.build import table_of
    from .training.edits import (
        AddLayer,
        Cut,
        Freeze,
        RemoveLayer,
        RemoveNeuron,
        Resize,
        SetActivation,
        SetWeights,
        WeightEdit,
    )
    from .training.events import CycleFinished, HiddenSizeChanged, NoImprovement
    from .training.run import Run
    from .trying import try_many
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "AddLayer",
    "Cut",
    "CycleFinished",
    "Freeze",
    "GiveawayWarning",
    "HiddenSizeChanged",
    "InputError",
    "Model",
    "Network",
    "NoImprovement",
    "Place",
    "Project",
    "ReadOptions",
    "ReadingNote",
    "RemoveLayer",
    "RemoveNeuron",
    "Resize",
    "Run",
    "SetActivation",
    "SetWeights",
    "Settings",
    "Table",
    "WeightEdit",
    "append_file",
    "assess",
    "example",
    "explain",
    "find_inputs",
    "forecast",
    "giveaways",
    "open_project",
    "prepare",
    "read_like",
    "read_table",
    "report",
    "save",
    "score",
    "table_of",
    "train",
    "try_many",
    "with_derived",
]

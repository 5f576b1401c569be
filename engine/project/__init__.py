"""A project, and its .bplab file."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .file import save_project
    from .pins import Pin, arranged_like
    from .project import Notes, Project
    from .saved_run import SavedRun
else:
    __getattr__, __dir__ = on_demand(__name__)

EXTENSION = ".bplab"


__all__ = [
    "EXTENSION",
    "Notes",
    "Pin",
    "Project",
    "SavedRun",
    "arranged_like",
    "save_project",
]

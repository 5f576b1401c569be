"""A project, and its .bplab file."""

from .file import save_project
from .pins import Pin, arranged_like
from .project import Notes, Project
from .saved_run import SavedRun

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

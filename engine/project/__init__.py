"""A project, and its .bplab file."""

from .pins import Pin
from .project import Notes, Project
from .saved_run import SavedRun

EXTENSION = ".bplab"

__all__ = ["EXTENSION", "Notes", "Pin", "Project", "SavedRun"]

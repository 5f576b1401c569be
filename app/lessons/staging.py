"""Setting the document up as a step wants it."""

from dataclasses import replace

from ...engine import Project
from ...engine.lessons import EVERYTHING, Step
from ...engine.project import Notes
from ...engine.settings import DECLARATIONS
from ..document import Document


def stage(document: Document, step: Step, project: Project | None, needs_student: bool) -> None:
    """With no project, the document goes on as it is."""
    locks = document.locks
    locks.conceals = needs_student or step.quantity is not None
    locks.locked = EVERYTHING if needs_student else step.locked
    free = DECLARATIONS.keys() - step.locked
    is_few = len(free) < len(DECLARATIONS) / 2 or step.views.settings
    locks.settings = (
        step.views.settings | (free if step.locked else set()) if is_few else frozenset()
    )
    locks.tabs = step.views.tabs
    if project:
        document.open(replace(project, notes=Notes()))
    document.undo_stack.clear()  # Or an edit that is now locked could be undone.
    document.run.set_speed(step.speed)
    document.selection.select_place(None)
    if step.row is not None and step.row < len(document.table):
        document.selection.select_row(step.row)
    if len(document.table) == 1:  # There is no space between samples to draw maps over.
        document.view_options.set(shows_neuron_maps=False)
    shown = step.views.shown
    document.view_options.set(
        shows_gradient="gradient" in shown,
        is_unrolled="unrolled" in shown,
        member=None,  # This also asks for a report, concealed or not as the step wants.
    )
    locks.changed.emit()

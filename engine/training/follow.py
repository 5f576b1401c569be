"""Keeping a run in step with a table and settings that are being edited."""

from ..settings import Settings
from ..table import Table
from .run import Run
from .state import ShapeChanged


def follow(run: Run | None, table: Table, settings: Settings) -> Run:
    """The same run with the changes applied, or a new one where it cannot take them."""
    if run is None:
        return Run.begin(table, settings)
    stage = run.stage
    is_edited = table is not stage.table
    # Before the first cycle nothing is lost by fitting the scaling and the split afresh.
    if settings.needs_new_run(stage.settings) or (is_edited and run.cycle == 0):
        return restart(run, table, settings)
    if is_edited:
        try:
            run.change(table)
        except ShapeChanged:
            return restart(run, table, settings)
    if settings != stage.settings:
        run.change(settings)
    return run


def restart(run: Run, table: Table, settings: Settings) -> Run:
    """A new run, from the same start weights unless the settings ask for others."""
    is_redrawn = settings.differences(run.stage.settings).keys() & {"seed", "start_weights"}
    start = None if is_redrawn else run.stage.start
    return Run.begin(table, settings, start, run.stage.is_start_given)

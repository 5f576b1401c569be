"""Keeping a run in step with a table and settings that are being edited."""

from contextlib import suppress

import numpy as np

from ..errors import InputError
from ..network import Network
from ..network.network import CUT
from ..network.start import start_network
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
    stage = run.stage
    if stage.is_start_given or stage.start.holds is not None:
        with suppress(InputError):  # What was set by hand is kept for the inputs that stay.
            stage = stage if stage.encoder.reads(table) else stage.with_table(table, 0)
    if is_redrawn:
        return Run.begin(table, settings, _redrawn(stage.start, settings), is_given=False)
    return Run.begin(table, settings, stage.start, stage.is_start_given)


def _redrawn(start: Network, settings: Settings) -> Network | None:
    """Cut edges are part of the build, so they stay cut. None if there are none."""
    if start.holds is None or not (is_cut := start.holds == CUT).any():
        return None
    drawn = start_network(start.shape, settings.start_weights, settings.seed, attempt=1)
    return Network(start.shape, np.where(is_cut, 0.0, drawn.parameters), start.holds * is_cut)

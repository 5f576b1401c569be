"""Where a run's held-out answers come from, what they cost, and what they show."""

from dataclasses import replace

import numpy as np

from ..advice import giveaways_in, inputs_of
from ..encoding.split import usable_rows
from ..errors import InputError
from ..kernels.threads import core_count, thread_count
from ..model import TrackRecord
from ..model.track_record import checksum
from ..progress import Progress, unwatched
from ..scores import HeldOut, SetScores, in_step
from ..table import Table
from ..training.assessment import Assessment
from ..training.committee import Committee
from ..training.run import Run
from .committee import from_committee
from .folds import cross_validated, units_of
from .noise import margins_for
from .obstacles import why_no_folds
from .outlook import Outlook, by_folds, plain_obstacle
from .second_file import usable_test

_ENOUGH_TEST_ROWS, _FEWEST_TEST_ROWS = 30, 5
_MOST_BYTES_AT_ONCE = 2**30


def outlook_for(run: Run, test: Table | None = None) -> Outlook:
    if obstacle := plain_obstacle(run.model, run.stop):
        return Outlook(obstacle=obstacle)
    obstacle = why_no_folds(run)
    test = usable_test(run.stage.table, test)
    if test and len(usable_rows(test)) >= (_FEWEST_TEST_ROWS if obstacle else _ENOUGH_TEST_ROWS):
        return Outlook("test")
    if obstacle:
        return Outlook(obstacle=obstacle)
    if run.stage.settings.is_committee:
        return Outlook("committee")
    return by_folds(_seconds_of(run))


def held_out_answers(
    run: Run,
    test: Table | None = None,
    folds: int | None = None,
    progress: Progress = unwatched,
    threads: int | None = None,
) -> HeldOut:
    """Worked out afresh. `progress` may raise to cancel. `held_out_scores` has the kept ones."""
    outlook, stage = outlook_for(run, test), run.stage
    if outlook.obstacle:
        raise InputError(outlook.refusal)
    if test and outlook.source == "test":
        test = in_step(test, stage.table)
        rows = usable_rows(test)
        outputs, units = run.model.outputs(test, rows), units_of(test, rows, stage.settings)
        return HeldOut("test", test, rows, outputs, np.zeros(len(rows), int), units)
    if isinstance(run.trainer, Committee):
        return from_committee(run, run.trainer)
    threads = threads or thread_count(stage.settings.threads)
    # Each fold has its own samples, and the trainer its own copy of those.
    threads = max(1, min(threads, _MOST_BYTES_AT_ONCE // (2 * run.samples.inputs.nbytes)))
    return cross_validated(run, folds or outlook.folds, threads, progress)


def assessment_of(
    run: Run,
    test: Table | None = None,
    folds: int | None = None,
    progress: Progress = unwatched,
    threads: int | None = None,
) -> Assessment:
    """It leaves the run as it is, so it may be of a copy on another thread."""
    held_out = held_out_answers(run, test, folds, progress, threads)
    stage, model, rows = run.stage, run.model, run.samples.training
    record = TrackRecord(checksum(model.voters), None, None, margins_for(model, held_out))
    assessment = Assessment(
        stage.table, stage.settings, run.cycle, held_out.source, record, test, held_out, rows
    )
    names = inputs_of(giveaways_in(stage))
    giveaways = tuple(column.id for column in stage.table.columns if column.name in names)
    assessment = replace(assessment, wild_rows=_wild_rows(run, held_out), giveaways=giveaways)
    return replace(assessment, record=assessment.record_for(model, stage.table))


def _wild_rows(run: Run, held_out: HeldOut) -> int:
    """A test file is scored whole, and of later rows only the last are scored at all."""
    if held_out.source == "test":
        return 0
    first = held_out.rows.min() if held_out.source == "later" else 0
    return len({row for cells in run.stage.wild_cells for row in cells.rows if row >= first})


def spare_threads(run: Run) -> int:
    """For work in the background, which leaves a core to the window."""
    return max(1, min(thread_count(run.stage.settings.threads), core_count() - 1))


def attach(run: Run, assessment: Assessment | None) -> None:
    """The run's models then carry it, for as long as it holds."""
    run.stage = replace(run.stage, assessment=assessment)


def held_out_scores(run: Run) -> SetScores | None:
    """Of the kept answers, if they still hold. A test file has its scores among the rest."""
    assessment, model = run.stage.assessment, run.model
    if assessment and assessment.source != "test" and model.track:
        return assessment.scores_for(model, run.stage.table)
    return None


def _seconds_of(run: Run) -> float:
    settings, weights = run.stage.settings, len(run.model.network.parameters)
    work = weights * (0.08 if settings.numbers == "float32" else 0.16)  # Nanoseconds a row.
    if settings.solves:
        work *= 1 + weights / 4
    elif settings.batch_size:
        work *= 1 + 8 / settings.batch_size
    if settings.has_feedback:
        work *= 2
    return run.cycle * len(run.samples.inputs) * (work + 30) * 1e-9

"""Trying many runs at once, on all cores."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from .arrays import Floats, Integers
from .encoding.split import folds_of, is_one_sequence
from .errors import InputError
from .kernels.threads import core_count
from .limits import check_limit
from .progress import Progress
from .project import SavedRun
from .recipes.switching import suited_to_optimiser
from .scores import scorer_for
from .series import is_series
from .settings import DECLARATIONS, Settings
from .table import Table
from .training.history import Curves
from .training.run import Run
from .training.state import ShapeChanged

MOST_TRIALS = 500


@dataclass(frozen=True, eq=False)
class Trial:
    group: str  # Trials of one group differ only in their seed or their fold.
    settings: Settings
    fold: Integers | None = None  # Rows that are kept out of training and scored.
    fold_number: int = 0


@dataclass(frozen=True, eq=False)
class Outcome:
    trial: Trial
    run: SavedRun
    error: float
    score: float | None
    measure: Literal["accuracy", "r2"]  # Of the score: accuracy if there are classes.
    scored_set: str  # "training", "validation", or "test" for a fold.
    seconds: float


def vary_setting(
    table: Table, settings: Settings, name: str, values: Sequence[Any], seeds: int
) -> list[Trial]:
    """Every value with the same few seeds, beginning at the settings' own."""
    check_limit(len(values) * seeds, MOST_TRIALS, "That", "runs")
    trials = []
    for value in values:
        varied = settings.but(**{name: value})
        if name == "hidden":
            varied = varied.but(half_size=False)
        if name == "optimiser" and value != settings.optimiser:
            varied = varied.but(**suited_to_optimiser(table, value))
        if not varied.applies(name):
            raise InputError(f"{DECLARATIONS[name].label} has no effect with the other settings.")
        group = "All seeds" if name == "seed" else varied.describe([name])
        trials += [
            Trial(group, varied.but(seed=(varied.seed + extra) % 2**32)) for extra in range(seeds)
        ]
    return trials


def cross_validation(table: Table, settings: Settings, count: int) -> list[Trial]:
    """A fold is only scored. Early stopping holds out rows of its own from the rest."""
    check_limit(count, MOST_TRIALS, "That", "runs")
    if is_series(table, settings):
        raise InputError(
            "A series has no folds, since they would learn from later rows than they score. "
            "Its scores already come from many starting times."
        )
    if is_one_sequence(table, settings):
        raise InputError(
            "With feedback, folds are made of whole sequences, and this table is only one."
        )
    folds = folds_of(table, count, settings.split_seed)
    return [Trial("All folds", settings, fold, number) for number, fold in enumerate(folds, 1)]


def run_trials(
    table: Table,
    trials: Sequence[Trial],
    found: Callable[[Outcome], object],
    progress: Progress,
) -> None:
    """`found` hears of each outcome, from any thread. `progress` may raise to cancel."""
    given_up = threading.Event()

    def attempt(trial: Trial) -> None:
        if not given_up.is_set() and (outcome := _try(table, trial, given_up)):
            found(outcome)

    # Threads will do, since the kernels release the GIL.
    with ThreadPoolExecutor(core_count(), "trial") as pool:
        pending = {pool.submit(attempt, trial) for trial in trials}
        try:
            while pending:
                progress(1 - len(pending) / len(trials))
                done, pending = wait(pending, 0.03)
                for future in done:
                    future.result()
        finally:
            given_up.set()


def spread(curves: Sequence[Curves], points: int = 200) -> tuple[Floats, Floats]:
    """Cycles, and the least, median and greatest error at each. An ended run keeps its last."""
    cycles = np.unique(np.linspace(0, max(each.last_cycle for each in curves), points).round())
    errors = [np.interp(cycles, each.cycles, each.error) for each in curves]
    return cycles, np.quantile(errors, (0, 0.5, 1), axis=0)


def by_group(
    outcomes: Sequence[Outcome], trials: Sequence[Trial]
) -> Iterator[tuple[str, list[Outcome]]]:
    for group in dict.fromkeys(trial.group for trial in trials):
        yield group, [outcome for outcome in outcomes if outcome.trial.group == group]


def _try(table: Table, trial: Trial, given_up: threading.Event) -> Outcome | None:
    test = None if trial.fold is None else table.take(trial.fold)
    run = Run.begin(
        table if trial.fold is None else table.delete_rows(trial.fold),
        trial.settings.but(threads=1),
    )
    while not (run.stop and run.is_measured):
        if given_up.is_set():
            return None
        run.advance()
    sets = (
        scorer_for(
            run.stage.table, run.stage.encoder, run.samples, test, run.stage.settings.horizon
        )
        .score(run.model)
        .sets
    )
    name, scores = list(sets.items())[-1]
    return Outcome(
        trial,
        _saved(run, table, trial.settings),
        run.snapshot().error,
        scores.accuracy if scores.classes else scores.r2,
        "accuracy" if scores.classes else "r2",
        name,
        run.seconds,
    )


def _saved(run: Run, table: Table, settings: Settings) -> SavedRun:
    """A fold's rows come back, so that taking up its run never costs the table any."""
    saved = SavedRun.of(run, most=8)
    points = (replace(p, stage=replace(p.stage, settings=settings)) for p in saved.checkpoints)
    saved = replace(saved, checkpoints=tuple(points))  # Trials share the cores, but this need not.
    with suppress(ShapeChanged):
        return saved if saved.stage.table is table else saved.with_table(table)
    return saved

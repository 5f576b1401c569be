"""One run among many, and what came of it."""

import math
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Integers
from ..encoding.row_groups import class_numbers
from ..encoding.split import usable_rows
from ..model import Measure
from ..project import SavedRun
from ..scores import SetScores, scorer_for
from ..scores.measures import is_lopsided
from ..settings import Settings
from ..table import Table
from ..training.history import Curves
from ..training.run import Run
from ..training.state import ShapeChanged
from .tally import Tally


@dataclass(frozen=True, eq=False)
class Trial:
    settings: Settings
    fold: Integers | None = None  # Rows that are kept out of training and scored.
    fold_number: int = 0


@dataclass(frozen=True, eq=False)
class Outcome:
    trial: Trial
    run: SavedRun
    error: float
    tally: Tally
    measure: Measure
    scored_set: str  # "training", "validation", or "test" for a fold.
    seconds: float
    scored_rows: int  # A checksum, to tell whether two scores are of the same rows.

    @property
    def score(self) -> float | None:
        return score if math.isfinite(score := self.tally.score) else None

    @property
    def cycles(self) -> int:
        return self.run.curves.last_cycle

    @property
    def ending(self) -> str:
        return stop.reason if (stop := self.run.stage.stop) else "interrupted"


def try_one(table: Table, trial: Trial, is_given_up: Callable[[], bool]) -> Outcome | None:
    if is_given_up():
        return None
    test = None if trial.fold is None else table.take(trial.fold)
    run = Run.begin(
        table if trial.fold is None else table.delete_rows(trial.fold),
        trial.settings.but(threads=1),
    )
    while not (run.stop and run.is_measured):
        if is_given_up():
            return None
        run.advance()
    stage = run.stage
    scorer = scorer_for(stage.table, stage.encoder, run.samples, test, stage.settings.horizon)
    sets = scorer.score(run.model).sets
    name = next(name for name in ("test", "validation", "training") if name in sets)
    scores = sets[name]
    measure = _measure(table, scores)
    rows = scores.scored_rows if trial.fold is None else trial.fold
    return Outcome(
        trial,
        _saved(run, table, trial.settings),
        run.snapshot().error,
        Tally.of(scores, measure),
        measure,
        name,
        run.seconds,
        zlib.crc32(np.sort(rows).astype(np.int64).tobytes()),
    )


def error_spread(curves: Sequence[Curves], points: int = 200) -> tuple[Floats, Floats]:
    """Cycles, and the least, median and greatest error at each. An ended run keeps its last."""
    cycles = np.unique(np.linspace(0, max(each.last_cycle for each in curves), points).round())
    errors = [np.interp(cycles, each.cycles, each.error) for each in curves]
    return cycles, np.quantile(errors, (0, 0.5, 1), axis=0)


def _measure(table: Table, scores: SetScores) -> Measure:
    """By the whole table, so that every fold has the same."""
    if not scores.classes:
        return "r2"
    classes = class_numbers(table, usable_rows(table))
    return "balanced_accuracy" if is_lopsided(np.bincount(classes)) else "accuracy"


def _saved(run: Run, table: Table, settings: Settings) -> SavedRun:
    """A fold's rows come back, so that taking up its run never costs the table any."""
    saved = SavedRun.of(run, most=8)
    points = (replace(p, stage=replace(p.stage, settings=settings)) for p in saved.checkpoints)
    saved = replace(saved, checkpoints=tuple(points))  # Trials share the cores, but this need not.
    with suppress(ShapeChanged):
        return saved if saved.stage.table is table else saved.with_table(table)
    return saved

"""Cross-validation of a whole run: each fold fits its own encoder, and stops on its own rows."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import CategoryCode, Encoder
from ..encoding.row_groups import (
    classes_to_deal_by,
    first_alike,
    first_that_goes_with,
    firsts_among,
)
from ..encoding.split import FEWEST_TO_SPLIT, can_split, folds_of, is_one_sequence, usable_rows
from ..model import Model, Source
from ..progress import Progress
from ..scores import HeldOut
from ..settings import Settings
from ..table import Table
from ..training.run import Run
from .course import Course

_USUAL_FOLDS = 5
_LATER_SHARE = 0.1  # Of the rows in each fold, where only later rows may be scored.
_MOST_LATER_FOLDS = 4
_FEWEST_REPEATS = 3


class Fold(NamedTuple):
    scored: Integers
    withheld: Integers  # Those, and any later rows.


def cross_validated(run: Run, count: int, threads: int, progress: Progress) -> HeldOut:
    """Fewer than five folds are still fifths, since halves would understate the score."""
    stage, course = run.stage, Course.of(run)
    table, used = stage.table, np.r_[run.samples.training, run.samples.validation]
    source, folds = _folds(table, stage.settings, count)
    folds = [Fold(own, f.withheld) for f in folds if len(own := f.scored[np.isin(f.scored, used)])]
    shares, given_up = [0.0] * len(folds), threading.Event()

    def answer(number: int) -> Floats:
        def watch(share: float) -> None:
            shares[number] = share
            if given_up.is_set():
                raise CancelledError

        watch(0)
        model = course.followed_on(table.delete_rows(folds[number].withheld), watch)
        shares[number] = 1
        return _recoded(model, table, folds[number].scored, stage.encoder)

    outputs = _each(
        answer, len(folds), threads, lambda: progress(sum(shares) / len(folds)), given_up
    )
    rows = np.concatenate([fold.scored for fold in folds])
    numbers = np.repeat(np.arange(len(folds)), [len(fold.scored) for fold in folds])
    order = np.argsort(rows)
    rows = rows[order]
    units = units_of(table, rows, stage.settings)
    return HeldOut(source, table, rows, np.vstack(outputs)[order], numbers[order], units)


def units_of(table: Table, rows: Integers, settings: Settings) -> Integers:
    if is_one_sequence(table, settings) or are_repeats(table, rows):
        return np.arange(len(rows))
    return first_that_goes_with(table, rows)


def are_repeats(table: Table, rows: Integers) -> bool:
    """Whether a few sets of inputs were each measured many times, as in a designed experiment.

    Then new rows have those inputs too, and a row is no copy of another that shares them.
    """
    if table.group or table.sequence or len(rows) < FEWEST_TO_SPLIT or can_split(table, rows):
        return False
    first_of, outcomes = first_that_goes_with(table, rows), first_alike(table.in_use, rows)
    different, varied = len(firsts_among(first_of)), len(np.unique(first_of[outcomes != first_of]))
    return len(rows) >= _FEWEST_REPEATS * different and 2 * varied >= different


def _each(
    work: Callable[[int], Floats],
    count: int,
    threads: int,
    watch: Callable[[], object],
    given_up: threading.Event,
) -> list[Floats]:
    # Threads will do, since the kernels release the GIL.
    with ThreadPoolExecutor(threads, "fold") as pool:
        try:
            futures = [pool.submit(work, number) for number in range(count)]
            while wait(futures, 0.03).not_done:
                watch()
            return [future.result() for future in futures]
        finally:
            given_up.set()


def _folds(table: Table, settings: Settings, count: int) -> tuple[Source, list[Fold]]:
    rows = usable_rows(table)
    units = units_of(table, rows, settings)
    if settings.hold_out == "last" or is_one_sequence(table, settings):
        return "later", _later_folds(rows, units, min(count, _MOST_LATER_FOLDS))
    parts = min(max(count, _USUAL_FOLDS), len(firsts_among(units)))
    if are_repeats(table, rows):
        order = np.random.default_rng(settings.split_seed).permutation(len(rows))
        order = order[np.argsort(classes_to_deal_by(table, rows)[order], kind="stable")]
        folds = [np.sort(rows[order[first::parts]]) for first in range(parts)]
    else:
        folds = folds_of(table, parts, settings.split_seed, is_for_scoring=True)
    return "folds", [Fold(fold, fold) for fold in folds[:count]]


def _later_folds(rows: Integers, units: Integers, count: int) -> list[Fold]:
    """Each learns only from the rows before it. Rows that go together go with their first."""
    sizes = np.bincount(units)
    after = (len(rows) - np.cumsum(sizes))[units] / len(rows)
    back = np.unique(after // _LATER_SHARE, return_inverse=True)[1]
    return [
        Fold(rows[back == number], rows[back <= number])
        for number in reversed(range(min(count, back.max())))
    ]


def _recoded(model: Model, table: Table, rows: Integers, encoder: Encoder) -> Floats:
    """A fold has its own scaling, and may not have met every class."""
    outputs, parts = model.outputs(table, rows), []
    own = model.encoder
    for code, theirs, part in zip(
        encoder.standards, own.standards, own.split_outputs(outputs), strict=True
    ):
        if not isinstance(code, CategoryCode):
            with np.errstate(all="ignore"):
                parts.append(code.scaled(np.asarray(theirs.decode(part), float))[:, None])
        elif isinstance(theirs, CategoryCode) and theirs.classes != code.classes:
            votes = np.c_[theirs.chances(part), np.zeros(len(rows))]
            places = [theirs.places.get(name, -1) for name in code.classes]
            parts.append(votes[:, places][:, code.neuron_classes])
        else:
            parts.append(part)
    return np.hstack(parts)

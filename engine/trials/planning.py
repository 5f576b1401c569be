"""The trials that some settings' values, seeds and folds stand for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..advice import Giveaway, giveaways
from ..arrays import Integers
from ..encoding.row_groups import first_that_goes_with, firsts_among
from ..encoding.split import can_split, folds_of, is_one_sequence, rows_to_learn, usable_rows
from ..errors import InputError
from ..language import tr, tr_as
from ..limits import check_limit
from ..messages import counted, with_commas
from ..progress import Progress, unwatched
from ..project import Project
from ..series import is_series
from ..settings import DECLARATIONS, Declaration, Settings, Whole
from ..table import Table
from .combinations import MOST_TRIALS, Combination, combinations_of
from .trial import Trial

_USUAL_FOLDS, _USUAL_SEEDS = 5, 3
_SEEDS = Declaration(tr("Seeds"), "", Whole(1, MOST_TRIALS), "")
_FOLDS = Declaration(tr("Test folds"), "", Whole(0, MOST_TRIALS), "")
_CHOOSING_THE_ROWS = ("validation", "hold_out", "split_seed")


@dataclass(frozen=True, eq=False)
class Plan:
    table: Table
    combinations: tuple[Combination, ...]
    seeds: int
    test_folds: int
    giveaways: tuple[Giveaway, ...] = ()

    @property
    def trials(self) -> list[Trial]:
        return list(dict.fromkeys(trial for each in self.combinations for trial in each.trials))

    @property
    def summary(self) -> str:
        """Such as "15 runs: 3 combinations, 5 test folds, 1 seed"."""
        parts = [counted(len(self.combinations), "combination"), counted(self.seeds, "seed")]
        parts[1:1] = [counted(self.test_folds, "test fold")] if self.test_folds else []
        return tr(
            "{runs}: {parts}", runs=counted(len(self.trials), "run"), parts=with_commas(parts)
        )


def plan_trials(
    source: Table | Project,
    vary: Mapping[str, Iterable[Any]],
    seeds: int | None = None,
    test_folds: int | None = None,
    fixed: Mapping[str, Any] | None = None,
    progress: Progress = unwatched,
) -> Plan:
    """Every combination of the values, each with the same seeds and on the same folds."""
    table, combinations = source.table if isinstance(source, Project) else source, []
    for combination in combinations_of(source, vary, dict(fixed or {})):
        progress(0)
        combinations.append(combination)
    if not (every := [each.settings for each in combinations if each.settings]):
        raise InputError(combinations[0].problem)
    learned, wild = rows_to_learn(table, every[0])  # A fault of the table is said only once.
    for name in vary:
        if not any(settings.applies(name) for settings in every):
            raise InputError(
                tr(
                    "{setting} has no effect with the other settings.",
                    setting=DECLARATIONS[name].label,
                )
            )
    fold_count: int = _usual_folds(table, every) if test_folds is None else _FOLDS.check(test_folds)
    usual_seeds = 1 if fold_count or "seed" in vary else _USUAL_SEEDS
    seed_count: int = usual_seeds if seeds is None else _SEEDS.check(seeds)
    check_limit(
        len(every) * seed_count * max(fold_count, 1),
        MOST_TRIALS,
        tr_as("what is too large", "That"),
        tr_as("limited", "runs"),
    )
    if fold_count and all(reasons := [_why_no_folds(table, settings) for settings in every]):
        raise InputError(reasons[0])
    folds = folds_of(table, fold_count, every[0].split_seed) if fold_count else []
    if wild and all(settings.skip_wild for settings in every):  # One would swamp every score.
        folds = [rows for fold in folds if len(rows := fold[np.isin(fold, learned)])]
    planned = tuple(_with_trials(table, combinations, seed_count, folds))
    found = [] if all(settings.lags for settings in every) else giveaways(table)
    return Plan(table, planned, seed_count, len(folds), tuple(found))


def _usual_folds(table: Table, every: Sequence[Settings]) -> int:
    """Examples are there to show learning, which seeds suit. Real tables are there to predict."""
    if any(_why_no_folds(table, each) or each.in_force("hold_out") == "last" for each in every):
        return 0
    splits = {tuple(map(settings.in_force, _CHOOSING_THE_ROWS)) for settings in every}
    if table.is_sketch and len(splits) == 1:
        return 0
    if not can_split(table, rows := usable_rows(table)):
        return 0
    return min(_USUAL_FOLDS, len(firsts_among(first_that_goes_with(table, rows))))


def _with_trials(
    table: Table, combinations: list[Combination], seeds: int, folds: list[Integers]
) -> Iterator[Combination]:
    known: dict[tuple[Any, ...], tuple[Trial, ...]] = {}
    for combination in combinations:
        if (settings := combination.settings) is None:
            yield combination
        elif folds and (reason := _why_no_folds(table, settings)):
            yield replace(combination, problem=reason)
        else:
            seeded = (settings.but(seed=(settings.seed + extra) % 2**32) for extra in range(seeds))
            trials = (trial for each in seeded for trial in _on_folds(each, folds))
            in_force = tuple(map(settings.in_force, DECLARATIONS))
            yield replace(combination, trials=known.setdefault(in_force, tuple(trials)))


def _on_folds(settings: Settings, folds: list[Integers]) -> list[Trial]:
    return [Trial(settings, fold, at) for at, fold in enumerate(folds, 1)] or [Trial(settings)]


def _why_no_folds(table: Table, settings: Settings) -> str:
    if is_series(table, settings):
        return tr(
            "A series has no folds, since they would learn from later rows than they score. "
            "Its scores already come from many starting times."
        )
    if is_one_sequence(table, settings):
        return tr("With feedback, folds are made of whole sequences, and this table is only one.")
    return ""

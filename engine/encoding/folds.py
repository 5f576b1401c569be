"""Which fold of a committee each row is in. A row keeps its fold through every edit."""

import numpy as np

from ..arrays import Integers
from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..series import is_series
from ..settings import Settings
from ..table import Table
from .row_groups import first_that_goes_with
from .split import FEWEST_TO_SPLIT, can_split, folds_of


def choose_folds(table: Table, rows: Integers, settings: Settings) -> tuple[Integers, ...]:
    """Each fold's row ids. None for one network."""
    if not settings.is_committee:
        return ()
    if is_series(table, settings) or settings.has_feedback or table.sequence:
        raise InputError(
            tr(
                "A committee cannot learn a series or sequences, whose rows depend on each other. "
                "Choose the Auto recipe."
            )
        )
    if not can_split(table, rows):
        raise InputError(_why_too_few(table))
    folds = folds_of(table, settings.folds, settings.split_seed, is_for_scoring=True)
    return tuple(table.row_ids[fold] for fold in folds)


def fold_numbers(table: Table, rows: Integers, folds: tuple[Integers, ...]) -> Integers:
    """One for each row. New rows are dealt round, and rows that go together follow the oldest."""
    ids, first_of = table.row_ids[rows], first_that_goes_with(table, rows)
    numbers = ids % len(folds)
    for number, fold in enumerate(folds):
        numbers[np.isin(ids, fold)] = number
    oldest, youngest_first = np.empty(len(rows), int), np.argsort(-ids)
    oldest[first_of[youngest_first]] = youngest_first
    numbers = numbers[oldest[first_of]]
    # A fold with all the rows that are left would give its networks nothing to learn.
    return numbers if numbers.min() < numbers.max() else np.full(len(rows), -1)


def _why_too_few(table: Table) -> str:
    if table.group:
        return tr(
            "Each network of a committee goes without some rows, so it takes {count} different "
            "samples, in two or more groups of {name}, and never a complete truth table. Choose "
            "the Auto recipe.",
            count=FEWEST_TO_SPLIT,
            name=quoted(table.group.name),
        )
    return tr(
        "Each network of a committee goes without some rows, so it takes {count} different "
        "samples, and never a complete truth table. Choose the Auto recipe.",
        count=FEWEST_TO_SPLIT,
    )

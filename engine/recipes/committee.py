"""The `committee` recipe. docs/committees.md has the reasons."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..encoding.row_groups import first_alike, firsts_among
from ..settings import Settings
from ..table import Table
from .auto import COMMON
from .sizing import (
    rounded,
    rows_with_standards,
)

_FOLDS, _RAMPS = 4, 8
_MOST_RAMPED_CELLS = 20_000_000  # Each fold has its own copy of them.
_UPDATES = 1_500  # For up to 2,000 rows.

_BASE = COMMON.but(
    recipe="committee",
    hidden=(32, 32),
    rate=0.02,
    fade=True,
    ease_in=0.3,
    relative_penalty=True,
    numbers="float32",
    validation=0.0,
    precision=0.0,
)


def committee_settings(table: Table, overrides: Mapping[str, Any]) -> Settings:
    """`overrides` are the user's own choices, which the rest are chosen to suit."""
    settings = _BASE.but(**{"folds": _folds(table), **overrides})
    rows = max(rows_with_standards(table), 1)
    learned = rows * (1 - 1 / settings.folds if settings.is_committee else 1)
    batch_size = overrides.get("batch_size", 64 if rows < 1_500 else 128)
    batch_size = settings.but(batch_size=batch_size).batch_size
    updates = _UPDATES * max(1, rows / 2_000) ** 0.6
    classes = _most_classes(table)
    # Penalties are relative to an output's mean squared error, which is small among classes.
    strength = 1e-3 * (1_000 / learned) ** 0.65 * (2 * classes or 1)
    numbers = max(1, sum(column.kind == "number" for column in table.in_role("input")))
    ramps = min(_RAMPS, _MOST_RAMPED_CELLS // (rows * numbers))
    return settings.but(
        # Tanh keeps a far-out row from getting a far-out amount.
        activation=("relu",) if classes else ("tanh",),
        batch_size=batch_size,
        cycles=max(5, int(rounded(updates / math.ceil(learned / (batch_size or learned))))),
        input_penalty=rounded(4 * strength),
        l1=rounded(1.5 * strength),
        l2=rounded(6 * strength),
        ramps=ramps if ramps > 1 else 0,  # One would only repeat its number.
    )


def _folds(table: Table) -> int:
    """A group lies in one fold, so there are no more folds than groups."""
    if table.group is None or not len(table):
        return _FOLDS
    groups = len(firsts_among(first_alike([table.group], np.arange(len(table)))))
    return min(max(groups, 2), _FOLDS)


def _most_classes(table: Table) -> int:
    """Of any standard; 0 if one is an amount."""
    most = 2
    for column in table.in_role("standard"):
        is_number = column.kind == "number"
        cells = (column.numbers if is_number else column.codes)[~column.missing]
        if is_number and not np.isin(cells, (0, 1)).all():
            return 0
        most = max(most, len(np.unique(cells)))
    return most

"""An ordinary table whose rows are in the order of their dates."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Integers
from ..language import tr
from ..messages import quoted
from ..settings import Settings
from ..table import Column, Table
from .timeline import is_series

_LEAST_IN_ORDER = 0.98
_FEWEST_CHANGES = 10


def why_split_flatters(table: Table, settings: Settings, held_out: Integers) -> str | None:
    """A sentence, if rows in date order are held out at random."""
    if is_series(table, settings) or table.sequence or table.group or not len(held_out):
        return None
    if settings.hold_out != "random" or settings.in_force("feedback") != "none":
        return None
    for column, _ in _in_order(table):
        return tr(
            "The rows are in the order of {name}, but are held out at random: the network learns "
            "from later rows than it is scored on, which may flatter it.",
            name=quoted(column.name),
        )
    return None


def is_newest_first(table: Table) -> bool:
    return next((falls for _, falls in _in_order(table)), False)


def _in_order(table: Table) -> Iterator[tuple[Column, bool]]:
    """Each date column that rises or falls, and whether it falls."""
    for column in table.columns:
        steps = np.diff(column.known_numbers) if column.kind == "date" else np.empty(0)
        if len(steps := steps[steps != 0]) >= _FEWEST_CHANGES:
            falling = float(np.mean(steps < 0))
            if max(falling, 1 - falling) >= _LEAST_IN_ORDER:
                yield column, falling > 0.5

"""Cells so far from all the others that one of them would spoil a column's scaling."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers, evenly
from ..language import tr
from ..messages import quoted, row_numbers
from ..table import Column, Table
from .row_groups import class_numbers

_FEWEST_ROWS = 10
_ROWS_FOR_A_GLANCE = 2_000
# In widths of the bulk, which is all cells but the few at either end.
# The more cells there are, and the shorter their tails, the less it takes to stand out.
_WILD_AMONG_FEW, _WILD, _WILD_PAST_SHORT_TAILS = 20, 5, 2
_TAME = 0.3  # Of that. Cells in between show a long tail.
_SHORT_TAIL = 4
_HEAVY_TAIL = 10  # A bulk this many times as wide as its middle half is skewed, not spoiled.


class WildCells(NamedTuple):
    column: Column
    rows: Integers
    low: float  # Of the other cells.
    high: float

    def describe(self) -> str:
        column = self.column
        numbers = float(column.numbers[self.rows[0]]), self.low, self.high
        cell, low, high = map(column.notation.spell_rounded, numbers)
        return tr(
            "{name} has {cell} in {row}, far from the other cells' {low} to {high}. Training and "
            "scores leave out {rows}.",
            name=quoted(column.name),
            cell=cell,
            row=row_numbers(self.rows[:1] + 1),
            low=low,
            high=high,
            rows=row_numbers(self.rows + 1),
        )


def wild_cells(table: Table, rows: Integers) -> Iterator[WildCells]:
    """Among these rows, column by column."""
    for column in table.columns:
        if column.role in ("input", "standard") and column.kind == "number":
            wild = _find(column, rows)
            if wild and not _mark_a_class(table, rows, wild.rows):
                yield wild


def _find(column: Column, rows: Integers) -> WildCells | None:
    cells = column.numbers if len(rows) == len(column) else column.numbers[rows]
    glance = np.sort(cells[evenly(len(cells), _ROWS_FOR_A_GLANCE)])
    glance = glance[~np.isnan(glance)]
    if len(glance) < _FEWEST_ROWS:
        return None
    middle = glance[len(glance) * 3 // 4] - glance[len(glance) // 4]
    if not middle or np.fmax.reduce(cells) - np.fmin.reduce(cells) <= _WILD * middle:
        return None
    known = cells[~gaps] if (gaps := np.isnan(cells)).any() else cells
    few = min(max(3, len(known) // 200), max(1, len(known) // 20))
    if _are_all_near(known, few, glance):
        return None
    low, high = np.partition(known, (few, -1 - few))[[few, -1 - few]]
    width = high - low
    if width > _HEAVY_TAIL * middle:
        return None
    with np.errstate(invalid="ignore"):
        distances = np.maximum(low - cells, cells - high) / width
    limits = [_WILD if len(known) >= 20 else _WILD_AMONG_FEW]
    if len(known) >= 100 and width <= _SHORT_TAIL * middle:
        limits.insert(0, _WILD_PAST_SHORT_TAILS)
    for limit in limits:
        is_wild = distances > limit
        if is_wild.any() and not (distances[~is_wild] > _TAME * limit).any():
            tame = cells[~is_wild]
            return WildCells(column, rows[is_wild], float(np.nanmin(tame)), float(np.nanmax(tame)))
    return None


def _are_all_near(known: Floats, few: int, glance: Floats) -> bool:
    """Whether none stands out even from a range that lies within the bulk. It spares sorting."""
    low, high = glance[len(glance) // 50], glance[-1 - len(glance) // 50]
    reach = _WILD_PAST_SHORT_TAILS * (high - low)
    is_within = min(np.count_nonzero(known <= low), np.count_nonzero(known >= high)) > few
    return bool(is_within and low - reach < known.min() and known.max() < high + reach)


def _mark_a_class(table: Table, rows: Integers, wild: Integers) -> bool:
    """Far-out cells may be just what a rare class is known by."""
    classes = class_numbers(table, rows)
    lost = np.bincount(classes[np.isin(rows, wild)], minlength=classes.max() + 1)
    return bool((4 * lost > np.bincount(classes)).any())

"""How closely one column follows from another."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, Integers, Mask
from ..table import Column

_MOST_CODES = 20  # With more values, a number is an amount.
_ROWS_FOR_A_CODE = 4
_SLIPS = 0.03  # Of the mistakes that the commonest class would make.
_LUCK = 20.0  # A match counts if chance would bring it about once in e²⁰ tables.
_MATCH, _PURE, _LEAST_PART, _MINORITY = 0.93, 0.995, 0.5, 0.6
_FEWEST_APART = 10  # Rows that are not of the commonest class.
_NEAR, _FAR, _VALLEY = 4, 40, 2.5
_MOST_PARTS, _MOST_CANDIDATES = 6, 150
_BINS, _DRIFT = 6, 0.1


@dataclass(frozen=True, eq=False)
class Cells:
    """Some rows of a column."""

    column: Column
    values: Floats  # The different numbers or codes, in rising order.
    places: Integers  # Each row's among them. A missing cell has the place after the last.

    @classmethod
    def of(cls, column: Column, rows: Integers) -> Self:
        if column.holds_numbers:
            cells = column.numbers[rows]
        else:
            cells = np.where((codes := column.codes[rows]) > 0, codes, np.nan)
        values, places = np.unique(cells, return_inverse=True)
        return cls(column, values[~np.isnan(values)], places)

    @property
    def count(self) -> int:
        return len(self.values)

    @cached_property
    def numbers(self) -> Floats:
        return np.append(self.values, np.nan)[self.places]

    @cached_property
    def is_missing(self) -> Mask:
        return self.places == self.count

    @property
    def are_classes(self) -> bool:
        return not self.column.holds_numbers or self.count <= 2

    @cached_property
    def drifts(self) -> bool:
        """Whether each row is much like the one before."""
        ranks = self.ranks[~self.is_missing]
        return self.count > 2 and bool(np.mean(np.diff(ranks) ** 2) < _DRIFT * ranks.var())

    @property
    def blank(self) -> int | None:
        """Among amounts, the place of a 0 or a −1 that may stand for none."""
        if self.are_classes or self.count <= _MOST_CODES:
            return None
        place = int(np.bincount(self.places)[: self.count].argmax())
        return place if self.values[place] in (0, -1) else None

    @cached_property
    def ranks(self) -> Floats:
        """From 0 to 1. Equal cells share the middle of their places."""
        counts = np.bincount(self.places)
        return ((np.cumsum(counts) - counts / 2) / len(self.places))[self.places]

    @property
    def bins(self) -> Integers:
        if self.are_classes:
            return np.minimum(self.places, 10 * _BINS)
        return (self.ranks * _BINS).astype(np.int64)

    def is_code_for(self, answer: "Cells") -> bool:
        """Whether its values recur, and a network could tell them apart."""
        most = max(_MOST_CODES, answer.count * answer.are_classes)
        return self.count * _ROWS_FOR_A_CODE <= len(self.places) and (
            self.are_classes or self.count <= most
        )

    def name_of(self, place: int) -> str:
        column, value = self.column, self.values[place]
        return column.notation.spell(value) if column.holds_numbers else column.labels[int(value)]


def unexplained_by_rank(cells: Cells, answer: Cells) -> float:
    """1 − ρ², with Spearman's ρ, over the rows that have both."""
    known = ~cells.is_missing
    if not known.all():
        answer = Cells(answer.column, answer.values, answer.places[known])
    own, other = cells.ranks[known], answer.ranks
    own, other = own - own.mean(), other - other.mean()
    spread = float(own @ own) * float(other @ other)
    return 1 - float(own @ other) ** 2 / spread if spread else 1.0


def names_class(codes: Integers, classes: Integers) -> bool:
    """Whether the code tells the class, but for a few slips. A code met once tells nothing."""
    width = int(classes.max()) + 1
    pairs, counts = np.unique(codes * width + classes, return_counts=True)
    best = np.zeros(codes.max() + 1, np.int64)
    np.maximum.at(best, pairs // width, counts)
    sizes, totals = np.bincount(codes), np.bincount(classes)
    at_stake = len(classes) - totals.max()
    slips = (sizes - best).sum() + (sizes == 1).sum() * at_stake / len(classes)
    return bool(at_stake >= _FEWEST_APART and slips <= _SLIPS * at_stake)


def class_marked(marked: Mask, answer: Cells, may_be_part: bool) -> int | None:
    """The class whose rows these are, or with `may_be_part`, most of whose rows."""
    count, rows = int(marked.sum()), len(marked)
    if not 0 < count < rows:
        return None
    hits = np.bincount(answer.places[marked])
    place = int(hits.argmax())
    both, own = int(hits[place]), int((answer.places == place).sum())
    # Matthews' correlation.
    match = (both * rows - count * own) / math.sqrt(count * own * (rows - count) * (rows - own))
    if match >= _MATCH and min(own, rows - own) >= _FEWEST_APART:
        return place
    is_part = both >= max(_PURE * count, _LEAST_PART * own) and own <= _MINORITY * rows
    return place if may_be_part and is_part and both * math.log(rows / own) > _LUCK else None


def is_cut_from(codes: Integers, numbers: Floats) -> bool:
    """Whether each code has a range of the numbers to itself, which ends where the next begins.

    Kinds that really differ, as species do, either overlap or leave room between them.
    """
    sizes = np.bincount(codes)
    if len(codes) - sizes.max() < _FEWEST_APART:
        return False
    lows, highs = np.full(len(sizes), np.inf), np.full(len(sizes), -np.inf)
    np.minimum.at(lows, codes, numbers)
    np.maximum.at(highs, codes, numbers)
    order = np.argsort(lows)[: np.count_nonzero(sizes)]
    gaps = lows[order[1:]] - highs[order[:-1]]
    if (gaps <= 0).any():
        return False
    values = np.unique(numbers)
    steps, cuts = np.diff(values), np.searchsorted(values, highs[order[:-1]]).tolist()
    return bool(np.mean([not _is_valley(steps, at) for at in cuts]) >= 0.5)


def _is_valley(steps: Floats, at: int) -> bool:
    """Whether values lie much further apart around this step than on either side of it."""
    first, end = max(0, at - _NEAR), at + _NEAR + 1
    sides = [side.mean() for side in (steps[:first][-_FAR:], steps[end:][:_FAR]) if len(side)]
    return bool(steps[first:end].mean() > _VALLEY * max(sides, default=np.median(steps)))


def parts_of_sum(inputs: list[Cells], answer: Cells) -> list[Cells]:
    """The few amounts that, added or taken away, make the answer exactly."""
    full = [c for c in inputs if not (c.are_classes or c.is_missing.any())]
    if answer.are_classes or not 2 <= len(full) <= min(_MOST_CANDIDATES, len(answer.places) // 2):
        return []
    cells = np.column_stack([each.numbers for each in full])
    middled, wanted = cells - cells.mean(axis=0), answer.numbers - answer.numbers.mean()
    spreads = np.abs(middled).max(axis=0)
    signs = np.rint(np.linalg.lstsq(middled / spreads, wanted)[0] / spreads)
    if np.abs(signs).max() != 1 or not 2 <= np.count_nonzero(signs) <= _MOST_PARTS:
        return []
    is_exact = np.abs(cells @ signs - answer.numbers).max() <= 1e-6 * np.abs(wanted).max()
    return [each for each, sign in zip(full, signs, strict=True) if sign and is_exact]


def any_bears_on(inputs: list[Cells], answer: Cells) -> bool:
    """By a χ² test of each, at a level that allows for their number."""
    enough = 2.0 + math.sqrt(2 * math.log(len(inputs) + 1))
    return any(_surprise(cells.bins, answer.bins) > enough for cells in inputs)


def _surprise(first: Integers, second: Integers) -> float:
    """In standard deviations, after Wilson and Hilferty."""
    counts = np.zeros((first.max() + 1, second.max() + 1))
    np.add.at(counts, (first, second), 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if not (freedom := (counts.shape[0] - 1) * (counts.shape[1] - 1)):
        return 0.0
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(first)
    ratio, spread = np.sum((counts - expected) ** 2 / expected) / freedom, 2 / (9 * freedom)
    return float((ratio ** (1 / 3) - 1 + spread) / math.sqrt(spread))

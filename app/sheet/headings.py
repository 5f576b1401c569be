"""The columns that the sheet shows: the table's own, then an output and an error per standard."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from ...engine import Table
from ...engine.language import tr, tr_as
from ...engine.number_text import fixed
from ...engine.table import Column

# Each band's title, and shorter ones for when that does not fit.
BANDS = {
    "ignored": (tr("Ignored"),),
    "time": (tr("Time"),),
    "sequence": (tr("Sequence"),),
    "group": (tr("Group"),),
    "input": (tr("Inputs"),),
    "ahead": (tr("Inputs known ahead"), tr("Known ahead"), tr_as("inputs of a series", "Ahead")),
    "past": (tr("Inputs from the past"), tr("From the past"), tr_as("inputs of a series", "Past")),
    "standard": (tr("Standards (targets)"), tr("Standards"), tr("Standard")),
    "output": (tr("Outputs"),),
    "error": (tr("Error"),),
}
_MOST_DECIMALS = 5
_ROWS_TO_GO_BY = 200


@dataclass(frozen=True, eq=False)
class Heading:
    column: Column
    part: Literal["cell", "output", "error"] = "cell"
    in_series: bool = False

    @property
    def key(self) -> tuple[int, str]:
        return self.column.id, self.part

    @property
    def band(self) -> str:
        if self.in_series and self.column.role == "input":
            return "ahead" if self.column.known_ahead else "past"
        return self.column.role if self.part == "cell" else self.part

    @property
    def is_numeric(self) -> bool:
        return self.column.kind == "number" or self.part == "error"

    @property
    def largest(self) -> float:
        """The size of the first rows' numbers. Classes have none, and their errors reach 1."""
        sizes = np.abs(self.column.numbers[:_ROWS_TO_GO_BY])
        return float(sizes[sizes < 1e12].max(initial=0)) or 1.0

    @cached_property
    def decimals(self) -> int:
        """As many as the first rows need, so that their points line up."""
        numbers = self._in_shown_unit(self.column.numbers[:_ROWS_TO_GO_BY])
        numbers = numbers[np.abs(numbers) < 1e12]
        if self.part != "cell":
            power = math.floor(math.log10(np.abs(numbers).max(initial=0) or 1))
            return min(max(0, 4 - power + (self.part == "error")), 15)
        fitting = (n for n in range(_MOST_DECIMALS) if (numbers.round(n) == numbers).all())
        return next(fitting, _MOST_DECIMALS)

    def shown_text(self, row: int) -> str:
        """A cell of the table's own. Rounding never hides a digit among the first five."""
        column = self.column
        if column.kind == "date":
            return " ".join(column.text(row).split())
        number = float(self._in_shown_unit(column.numbers[row]))
        if number != number:
            return " ".join(column.labels[column.codes[row]].split())
        is_whole = round(number, self.decimals) == number
        if is_whole or (self.decimals == _MOST_DECIMALS and abs(number) >= 0.001):
            return self._written(fixed(number, self.decimals))
        return self._written(f"{number:.6g}".replace("-", "−"))

    def shown_result(self, value: float) -> str:
        """An output or an error, written like its standard."""
        return self._written(fixed(value * 100 if self._is_percent else value, self.decimals))

    def rounded_texts(self, number: float) -> Iterator[str]:
        """Ever shorter forms, for a column that is too narrow."""
        number *= 100 if self._is_percent else 1
        for digits in range(6, 0, -1):
            text = f"{number:.{digits}g}".replace("e+0", "e").replace("e+", "e")
            yield self._written(text.replace("e-0", "e-").replace("-", "−"))

    @property
    def _is_percent(self) -> bool:
        return self.column.kind == "number" and self.column.notation.shows_percent

    def _in_shown_unit(self, numbers: Any) -> Any:
        return np.round(numbers * 100, 10) if self.column.notation.shows_percent else numbers

    def _written(self, text: str) -> str:
        """As the column's own source has it, so that what is typed beside it means the same."""
        return self.column.notation.with_own_mark(text) + "%" * self._is_percent


def headings_of(table: Table, with_results: bool) -> list[Heading]:
    """With results the columns are grouped by role. Without, they keep the file's order."""
    if not with_results:
        return [Heading(column, in_series=table.is_series) for column in table.columns]
    roles = ("ignored", "group", "sequence", "time", "input", "standard")
    own = [column for role in roles for column in table.in_role(role)]
    outputs = [Heading(column, "output") for column in table.in_role("standard")]
    errors = [Heading(column, "error") for column in table.in_role("standard")]
    return [*(Heading(column, in_series=table.is_series) for column in own), *outputs, *errors]

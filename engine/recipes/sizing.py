"""The rules of thumb that the recipes share."""

from collections.abc import Sequence

from ..encoding.split import has_standards
from ..table import Column, Table

FEWEST_TO_STOP_ON = 20  # Fewer validation rows mislead more often than they help.
_MOST_WORK = 2e11  # Rows × weights × cycles: about a minute.


def rows_with_standards(table: Table) -> int:
    return int(has_standards(table).sum()) if table.in_role("standard") else 0


def encoded_width(inputs: Sequence[Column]) -> int:
    """Roughly the neurons that they take."""
    return sum(max(1, len(column.labels) - 1) for column in inputs)


def cycles_to_wait(updates: int, updates_a_cycle: int) -> int:
    return min(max(10, updates // updates_a_cycle), 500)


def affordable_cycles(wanted: float, work_a_cycle: float) -> int:
    return int(rounded(min(wanted, max(10, _MOST_WORK / work_a_cycle))))


def rounded(number: float) -> float:
    """To two digits, as a person would type it."""
    return float(f"{number:.2g}")

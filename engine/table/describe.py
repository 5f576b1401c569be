"""A table in one sentence."""

import numpy as np

from ..messages import counted, listed, quoted
from .column import Column
from .table import Table


def describe_table(table: Table) -> str:
    standards = table.in_role("standard")
    ignored = [column for column in table.in_role("ignored") if column not in table.in_use]
    if len(standards) == 1:
        learned = f"{quoted(standards[0].name)} ({_kind(standards[0])})"
    else:
        learned = listed([column.name for column in standards], most=4) or "nothing"
    inputs = counted(len(table.given), "column")
    if derived := [column.name for column in table.derived if column.role == "input"]:
        inputs += f", deriving {listed(derived, most=3)}"
    left_out = f"; ignoring {listed([c.name for c in ignored], most=3)}" if ignored else ""
    if table.is_series:
        names = [column.name for column in table.in_role("time")]
        by = f" by {listed(names)}" if names else ""
        others = f" and {inputs}" if table.given else ""
        learned = listed([column.name for column in standards], most=4) or "nothing"
        rows = counted(len(table), "row")
        return f"{rows}{by}. Forecasting {learned} from the past{others}{left_out}."
    groups = f" in {counted(len(table.sequences), 'sequence')}" if table.sequence else ""
    if table.group:
        groups += f" in {counted(table.group_count, 'group')} by {quoted(table.group.name)}"
    return f"{counted(len(table), 'row')}{groups}. Learning {learned} from {inputs}{left_out}."


def describe_groups(table: Table) -> list[str]:
    if (column := table.group) is None or not len(table):
        return []
    lines, is_missing = [], column.missing
    if table.group_count:
        sizes = np.bincount(column.sequences.of_row[~is_missing])
        least, most = int(sizes[sizes > 0].min()), int(sizes.max())
        rows = f"{least:,} to " * (least < most) + counted(most, "row")
        lines.append(f"Groups: {table.group_count:,} by {quoted(column.name)}, of {rows} each")
    if alone := int(is_missing.sum()):
        lines.append(f"Rows with no {quoted(column.name)}, each a group by itself: {alone:,}")
    return lines


def _kind(column: Column) -> str:
    if column.kind == "number":
        return "a number"
    count = np.count_nonzero(np.bincount(column.codes, minlength=1)[1:])
    return f"{count:,} {'class' if count == 1 else 'classes'}"

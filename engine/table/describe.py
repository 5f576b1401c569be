"""A table in one sentence."""

import numpy as np

from ..language import tr, tr_as, tr_count
from ..messages import counted, listed, quoted
from .column import Column
from .table import Table


def describe_table(table: Table) -> str:
    size, task = _size(table), _task(table)
    if ignored := [c.name for c in table.in_role("ignored") if c not in table.in_use]:
        return tr(
            "{size}. {task}; ignoring {names}.", size=size, task=task, names=listed(ignored, most=3)
        )
    return tr("{size}. {task}.", size=size, task=task)


def describe_groups(table: Table) -> list[str]:
    if (column := table.group) is None or not len(table):
        return []
    lines, is_missing = [], column.missing
    if table.group_count:
        sizes = np.bincount(column.sequences.of_row[~is_missing])
        least, most = int(sizes[sizes > 0].min()), int(sizes.max())
        rows = counted(most, "row")
        if least < most:
            rows = tr("{least:,} to {most:,} rows", least=least, most=most)
        lines.append(
            tr(
                "Groups: {count:,} by {name}, of {rows} each",
                count=table.group_count,
                name=quoted(column.name),
                rows=rows,
            )
        )
    if alone := int(is_missing.sum()):
        lines.append(
            tr(
                "Rows with no {name}, each a group by itself: {count:,}",
                name=quoted(column.name),
                count=alone,
            )
        )
    return lines


def _size(table: Table) -> str:
    size = counted(len(table), "row")
    if table.is_series:
        names = [column.name for column in table.in_role("time")]
        return tr("{rows} by {time}", rows=size, time=listed(names)) if names else size
    if table.sequence:
        size = tr(
            "{rows} in {sequences}", rows=size, sequences=counted(len(table.sequences), "sequence")
        )
    if table.group:
        groups, name = counted(table.group_count, "group"), quoted(table.group.name)
        size = tr("{rows} in {groups} by {name}", rows=size, groups=groups, name=name)
    return size


def _task(table: Table) -> str:
    standards, inputs = table.in_role("standard"), counted(len(table.given), "column")
    if derived := [column.name for column in table.derived if column.role == "input"]:
        inputs = tr("{columns}, deriving {names}", columns=inputs, names=listed(derived, most=3))
    names = listed([c.name for c in standards], most=4) or tr_as("to be learned", "nothing")
    if not table.is_series:
        names = _with_kind(standards[0]) if len(standards) == 1 else names
        return tr("Learning {standards} from {inputs}", standards=names, inputs=inputs)
    if table.given:
        return tr(
            "Forecasting {standards} from the past and {inputs}", standards=names, inputs=inputs
        )
    return tr("Forecasting {standards} from the past", standards=names)


def _with_kind(column: Column) -> str:
    name = quoted(column.name)
    if column.kind == "number":
        return tr("{name} (a number)", name=name)
    count = int(np.count_nonzero(np.bincount(column.codes, minlength=1)[1:]))
    return tr_count("{name} ({count:,} class)", "{name} ({count:,} classes)", count, name=name)

"""Flags that would suit a table."""

import shlex

from ...engine.advice import Giveaway
from ...engine.messages import quoted
from ...engine.table import Table, likely_group, likely_sequence, likely_time


def time_hint(table: Table) -> list[str]:
    if (time := likely_time(table)) is None:
        return []
    return [f"The rows are in order of time. To forecast, add --time={shlex.quote(time.name)}."]


def sequence_hint(table: Table) -> list[str]:
    if (column := likely_sequence(table)) is None:
        return _group_hint(table)
    return [
        f"The rows come in runs by {quoted(column.name)}. To learn and hold out each run as a "
        f"whole, add --sequence={shlex.quote(column.name)}. If the order within a run "
        f"means nothing, add --group={shlex.quote(column.name)}."
    ]


def giveaway_hints(found: list[Giveaway]) -> list[str]:
    def flags(names: tuple[str, ...]) -> str:
        return " ".join(f"--ignore={shlex.quote(name)}" for name in names)

    return [f"{each.text} {each.condition}, add {flags(each.inputs)}." for each in found]


def _group_hint(table: Table) -> list[str]:
    if (column := likely_group(table)) is None:
        return []
    return [
        f"Several rows share each {quoted(column.name)}. For a score that holds for new ones, "
        f"add --group={shlex.quote(column.name)}."
    ]

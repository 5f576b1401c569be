"""Flags that would suit the order of a table's rows."""

import shlex

from ...engine.messages import quoted
from ...engine.table import Table, likely_sequence, likely_time


def time_hint(table: Table) -> list[str]:
    if (time := likely_time(table)) is None:
        return []
    return [f"The rows are in order of time. To forecast, add --time={shlex.quote(time.name)}."]


def sequence_hint(table: Table) -> list[str]:
    if (column := likely_sequence(table)) is None:
        return []
    return [
        f"The rows come in runs by {quoted(column.name)}. To learn and hold out each run as a "
        f"whole, add --sequence={shlex.quote(column.name)}. If the order within a run "
        f"means nothing, add --group={shlex.quote(column.name)}."
    ]

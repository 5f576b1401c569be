"""Flags that would suit a table."""

import shlex
from collections.abc import Iterable

from ...engine.advice import Giveaway
from ...engine.language import tr
from ...engine.messages import quoted, sentences
from ...engine.table import Table, likely_group, likely_sequence, likely_time


def time_hint(table: Table) -> list[str]:
    if (time := likely_time(table)) is None:
        return []
    return [
        tr(
            "The rows are in order of time. To forecast, add --time={name}.",
            name=shlex.quote(time.name),
        )
    ]


def sequence_hint(table: Table) -> list[str]:
    if (column := likely_sequence(table)) is None:
        return group_hint(table)
    return [
        tr(
            "The rows come in runs by {column}. To learn and hold out each run as a whole, add "
            "--sequence={name}. If the order within a run means nothing, add --group={name}.",
            column=quoted(column.name),
            name=shlex.quote(column.name),
        )
    ]


def giveaway_hints(found: Iterable[Giveaway]) -> list[str]:
    def flags(names: tuple[str, ...]) -> str:
        return " ".join(f"--ignore={shlex.quote(name)}" for name in names)

    return [
        sentences(
            each.text,
            tr("{condition}, add {flags}.", condition=each.condition, flags=flags(each.inputs)),
        )
        for each in found
    ]


def group_hint(table: Table) -> list[str]:
    if (column := likely_group(table)) is None:
        return []
    return [
        tr(
            "Several rows share each {column}. For a score that holds for new ones, "
            "add --group={name}.",
            column=quoted(column.name),
            name=shlex.quote(column.name),
        )
    ]

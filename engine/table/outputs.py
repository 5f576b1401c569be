"""A network's answers beside the columns that they were given for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from .column import Column
from .table import Table


def named_as_outputs(answers: Iterable[Column]) -> list[Column]:
    """For where the standards may stand beside them."""
    return [replace(answer, name=f"{answer.name} output") for answer in answers]


def beside(given: Iterable[Column], answers: Sequence[Column]) -> Table:
    taken, columns = {answer.name for answer in answers}, []
    for column in given:
        columns.append(replace(column, name=name_beside(column.name, taken)))
        taken.add(columns[-1].name)
    return Table.of([*columns, *answers])


def name_beside(name: str, taken: Collection[str]) -> str:
    """A given column makes way for an answer of the same name."""
    while name in taken:
        name += " (given)"
    return name

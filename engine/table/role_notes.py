"""Notes on a guess of roles, which hold only until the guess is overruled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Self

from .column import Column, Role
from .table import Table


class RoleNote(str):
    """A sentence that knows the columns which it speaks of."""

    role: Role
    ids: frozenset[int]
    wording: Callable[[list[str]], str]  # From the columns' names.

    @classmethod
    def of(cls, columns: Sequence[Column], role: Role, wording: Callable[[list[str]], str]) -> Self:
        note = cls(wording([column.name for column in columns]))
        note.role, note.ids, note.wording = role, frozenset(c.id for c in columns), wording
        return note


def notes_true_of(table: Table, notes: Iterable[str]) -> Iterator[str]:
    """Without the columns that have since been given another role."""
    for note in notes:
        if not isinstance(note, RoleNote):
            yield note
        elif columns := [c for c in table.in_role(note.role) if c.id in note.ids]:
            yield RoleNote.of(columns, note.role, note.wording)

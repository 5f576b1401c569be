"""Notes on a guess of roles, which hold only until the guess is overruled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, Self

from ..language import tr_count
from ..messages import listed
from .column import Column, Role
from .table import Table

WhyIgnored = Literal["counter", "empty", "identifier", "dates", "text", "remarks", "names"]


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


def ignoring_note(names: Sequence[str], reason: WhyIgnored) -> str:
    count, shown = len(names), listed(names)
    match reason:
        case "counter":
            return tr_count(
                "Ignored {names}: it numbers the rows.",
                "Ignored {names}: each numbers the rows.",
                count,
                names=shown,
            )
        case "empty":
            return tr_count(
                "Ignored {names}: it is empty.",
                "Ignored {names}: each is empty.",
                count,
                names=shown,
            )
        case "identifier":
            return tr_count(
                "Ignored {names}: it is an identifier.",
                "Ignored {names}: each is an identifier.",
                count,
                names=shown,
            )
        case "dates":
            return tr_count(
                "Ignored {names}: it holds dates or times.",
                "Ignored {names}: each holds dates or times.",
                count,
                names=shown,
            )
        case "text":
            return tr_count(
                "Ignored {names}: it holds text.",
                "Ignored {names}: each holds text.",
                count,
                names=shown,
            )
        case "remarks":
            return tr_count(
                "Ignored {names}: it holds remarks.",
                "Ignored {names}: each holds remarks.",
                count,
                names=shown,
            )
        case "names":
            return tr_count(
                "Ignored {names}: it holds names or other text that seldom repeats.",
                "Ignored {names}: each holds names or other text that seldom repeats.",
                count,
                names=shown,
            )

"""What a step keeps the student from changing."""

from collections.abc import Sequence

from ..language import tr_as
from ..settings import DECLARATIONS
from .lines import Entry, at_line, one_of
from .setting_words import SETTINGS

ACTS = ("training", "weights", "samples")
EVERYTHING = frozenset({*ACTS, *DECLARATIONS})

_LOCKABLE: dict[str, frozenset[str]] = {
    **{act: frozenset({act}) for act in ACTS},
    "settings": frozenset(DECLARATIONS),
    "everything": EVERYTHING,
    "nothing": frozenset(),
    **{word: frozenset({name}) for word, name in SETTINGS.items()},
}


def locked_by(entries: Sequence[Entry]) -> frozenset[str]:
    """`Allow` alone locks all else."""
    named: dict[str, frozenset[str]] = {}
    for entry in entries:
        for line, item in entry.items(",;"):
            with at_line(line):
                names = _LOCKABLE[one_of(item, _LOCKABLE, tr_as("to lock", "control"))]
            named[entry.keyword] = named.get(entry.keyword, frozenset()) | names
    return named.get("lock", EVERYTHING) - named.get("allow", frozenset())

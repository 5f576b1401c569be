"""What a step keeps the student from changing, and which views it shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..language import tr, tr_as
from ..settings import DECLARATIONS
from .lines import Entry, at_line, one_of
from .names import SETTINGS

ACTS = ("training", "weights", "samples")
EVERYTHING = frozenset({*ACTS, *DECLARATIONS})
PANELS = ("network", "table", "plot", "settings")
TABS = ("map", "results", "arithmetic", "ask", "compare", "hidden", "landscape", "memory", "series")
OVERLAYS = ("gradient", "unrolled")

_LOCKABLE: dict[str, frozenset[str]] = {
    **{act: frozenset({act}) for act in ACTS},
    "settings": frozenset(DECLARATIONS),
    "everything": EVERYTHING,
    "nothing": frozenset(),
    **{word: frozenset({name}) for word, name in SETTINGS.items()},
}


@dataclass(frozen=True)
class Views:
    shown: tuple[str, ...]  # Panels, tabs and overlays. The first are the last to make room.
    settings: frozenset[str] = frozenset()  # To be in the form, even while locked.

    @property
    def tabs(self) -> tuple[str, ...]:
        return tuple(name for name in self.shown if name in TABS)


USUAL_VIEWS = Views(("network", *TABS, "settings", "plot", "table"))


def locked_by(entries: Sequence[Entry]) -> frozenset[str]:
    """`Allow` alone locks all else."""
    named: dict[str, frozenset[str]] = {}
    for entry in entries:
        for line, item in entry.items(",;"):
            with at_line(line):
                names = _LOCKABLE[one_of(item, _LOCKABLE, tr_as("to lock", "control"))]
            named[entry.keyword] = named.get(entry.keyword, frozenset()) | names
    return named.get("lock", EVERYTHING) - named.get("allow", frozenset())


def views_of(entries: Sequence[Entry]) -> Views:
    """`hidden` is the tab. The setting is `hidden layers`."""
    views, shown, settings = (*PANELS, *TABS, *OVERLAYS), [], set()
    for line, item in (item for entry in entries for item in entry.items(",;")):
        with at_line(line):
            name = one_of(item, [*views, *SETTINGS], tr("view or setting"))
        shown.append(name if name in views else "settings")
        settings |= set() if name in views else {SETTINGS[name]}
    return Views(tuple(dict.fromkeys(shown)), frozenset(settings))

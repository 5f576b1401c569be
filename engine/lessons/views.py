"""Which views a step shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..language import tr
from .lines import Entry, at_line, one_of
from .setting_words import SETTINGS

PANELS = ("network", "table", "plot", "settings")
TABS = ("map", "results", "arithmetic", "ask", "compare", "hidden", "landscape", "memory", "series")
OVERLAYS = ("gradient", "unrolled")


@dataclass(frozen=True)
class Views:
    shown: tuple[str, ...]  # Panels, tabs and overlays. The first are the last to make room.
    settings: frozenset[str] = frozenset()  # To be in the form, even while locked.

    @property
    def tabs(self) -> tuple[str, ...]:
        return tuple(name for name in self.shown if name in TABS)


USUAL_VIEWS = Views(("network", *TABS, "settings", "plot", "table"))


def views_of(entries: Sequence[Entry]) -> Views:
    """`hidden` is the tab. The setting is `hidden layers`."""
    views, shown, settings = (*PANELS, *TABS, *OVERLAYS), [], set()
    for line, item in (item for entry in entries for item in entry.items(",;")):
        with at_line(line):
            name = one_of(item, [*views, *SETTINGS], tr("view or setting"))
        shown.append(name if name in views else "settings")
        settings |= set() if name in views else {SETTINGS[name]}
    return Views(tuple(dict.fromkeys(shown)), frozenset(settings))

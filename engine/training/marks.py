"""Things that happened at a cycle, for the plot."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from ..language import tr
from ..settings import Settings

MarkKind = Literal["attempt", "settings", "samples", "classes", "inputs", "weights", "layers"]

_TEXTS: dict[MarkKind, str] = {
    "samples": tr("Samples edited"),
    "classes": tr("Classes changed"),
    "inputs": tr("Inputs changed"),
    "weights": tr("Weight edited"),
    "layers": tr("Layers changed"),
}


class Mark(NamedTuple):
    cycle: int
    kind: MarkKind
    settings: Mapping[str, Any] = {}  # Those that changed; for an attempt, its `hidden` sizes.

    @property
    def is_attempt(self) -> bool:
        return self.kind == "attempt"

    @property
    def text(self) -> str:
        if self.kind in _TEXTS:
            return _TEXTS[self.kind]
        settings = Settings().but(**self.settings)
        return settings.text("hidden") if self.is_attempt else settings.describe(self.settings)

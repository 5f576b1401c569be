"""What the form, the flags and the project file know about one setting."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr, tr_as
from ..messages import quoted
from .values import Choice, PerLayer, Values

GROUPS = {
    "recipe": tr("Recipe"),
    "network": tr("Network"),
    "learning": tr("Learning"),
    "stopping": tr_as("settings", "Stopping"),
    "samples": tr("Samples"),
    "classes": tr("Classes"),
    "series": tr_as("settings", "Series"),
}


@dataclass(frozen=True)
class Declaration:
    label: str
    group: str  # A key of GROUPS.
    values: Values
    help: str
    # Whether a change needs a new run, because it alters the network or the encoded samples.
    restarts: bool = False
    # Whether it has any effect beside the other settings. If not, it counts as its default.
    applies: Callable[[Any], bool] = lambda _settings: True
    # Whether it bears on the weights. If not, a change of it leaves the run as it is.
    trains: bool = True

    def check(self, value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):  # As in a grid that is made with numpy.
            value = value.tolist()
        try:
            return self.values.check(value)
        except InputError:
            raise self._refusal(str(value)) from None

    def parse(self, text: str) -> Any:
        try:
            return self.values.check(self.values.parse(text))
        except InputError:
            raise self._refusal(text) from None

    def describe(self, value: Any) -> str:
        """Such as "Feedback GRU"."""
        return f"{self.label} {self.shown(value)}"

    def shown(self, value: Any) -> str:
        """A choice goes by its label, as in the form."""
        values = self.values
        if isinstance(values, Choice):
            return values.labels[value]
        if isinstance(value, bool):
            return tr_as("a setting", "on") if value else tr_as("a setting", "off")
        if isinstance(values, PerLayer) and isinstance(values.each, Choice):
            value = tuple(values.each.labels[each] for each in value)
        return values.format(value)

    def _refusal(self, text: str) -> InputError:
        return InputError(
            tr(
                "{setting} must be {expected}, not {text}.",
                setting=self.label,
                expected=self.values.expected,
                text=quoted(text),
            )
        )


def declare(default: Any, *details: Any, **options: Any) -> Any:
    return field(default=default, metadata={"declaration": Declaration(*details, **options)})

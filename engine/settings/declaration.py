"""What the form, the flags and the project file know about one setting."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError
from ..messages import quoted
from .values import Values


@dataclass(frozen=True)
class Declaration:
    label: str
    group: str
    values: Values
    help: str
    # Whether a change needs a new run, because it alters the network or the encoded samples.
    restarts: bool = False
    # Whether it has any effect beside the other settings. If not, it counts as its default.
    applies: Callable[[Any], bool] = lambda _settings: True

    def check(self, value: Any) -> Any:
        try:
            return self.values.check(value)
        except InputError:
            raise self._refusal(str(value)) from None

    def parse(self, text: str) -> Any:
        try:
            return self.values.check(self.values.parse(text))
        except InputError:
            raise self._refusal(text) from None

    def _refusal(self, text: str) -> InputError:
        return InputError(f"{self.label} must be {self.values.expected}, not {quoted(text)}.")


def declare(default: Any, *details: Any, **options: Any) -> Any:
    return field(default=default, metadata={"declaration": Declaration(*details, **options)})

"""Keeping a result for as long as what it was made from stays the same."""

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Memo:
    """Holds one result. Keys are compared and never hashed, so the same objects match at once."""

    def __init__(self) -> None:
        self._key: tuple[object, ...] | None = None
        self._result: Any = None

    def get(self, key: tuple[object, ...], make: Callable[[], Result]) -> Result:
        if key != self._key:
            self._result, self._key = make(), key
        return self._result

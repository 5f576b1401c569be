"""One piece of advice."""

from dataclasses import dataclass, field
from typing import Any

from ..arrays import Integers


@dataclass(frozen=True, eq=False)
class Advice:
    """The fix starts the run again with these settings changed, or else selects these rows.

    A change of recipe stands for all of that recipe's settings.
    """

    kind: str
    text: str
    fix: str
    changes: dict[str, Any] = field(default_factory=dict)
    rows: Integers | None = None

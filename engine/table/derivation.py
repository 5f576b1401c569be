"""How a column is worked out from others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..formulas import evaluate
from ..grammar import MAX_MAGNITUDE
from ..language import tr

OPERANDS = ("a", "b")


class Operation(NamedTuple):
    formula: str  # Of OPERANDS. The exports render it too.
    pattern: str  # The column's name, from those of its sources.
    undefined: str = ""  # Where it has no value, as a clause about the OPERANDS' names.

    @property
    def source_count(self) -> int:
        return self.pattern.count("{")


OPERATIONS = {
    "square": Operation("a * a", "{0}²"),
    "product": Operation("a * b", "{0} × {1}"),
    "ratio": Operation("a / b", "{0} / {1}", tr("{b} is zero")),
    "log": Operation("log(a)", "log {0}", tr("{a} is zero or less")),
    "sine": Operation("sin(a)", "sin {0}"),
    "cosine": Operation("cos(a)", "cos {0}"),
}


class Derivation(NamedTuple):
    operation: str
    sources: tuple[int, ...]  # Column ids.
    text: str = ""  # Such as "x × y", in the sources' present names.

    def work_out(self, operands: Sequence[Floats]) -> Floats:
        """A gap wherever a source has one, or the result is no number that a cell could hold."""
        with np.errstate(all="ignore"):
            named = dict(zip(OPERANDS, operands, strict=False))
            values = evaluate(OPERATIONS[self.operation].formula, **named)
            return np.where(np.abs(values) <= MAX_MAGNITUDE, values + 0.0, np.nan)

"""What the plots are of: one standard's score on one set of rows, with the user's choices."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QColor

from ....engine.arrays import Integers
from ....engine.number_text import as_in_column, significant
from ....engine.scores import ClassScore, NumberScore
from ....engine.table import Column, Notation, Table
from ...theme import colours


@dataclass(frozen=True, eq=False)
class Scored:
    score: ClassScore | NumberScore
    set_name: str
    table: Table  # The samples, or the test file.
    rows: Integers  # In that table, for each of the score's values.
    notation: Notation
    focus: int = 0  # The class that the curves are for.
    against: Column | None = None  # What residuals are plotted against; None is the row's number.
    is_weighted: bool = False
    is_pooled: bool = False  # Calibration is of each row's answer, whatever its class.

    @property
    def classes(self) -> ClassScore:
        assert isinstance(self.score, ClassScore)
        return self.score

    @property
    def numbers(self) -> NumberScore:
        assert isinstance(self.score, NumberScore)
        return self.score

    @property
    def focus_name(self) -> str:
        return self.classes.classes[self.focus]

    @property
    def ink(self) -> QColor:
        """As in the error plot: one colour for rows that were trained on, and one for the rest."""
        return colours().training if self.set_name == "training" else colours().validation

    @property
    def key(self) -> tuple[object, ...]:
        """All but the weights, so that a slow result for the same key may lag behind training."""
        choices = self.focus, self.against, self.is_pooled
        return self.table, self.set_name, len(self.rows), self.score.name, *choices

    def amount(self, value: float, digits: int = 3) -> str:
        return as_in_column(value, self.notation, partial(significant, digits=digits))


def against_choices(table: Table) -> list[Column]:
    inputs = table.in_role("input")
    return [*([table.time] if table.time and table.time not in inputs else []), *inputs]

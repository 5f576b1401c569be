"""The values that a question may give an input: those within the samples' range."""

import math
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from ..arrays import Floats, evenly
from ..encoding import CategoryCode, Code, DateCode
from ..model import Model
from ..table import DAY, Column, Table
from .plane import Span

_MOST_ROWS = 20_000
_NOTCHES = 1_000
_MOST_BARS, _FEW_STEPS = 32, 12


@dataclass(frozen=True)
class Sweep(Span):
    """A span without margins, which knows how its samples are written and where they lie."""

    step: float = 1.0  # Between two values that are worth telling apart.
    cells: Floats = field(default_factory=lambda: np.empty(0), compare=False)  # Some, in order.

    @classmethod
    def all_of(cls, model: Model, table: Table) -> list[Self]:
        """One for each column that a question gives."""
        some = evenly(len(table), _MOST_ROWS)
        return [cls._of(code, model, table, some) for code in model.encoder.given]

    @classmethod
    def _of(cls, code: Code, model: Model, table: Table, some: slice) -> Self:
        column = table.column(code.column_id)
        sweep = cls(code, column.name, 0, 0, column.notation)
        cells = sweep.positions(table, some)
        cells = np.sort(cells[~np.isnan(cells)])
        if isinstance(code, CategoryCode):
            return replace(sweep, high=len(code.classes) - 1, cells=cells)
        # The range that training met, so that no position on it earns a caution.
        met = model.schema.ranges.get(column.id)
        low, high = (met.low, met.high) if met else (0.0, 0.0)
        cells = cells[(cells >= low) & (cells <= high)]
        step = _step(column, np.append(cells, [low, high]), high - low)
        return replace(sweep, low=low, high=high, step=step, cells=cells)

    @property
    def is_category(self) -> bool:
        return isinstance(self.code, CategoryCode)

    @property
    def has_few_values(self) -> bool:
        """Classes, or a few whole numbers."""
        is_whole = self.step == 1 and not self.notation.dates
        return self.is_category or (is_whole and self.high - self.low <= _FEW_STEPS)

    def is_same(self, other: "Sweep") -> bool:
        """With its samples in the same places too."""
        return self == other and np.array_equal(self.cells, other.cells)

    def snapped(self, positions: Floats) -> Floats:
        """Within the range, and whole where the samples are."""
        if self.notation.dates and "%d" not in self.notation.dates and len(self.cells):
            # Months and times of day have no even step that is sure to be written back.
            middles = (self.cells[1:] + self.cells[:-1]) / 2
            return self.cells[np.searchsorted(middles, positions)]
        return np.clip(in_steps(positions, self.step), self.low, self.high)

    def text_at(self, position: float) -> str:
        return self.text_of(float(self.snapped(np.array([position]))[0]))

    def text_of(self, position: float) -> str:
        """Exactly this position, as its cell would be typed."""
        if isinstance(self.code, CategoryCode):
            return "" if math.isnan(position) else self.code.classes[int(position)]
        return self.notation.spell(position)

    def places(self, count: int, asked: float = math.nan) -> Floats:
        """Where a curve is worked out: at every class, or at about `count` numbers."""
        if self.is_category:
            return np.arange(self.high + 1)
        if self.has_few_values and (steps := round(self.high - self.low)):
            between = max(count // 2 // steps, 1)
            return self.low + np.arange(steps * between + 1) / between
        places = np.linspace(self.low, self.high, count)
        cycles = self.code.cycles if isinstance(self.code, DateCode) else ()
        # A cycle that is too quick for the points would come out as noise, so it is held still.
        for cycle, period in (("weekday", 7 * DAY), ("hour", DAY)):
            is_too_quick = cycle in cycles and self.high - self.low > period * count / 7
            if is_too_quick and not math.isnan(asked):
                places = asked + np.round((places - asked) / period) * period
                return np.unique(places[(places >= self.low) & (places <= self.high)])
        here = [asked] * (self.low <= asked <= self.high)
        return np.unique(np.append(self.snapped(places), here))

    def histogram(self) -> tuple[Floats, Floats]:
        """The edges of some bars, and the share of the samples in each."""
        steps = round((self.high - self.low) / self.step) + 1
        width = self.step * (1 if self.is_category else math.ceil(steps / _MOST_BARS))
        places = ((self.cells - self.low + self.step / 2) // width).astype(int)
        counts = np.bincount(places, minlength=math.ceil(steps * self.step / width))
        edges = self.low - self.step / 2 + np.arange(len(counts) + 1.0) * width
        return edges.astype(np.float64), counts / max(len(self.cells), 1)


def in_steps(numbers: Floats, step: Floats | float) -> Floats:
    """Dividing by 10 gives 0.3, where multiplying by 0.1 would give 0.30000000000000004."""
    counts = np.round(numbers / step)
    return np.where(step < 1, counts / np.maximum(np.round(1 / step), 1), counts * step) + 0.0


def _step(column: Column, cells: Floats, width: float) -> float:
    if column.kind == "date":
        return next((step for step in (DAY, 3600, 60) if not (cells % step).any()), 1)
    if not (cells % 1).any() and np.abs(cells).max() < 1e9:
        return 1.0
    finest = max(width / _NOTCHES, np.abs(cells).max() * 1e-12, 1e-200)
    return 10.0 ** math.floor(math.log10(finest))

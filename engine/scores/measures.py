"""Accuracy, R² and RMSE, each beside its baseline."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Integers

_LOPSIDED = 4


@dataclass(frozen=True, eq=False)
class ClassScore:
    """`actual` and `predicted` are places in `classes`."""

    name: str
    classes: tuple[str, ...]
    actual: Integers
    predicted: Integers

    @property
    def confusion(self) -> Integers:
        """[actual][predicted] counts."""
        count = len(self.classes)
        cells = np.bincount(self.actual * count + self.predicted, minlength=count * count)
        return cells.reshape(count, count)

    @cached_property
    def counts(self) -> Integers:
        """The rows of each class."""
        return np.bincount(self.actual, minlength=len(self.classes))

    @cached_property
    def recalls(self) -> dict[str, float]:
        """For each class that has rows, the share of them that were found."""
        found = np.bincount(self.actual[self.actual == self.predicted], minlength=len(self.classes))
        return {
            self.classes[at]: float(found[at] / self.counts[at])
            for at in np.flatnonzero(self.counts)
        }

    @property
    def balanced_accuracy(self) -> float:
        """With every class counting alike, however rare it is."""
        return sum(self.recalls.values()) / len(self.recalls)

    @property
    def is_lopsided(self) -> bool:
        """Whether plain accuracy could be high with a whole class missed."""
        counts = self.counts[self.counts > 0]
        return bool(counts.max() >= _LOPSIDED * counts.min())


@dataclass(frozen=True, eq=False)
class NumberScore:
    name: str
    actual: Floats
    predicted: Floats
    r2: float  # NaN where the standards do not vary.
    rmse: float

    @classmethod
    def of(cls, name: str, actual: Floats, predicted: Floats) -> "NumberScore":
        with np.errstate(over="ignore", invalid="ignore"):
            square = float(np.mean((actual - predicted) ** 2))
        r2 = 1 - square / float(actual.var()) if np.ptp(actual) > 1e-150 else math.nan
        return cls(name, actual, predicted, r2, math.sqrt(square))


@dataclass(frozen=True, eq=False)
class SetScores:
    """The scores of the training, validation or test rows."""

    rows: Integers
    classes: tuple[ClassScore, ...]
    numbers: tuple[NumberScore, ...]
    accuracy: float | None  # A row is right only when all its classes are.
    commonest_accuracy: float | None  # Of always giving the training rows' commonest answer.
    # Least squares on the training rows, if affordable. For a series, repeating earlier values.
    baselines: tuple[NumberScore, ...]
    forecast_rows: Integers | None = None  # A series' scores have a row once for each forecast.

    @property
    def scored_rows(self) -> Integers:
        """The row of each of the scores' values."""
        return self.rows if self.forecast_rows is None else self.forecast_rows

    @property
    def r2(self) -> float | None:
        return mean_r2(self.numbers)

    @property
    def balanced_accuracy(self) -> float:
        return sum(score.balanced_accuracy for score in self.classes) / len(self.classes)

    def summary(self) -> dict[str, Any]:
        entries: dict[str, Any] = {"rows": len(self.rows)}
        if self.classes:
            entries |= {"accuracy": self.accuracy, "baseline_accuracy": self.commonest_accuracy}
            entries["balanced_accuracy"] = self.balanced_accuracy
            entries["recall"] = {score.name: score.recalls for score in self.classes}
        if self.numbers:
            entries |= {"r2": self.r2, "baseline_r2": mean_r2(self.baselines)}
            entries["rmse"] = {score.name: score.rmse for score in self.numbers}
        return entries


def mean_r2(scores: tuple[NumberScore, ...]) -> float | None:
    values = [score.r2 for score in scores if not math.isnan(score.r2)]
    return sum(values) / len(values) if values else None

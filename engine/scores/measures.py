"""Accuracy, recall, precision, R² and RMSE, beside their baselines."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Integers
from .curves import Ranking

_LOPSIDED = 4
_LEAST_VOTE = 1e-300
_OF_A_RANKING: dict[str, Callable[[Ranking], float]] = {
    "roc_auc": lambda ranking: ranking.roc_auc,
    "average_precision": lambda ranking: ranking.average_precision,
    "brier": lambda ranking: ranking.brier,
    "calibration_error": lambda ranking: ranking.calibration.error,
}


@dataclass(frozen=True, eq=False)
class ClassScore:
    """`actual` and `predicted` are places in `classes`."""

    name: str
    classes: tuple[str, ...]
    actual: Integers
    predicted: Integers
    votes: Floats  # (rows, outputs), from 0 to 1. A lone output is for the second class.
    takes_threshold: bool = False
    threshold: float | None = None
    _rankings: dict[int, Ranking] = field(default_factory=dict, repr=False)

    def chances(self, place: int) -> Floats:
        """Each row's chance of one class, as `predict` gives it."""
        votes = self.votes
        if place >= max(votes.shape[1], 2):  # A class that training never met.
            return np.zeros(len(votes))
        if votes.shape[1] == 1:
            second = np.clip(np.nan_to_num(votes[:, 0]), 0, 1)
            return second if place else 1 - second
        return np.nan_to_num(np.maximum(votes[:, place], _LEAST_VOTE) / self._all_votes)

    def ranking(self, place: int) -> Ranking:
        """One class against the rest, with its curves and calibration."""
        if place not in self._rankings:
            self._rankings[place] = Ranking.of(self.actual == place, self.chances(place))
        return self._rankings[place]

    @property
    def answer_chances(self) -> Floats:
        """Each row's chance of the class that it was answered with."""
        if self.votes.shape[1] == 1:
            return np.where(self.predicted, self.chances(1), self.chances(0))
        return np.nan_to_num(np.maximum(self.votes.max(axis=1), _LEAST_VOTE) / self._all_votes)

    @cached_property
    def confidence(self) -> Ranking:
        """Right answers against wrong ones. Its calibration is that of all the classes at once."""
        return Ranking.of(self.actual == self.predicted, self.answer_chances)

    def at_threshold(self, threshold: float | None) -> Self:
        """The same outputs, answered by another threshold."""
        if not self.takes_threshold or threshold == self.threshold:
            return self
        predicted = (self.votes[:, 0] > (threshold or 0.5)).astype(np.int64)
        return replace(self, predicted=predicted, threshold=threshold)

    @cached_property
    def _all_votes(self) -> Floats:
        return np.maximum(self.votes, _LEAST_VOTE).sum(axis=1)

    @cached_property
    def confusion(self) -> Integers:
        """[actual][predicted] counts."""
        count = len(self.classes)
        cells = np.bincount(self.actual * count + self.predicted, minlength=count * count)
        return cells.reshape(count, count)

    @property
    def named_confusion(self) -> dict[str, dict[str, int]]:
        """By standard and then by output, without the counts of 0."""
        return {
            name: {self.classes[at]: int(line[at]) for at in np.flatnonzero(line)}
            for name, line in zip(self.classes, self.confusion, strict=True)
            if line.any()
        }

    @cached_property
    def counts(self) -> Integers:
        """The rows of each class."""
        return np.bincount(self.actual, minlength=len(self.classes))

    @cached_property
    def recalls(self) -> dict[str, float]:
        """For each class that has rows, the share of them that were found."""
        return self._right_among(self.counts)

    @cached_property
    def precisions(self) -> dict[str, float]:
        """For each class that is ever the answer, the share of those answers that are right."""
        return self._right_among(self.confusion.sum(axis=0))

    @property
    def rarest(self) -> int:
        """Of the classes that have rows and an output, the last of those with the fewest."""
        counts = self.counts[: max(self.votes.shape[1], 2)]
        return min(reversed(np.flatnonzero(counts).tolist()), key=counts.__getitem__, default=0)

    @property
    def balanced_accuracy(self) -> float:
        """With every class counting alike, however rare it is."""
        return sum(self.recalls.values()) / len(self.recalls)

    @property
    def is_lopsided(self) -> bool:
        return is_lopsided(self.counts)

    def by_class(self, measure: Callable[[Ranking], Any]) -> dict[str, Any]:
        """For each class that has rows."""
        places = np.flatnonzero(self.counts).tolist()
        return {self.classes[at]: measure(self.ranking(at)) for at in places}

    def _right_among(self, totals: Integers) -> dict[str, float]:
        right = self.confusion.diagonal()
        return {self.classes[at]: float(right[at] / totals[at]) for at in np.flatnonzero(totals)}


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

    @cached_property
    def residuals(self) -> Floats:
        """Standard − output."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.actual - self.predicted

    @cached_property
    def mean_residual(self) -> float:
        with np.errstate(over="ignore", invalid="ignore"):
            return float(self.residuals.mean())

    @cached_property
    def mae(self) -> float:
        with np.errstate(over="ignore"):
            return float(np.abs(self.residuals).mean())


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

    def at_threshold(self, threshold: float | None) -> Self:
        """The same outputs, with each standard of two classes answered by another threshold."""
        classes = tuple(score.at_threshold(threshold) for score in self.classes)
        if classes == self.classes:
            return self
        right = np.all([score.actual == score.predicted for score in classes], axis=0)
        return replace(self, classes=classes, accuracy=float(right.mean()))

    def summary(self) -> dict[str, Any]:
        entries: dict[str, Any] = {"rows": len(self.rows)}
        if self.classes:
            entries |= {"accuracy": self.accuracy, "baseline_accuracy": self.commonest_accuracy}
            entries["balanced_accuracy"] = self.balanced_accuracy
            entries["recall"] = {score.name: score.recalls for score in self.classes}
            entries["precision"] = {score.name: score.precisions for score in self.classes}
            entries["confusion"] = {score.name: score.named_confusion for score in self.classes}
            for key, measure in _OF_A_RANKING.items():
                entries[key] = {score.name: score.by_class(measure) for score in self.classes}
        if self.numbers:
            entries |= {"r2": self.r2, "baseline_r2": mean_r2(self.baselines)}
            entries["rmse"] = {score.name: score.rmse for score in self.numbers}
            entries["mae"] = {score.name: score.mae for score in self.numbers}
            entries["mean_residual"] = {score.name: score.mean_residual for score in self.numbers}
        return entries


def is_lopsided(counts: Integers) -> bool:
    """Whether, with so many rows of each class, accuracy could be high with a whole one missed."""
    return bool(counts.max() >= _LOPSIDED * counts[counts > 0].min())


def mean_r2(scores: tuple[NumberScore, ...]) -> float | None:
    values = [score.r2 for score in scores if not math.isnan(score.r2)]
    return sum(values) / len(values) if values else None

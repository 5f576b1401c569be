"""Scores as sums, so that folds are scored together. One alone may lack a class or any spread."""

import itertools
import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from ..arrays import Floats
from ..language import tr
from ..model import Measure
from ..scores import SetScores

MEASURE_NAMES = {
    "accuracy": tr("accuracy"),
    "balanced_accuracy": tr("balanced accuracy"),
    "r2": "R²",
}


@dataclass(frozen=True, eq=False)
class Tally:
    # By standard and class: rows, and those that are right.
    classes: dict[tuple[str, str], tuple[int, int]] = field(default_factory=dict)
    # By standard: rows, their mean, their squares about it, and the squared errors.
    amounts: dict[str, tuple[int, float, float, float]] = field(default_factory=dict)

    @classmethod
    def of(cls, scores: SetScores, measure: Measure) -> Self:
        if measure == "r2":
            return cls(amounts={s.name: _squares(s.actual, s.predicted) for s in scores.numbers})
        if measure == "accuracy":
            rows = len(scores.classes[0].actual)
            return cls({("", ""): (rows, round(rows * (scores.accuracy or 0)))})
        return cls(
            {
                (score.name, score.classes[at]): (
                    int(score.counts[at]),
                    int(score.confusion[at, at]),
                )
                for score in scores.classes
                for at in np.flatnonzero(score.counts)
            }
        )

    def __add__(self, other: "Tally") -> "Tally":
        classes, amounts = dict(self.classes), dict(self.amounts)
        for key, (rows, right) in other.classes.items():
            before = classes.get(key, (0, 0))
            classes[key] = (before[0] + rows, before[1] + right)
        for name, (rows, mean, squares, errors) in other.amounts.items():
            count, centre, spread, missed = amounts.get(name, (0, mean, 0, 0))
            gap, share = mean - centre, rows / (count + rows)
            spread += squares + gap * gap * count * share
            amounts[name] = (count + rows, centre + gap * share, spread, missed + errors)
        return Tally(classes, amounts)

    @property
    def score(self) -> float:
        """NaN if no standard varies."""
        recalls = defaultdict(list)
        for (standard, _), (rows, right) in self.classes.items():
            recalls[standard].append(right / rows)
        scores = [statistics.fmean(each) for each in recalls.values()]
        scores += [1 - errors / spread for *_, spread, errors in self.amounts.values() if spread]
        return sum(scores) / len(scores) if scores else math.nan


def scores_without_each(tallies: Sequence[Tally]) -> Floats:
    """The score of all the others, for each in turn."""
    before = list(itertools.accumulate(tallies[:-1], initial=Tally()))
    after = list(itertools.accumulate(tallies[:0:-1], initial=Tally()))[::-1]
    return np.array([(one + other).score for one, other in zip(before, after, strict=True)])


def _squares(actual: Floats, predicted: Floats) -> tuple[int, float, float, float]:
    # Measured from one of them, so that equal standards have no spread at all.
    offsets = actual - actual[0]
    with np.errstate(over="ignore", invalid="ignore"):
        errors = float(np.sum((actual - predicted) ** 2))
    return (
        len(actual),
        float(actual[0] + offsets.mean()),
        float(offsets.var()) * len(actual),
        errors,
    )

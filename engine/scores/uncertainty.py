"""The score to expect, and how far the true one may lie from it. docs/scores.md has the method."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers, Mask
from ..model import Estimate, Expected, Measure, RareClass
from .curves import wilson
from .held_out import HeldOut
from .measures import ClassScore, NumberScore, SetScores

_Z = 1.959964
# Folds learn from each other's rows, so their errors are not quite independent.
_SHARED_ROWS = 1.6
_GAIN, _GAIN_OF_FEW = 1.5, 40.0
_SMALLEST = 1e-300


class _Doubt(NamedTuple):
    """Half the width of a 95% interval, from each of two causes."""

    of_rows: float  # Other rows would have given another score.
    of_luck: float  # The run's own network is not one of the folds'.


def expected_of(held_out: HeldOut, scores: SetScores, trained: list[Integers]) -> Expected | None:
    """None if there is nothing to score, as when no standard varies.

    `trained` has the training rows' classes for each of the scores' classes.
    """
    estimates: dict[Measure, Estimate] = {}
    classes = scores.classes
    amounts = [s for s in scores.numbers if s.name not in {each.name for each in classes}]
    if not (all(math.isfinite(score.rmse) for score in amounts) and held_out.unit_count > 1):
        return None
    # The held-out rows may lack the rare class, which must not pass for finding it.
    whole = [replace(score, actual=own) for score, own in zip(classes, trained, strict=True)]
    is_lopsided = any(score.is_lopsided for score in (*classes, *whole))
    if classes:
        right = np.all([score.actual == score.predicted for score in classes], axis=0)
        estimates["accuracy"] = _mean_share(
            [(right, np.zeros(len(right), int), np.zeros(1, int))], held_out
        )
        by_class = [
            (
                s.actual == s.predicted,
                s.actual,
                np.union1d(s.actual, own if is_lopsided else s.actual),
            )
            for s, own in zip(classes, trained, strict=True)
        ]
        estimates["balanced_accuracy"] = _mean_share(by_class, held_out)
    if varying := [score for score in amounts if not math.isnan(score.r2)]:
        estimates["r2"] = _r2(varying, held_out)
    if not estimates:
        return None
    measure, baseline, rare = "r2", 0.0, None
    if classes and is_lopsided:
        measure, rare = "balanced_accuracy", _rare_class(classes, whole)
        baseline = float(np.mean([1 / np.count_nonzero(score.counts) for score in whole]))
    elif classes:
        measure, baseline = "accuracy", scores.commonest_accuracy or 0.0
    rmse = {score.name: _rmse(score, held_out) for score in amounts}
    rows, folds = len(held_out.rows), held_out.fold_count
    return Expected(measure, estimates, rmse, rows, held_out.source, folds, baseline, rare)


def _mean_share(standards: list[tuple[Mask, Integers, Integers]], held_out: HeldOut) -> Estimate:
    """The mean share right in each class. Wilson's intervals, combined by their two sides.

    For each standard: which rows are right, their classes, and the classes that count.
    """
    pulls, parts = np.zeros(len(held_out.rows)), []
    for right, classes, counted in standards:
        # A class with no row counts as never found, with an interval from none to all.
        sizes = np.maximum(np.bincount(classes, minlength=counted.max() + 1), 1e-6)
        shares = np.bincount(classes, right, len(sizes)) / sizes
        weight = 1 / len(counted) / len(standards)
        pulls += weight * (right - shares[classes]) / sizes[classes]
        parts += [(shares[at], sizes[at], weight) for at in counted]
    shares, sizes, weights = np.array(parts).T
    doubt, alone = _doubt(pulls, held_out), float(pulls @ pulls)
    if alone > _SMALLEST:
        sizes /= max((doubt.of_rows / _Z) ** 2 / alone, 1)
    else:  # With no error to go by, rows that go together count as one.
        sizes *= held_out.unit_count / len(pulls)
    middle, half = wilson(shares, _Z**2 / sizes)
    score = min(float(weights @ shares), 1.0)
    low = score - math.hypot(doubt.of_luck, *weights * (shares - middle + half))
    high = score + _headroom(held_out) * math.hypot(
        doubt.of_luck, *weights * (middle + half - shares)
    )
    return Estimate(score, max(low, 0.0), min(high, 1.0))


def _r2(scores: list[NumberScore], held_out: HeldOut) -> Estimate:
    """By the log of the share unexplained, whose errors are more nearly normal."""
    unexplained = np.array([max(1 - score.r2, _SMALLEST) for score in scores])
    pulls = sum(
        weight * (_shares(s.actual - s.predicted) - _shares(s.actual - s.actual.mean()))
        for weight, s in zip(unexplained / unexplained.sum(), scores, strict=True)
    )
    middle = float(unexplained.mean())
    least, most = _factors(np.asarray(pulls), held_out)
    return Estimate(1 - middle, 1 - middle * most, 1 - middle * least)


def _rmse(score: NumberScore, held_out: HeldOut) -> Estimate:
    least, most = _factors(_shares(score.actual - score.predicted), held_out)
    return Estimate(score.rmse, score.rmse * math.sqrt(least), score.rmse * math.sqrt(most))


def _shares(errors: Floats) -> Floats:
    """Each row's share of the squares, less an even share."""
    squares = (errors / max(np.abs(errors).max(), _SMALLEST)) ** 2
    return (squares - squares.mean()) / max(squares.sum(), _SMALLEST)


def _factors(pulls: Floats, held_out: HeldOut) -> tuple[float, float]:
    half = min(math.hypot(*_doubt(pulls, held_out, has_tails=True)), 20)
    return math.exp(-half * _headroom(held_out)) * (1 - held_out.averaging), math.exp(half)


def _headroom(held_out: HeldOut) -> float:
    """The run learned more rows than any fold did, so the interval reaches further upwards."""
    if held_out.source == "test":
        return 1.0
    gain = _GAIN + _GAIN_OF_FEW / held_out.unit_count
    if held_out.source == "committee":  # It gains by averaging too.
        return 1 + 2 * gain / held_out.fold_count
    return 1 + gain / max(held_out.fold_count, 5)


def _doubt(pulls: Floats, held_out: HeldOut, has_tails: bool = False) -> _Doubt:
    """`pulls` says how far each row moves the score. They add up to zero."""
    freedom, folds = max(held_out.unit_count - 1, 1), held_out.fold_count
    squares = np.bincount(held_out.units, pulls)[np.bincount(held_out.units) > 0] ** 2
    variance = float(squares.sum()) * (freedom + 1) / freedom
    if has_tails and (spread := float(squares.var())) > 0:
        # A few large errors tell the variance only roughly.
        freedom = min(freedom, max(2 * len(squares) * float(squares.mean()) ** 2 / spread, 4))
    if folds == 1:
        return _Doubt(_t(freedom) * math.sqrt(variance), 0.0)
    # Folds that differ by clearly more than their rows explain show the luck of training.
    shares = np.bincount(held_out.folds) / len(pulls)
    between = float(np.sum(np.bincount(held_out.folds, pulls) ** 2 / shares)) / (folds - 1)
    luck = max(between - variance * (1 + math.sqrt(2 / (folds - 1))), 0) * (folds + 1)
    return _Doubt(_t(freedom) * math.sqrt(_SHARED_ROWS * variance), _t(folds - 1) * math.sqrt(luck))


def _t(freedom: float) -> float:
    """Student's 97.5% point, to within 1%."""
    return 12.71 if freedom < 2 else _Z + 2.372 / freedom + 2.82 / freedom**2 + 3.6 / freedom**3


def _rare_class(scores: tuple[ClassScore, ...], whole: list[ClassScore]) -> RareClass:
    score, own = min(zip(scores, whole, strict=True), key=lambda p: p[1].counts[p[1].rarest])
    at = own.rarest
    return RareClass(
        score.classes[at], int(score.confusion[at].sum()), int(score.confusion[at, at])
    )

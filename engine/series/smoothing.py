"""The part of a forecast that needs no network: a season, a level and a trend."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats, Integers

DAMPING = 0.85  # The share of the recent slope that is left a step later.
_DRIFT_SHARE = 0.5  # Of the whole history's slope. Few trends last, so all of it overshoots.
_LEVEL_GAINS = np.array([0.01, 0.03, *np.linspace(0.1, 1, 10)])
_FEWEST_FOR_SMALL_GAINS = 200  # A short series cannot show that its level stands still.
_SLOPE_SHARES = np.array([0, 0.03, 0.1, 0.3])
_SLOPE_DOUBT = 3.0  # The log odds against a slope that changes.
_CYCLE_WEIGHT = 0.85  # Of each season's cycle, beside the next.
_SEASON_DOUBT = 1.4  # Times the noise, which a swing must exceed to be kept at all.
_STEPS_FOR_A_CAUSE = 5
_WILD = 3  # Times the mean change from step to step.
_LONG_SEASON = 24
_MOST_STEPS_FITTED = 1_500


class States(NamedTuple):
    """Each is (steps + 1,): what was known before each step, and after the last."""

    level: Floats
    slope: Floats


@dataclass(frozen=True, eq=False)
class Smoothing:
    """expected = level + drift + DAMPING × slope, with the season taken off.

    A step's surprise then moves the level by `alpha` of itself, and the slope by `beta`.
    """

    season: Floats  # What each step of the cycle adds. A lone 0 if there is none.
    start: float
    drift: float = 0.0
    alpha: float = 0.0
    beta: float = 0.0
    most: float = np.inf  # A lone surprise counts for no more. Two running are a real change.

    @classmethod
    def fit(cls, values: Floats, season: int, trend: str, causes: Floats | None = None) -> Self:
        """`values` has one for each step, NaN in a gap. What `causes` explain is no noise."""
        pattern = seasonal_pattern(values, season)
        plain = values - np.resize(pattern, len(values))
        steps = np.flatnonzero(~np.isnan(plain))
        if trend == "none" or len(steps) < 3:
            return cls(pattern, float(plain[steps].mean()))
        has_slope = trend == "slope"
        drift = _drift(steps, plain[steps]) if has_slope else 0.0
        rest = plain
        if causes is not None and 0 < _STEPS_FOR_A_CAUSE * causes.shape[1] < len(steps):
            changes = np.diff(causes[steps], axis=0), np.diff(plain[steps]) - drift
            rest = plain - causes @ np.linalg.lstsq(*changes, rcond=1e-3)[0]
        alpha, beta = _gains(rest[steps[-_MOST_STEPS_FITTED:][0] :], drift, has_slope)
        most = _WILD * float(np.abs(np.diff(plain[steps])).mean())
        return cls(
            pattern, float(first_level(plain[steps], np.array(alpha))), drift, alpha, beta, most
        )

    def states(self, values: Floats) -> States:
        level, slope, levels, slopes = self.start, 0.0, [self.start], [0.0]
        was_wild = False
        for value in (values - np.resize(self.season, len(values))).tolist():
            slope *= DAMPING
            level += self.drift + slope
            if value == value:  # In a gap the smoothing goes on unsurprised.
                surprise = value - level
                if was_wild := abs(surprise) > self.most and not was_wild:
                    surprise = math.copysign(self.most, surprise)
                slope += self.beta * surprise
                level += self.alpha * surprise
            levels.append(level)
            slopes.append(slope)
        return States(np.array(levels), np.array(slopes))

    def surprises(self, values: Floats) -> Floats:
        """How far each known value lies from what was expected a step before."""
        level, slope = self.states(values)
        expected = (level + self.drift + DAMPING * slope)[:-1] + np.resize(self.season, len(values))
        return (values - expected)[~np.isnan(values)]


def seasonal_pattern(values: Floats, season: int) -> Floats:
    """The mean cycle round a moving average, less what noise alone could have made of it."""
    steps = np.flatnonzero(~np.isnan(values))
    if season < 2 or len(steps) < 2 * season:
        return np.zeros(1)
    sums = np.cumsum(np.r_[0, np.interp(np.arange(len(values)), steps, values[steps])])
    means = (sums[season:] - sums[:-season]) / season
    means = means if season % 2 else (means[1:] + means[:-1]) / 2
    steps = steps[(steps >= season // 2) & (steps < season // 2 + len(means))]
    swings, phases = values[steps] - means[steps - season // 2], steps % season
    if len(steps) <= season:
        return np.zeros(1)
    # A season changes, so recent cycles count for more. A long history is forgotten more slowly.
    fading = max(_CYCLE_WEIGHT, 1 - 2 * season / len(values))
    weights = fading ** ((steps[-1] - steps) / season)
    totals = np.maximum(np.bincount(phases, weights, season), 1e-300)
    pattern = np.bincount(phases, weights * swings, season) / totals
    noise = np.sum((swings - pattern[phases]) ** 2) / (len(steps) - season)
    noise *= np.sum((weights / totals[phases]) ** 2)  # In the power of each harmonic.
    waves = np.fft.rfft(pattern - pattern.mean())
    power = np.abs(waves) ** 2
    # One harmonic's own power says too little. In a long season a few would drown the mean.
    judged = (power + (np.mean if season <= _LONG_SEASON else np.median)(power[1:])) / 2
    doubt = _SEASON_DOUBT * max(1, np.log(season) - 1.5)  # Among many, some stand out by chance.
    kept = np.maximum(1 - doubt * noise / np.maximum(judged, 1e-300), 0)
    return np.fft.irfft(waves * kept, season)


def _drift(steps: Integers, values: Floats) -> float:
    """A share of the slope of a straight line, and all of it only if every step keeps to it."""
    centred, rises = steps - steps.mean(), np.diff(values) / np.diff(steps)
    steady = rises.mean() ** 2
    share = max(_DRIFT_SHARE, steady / (steady + rises.var() + 1e-300))
    return float(share * centred @ (values - values.mean()) / (centred @ centred))


def first_level(values: Floats, alpha: Floats) -> Floats:
    """The level that smoothing backwards would arrive at."""
    weights = (1 - alpha[..., None]) ** np.arange(min(len(values), 100))
    return weights @ values[:100] / weights.sum(axis=-1)


def _gains(values: Floats, drift: float, has_slope: bool) -> tuple[float, float]:
    """The mean of a grid of gains, each weighted by how likely it makes the values."""
    gains = _LEVEL_GAINS[2 * (len(values) < _FEWEST_FOR_SMALL_GAINS) :]
    alpha, share = map(np.ravel, np.meshgrid(gains, _SLOPE_SHARES[: 1 + 3 * has_slope]))
    beta, known = alpha * share, values[~np.isnan(values)]
    level, slope, squares = first_level(known, alpha), np.zeros(len(alpha)), np.zeros(len(alpha))
    for value in values.tolist():
        slope *= DAMPING
        level += drift + slope
        if value == value:
            surprise = value - level
            squares += surprise**2
            level += alpha * surprise
            slope += beta * surprise
    evidence = -len(known) / 2 * np.log(squares + 1e-300) - _SLOPE_DOUBT * (share > 0)
    weights = np.exp(evidence - evidence.max())
    return float(np.average(alpha, weights=weights)), float(np.average(beta, weights=weights))

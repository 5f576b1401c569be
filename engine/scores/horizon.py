"""Scoring a series: forecasts of the whole horizon, from many moments, beside simple repeating."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import SeriesEncoder
from ..language import tr
from ..messages import counted, quoted, sentences
from ..model.stepping import origins_between, replayed
from ..network import Network
from ..table import Table
from .measures import NumberScore, SetScores

# A smaller gain is what luck gives on a random walk: the more, the fewer horizons are judged.
_CLEAR_GAINS, _LUCK_OF_ONE_HORIZON = (0.05, 0.25), 0.35


@dataclass(frozen=True, eq=False)
class HorizonScores:
    """What only a series has. `judged` is the set that says the most."""

    horizon: int
    period: int  # The baseline repeats the value so many steps back.
    judged: str
    least_gain: float
    own: tuple[NumberScore, ...]
    baseline: tuple[NumberScore, ...]
    smoothing: tuple[NumberScore, ...]  # With no network.
    trial: Floats  # (steps, standards): the last held-out horizon, as it would have been forecast.
    averaging: str | None  # A sentence, if the values are means of several rows.

    @property
    def baseline_name(self) -> str:
        return (
            tr("repeating the last value") if self.period == 1 else tr("repeating the last season")
        )

    def beats_baseline(self, place: int) -> bool:
        return self.own[place].rmse < (1 - self.least_gain) * self.baseline[place].rmse

    def verdict(self, place: int) -> str:
        return sentences(self.averaging, self._against_baseline(place))

    def _against_baseline(self, place: int) -> str:
        own, baseline = self.own[place], self.baseline[place]
        forecast = (
            tr("The forecast of {name}", name=quoted(own.name))
            if len(self.own) > 1
            else tr("The forecast")
        )
        where = (
            tr("up to {steps} ahead on the validation rows")
            if self.judged == "validation"
            else tr("up to {steps} ahead on the training rows")
        ).format(steps=counted(self.horizon, "step"))
        words = {"forecast": forecast, "baseline": self.baseline_name, "where": where}
        if self.beats_baseline(place):
            gain = 1 - own.rmse / baseline.rmse
            return tr(
                "{forecast} errs {gain:.0%} less than {baseline}, {where}.", gain=gain, **words
            )
        if own.rmse < baseline.rmse:
            return tr("{forecast} does not clearly beat {baseline}, {where}.", **words)
        return tr("{forecast} does not beat {baseline}, {where}.", **words)

    def summary(self) -> dict[str, object]:
        return {
            "horizon": self.horizon,
            "baseline": "last-value" if self.period == 1 else "last-season",
            "baseline_rmse": {score.name: score.rmse for score in self.baseline},
            "smoothing_rmse": {score.name: score.rmse for score in self.smoothing},
            "beats_baseline": all(map(self.beats_baseline, range(len(self.own)))),
        }


class _Trials(NamedTuple):
    """The forecasts that one set of rows is scored by."""

    rows: Integers
    origins: Integers
    targets: Integers  # (steps, origins)
    is_scored: np.ndarray  # Whether a target has a value, and is of this set.


class HorizonScorer:
    def __init__(self, table: Table, encoder: SeriesEncoder, horizon: int) -> None:
        self._encoder, self._history = encoder, (history := encoder.history(table))
        self._names = [column.name for column in table.in_role("standard")]
        timeline, fitted, length = history.timeline, history.track.fitted, len(history.values)
        self._averaging = timeline.averaging
        self._row_at = np.full(length + horizon, -1)
        self._row_at[timeline.positions[timeline.rows]] = timeline.rows
        training, validation = timeline.divide(encoder.framing.validation)
        season = encoder.framing.season
        self._sets = {"training": self._trials(training, max(season, 1), fitted, horizon)}
        if len(validation):
            self._sets["validation"] = self._trials(validation, fitted, length, horizon)
        self._judged, judged = list(self._sets.items())[-1]
        self._horizon = len(judged.targets)

        def cost(period: int) -> float:
            return sum(np.log(s.rmse + 1e-300) for s in self._repeating(judged, period))

        # Of the two, the one that is harder to beat.
        self._period = min({1, max(season, 1)}, key=cost)
        self._baselines = {n: self._repeating(t, self._period) for n, t in self._sets.items()}
        self._smoothing = self._forecasting(judged, None)

    def score(self, network: Network) -> tuple[dict[str, SetScores], HorizonScores]:
        sets = {
            name: SetScores(
                trials.rows,
                (),
                self._forecasting(trials, network),
                None,
                None,
                self._baselines[name],
                self._row_at[trials.targets[trials.is_scored]],
            )
            for name, trials in self._sets.items()
        }
        judged, history = sets[self._judged], self._history
        fitted = history.track.fitted
        steps = min(self._horizon, len(history.values) - fitted)
        trial = (
            self._replayed(network, np.array([len(history.values) - steps]), steps)[:, 0]
            if steps
            else np.empty((0, len(self._names)))
        )
        luck = _LUCK_OF_ONE_HORIZON * (self._horizon / len(judged.rows)) ** 0.5
        return sets, HorizonScores(
            self._horizon,
            self._period,
            self._judged,
            float(np.clip(luck, *_CLEAR_GAINS)),
            judged.numbers,
            judged.baselines,
            self._smoothing,
            trial,
            self._averaging,
        )

    def _trials(self, rows: Integers, first: int, end: int, horizon: int) -> _Trials:
        first = min(first, end - 1)
        origins = origins_between(first, end)
        targets = origins + np.arange(min(horizon, end - first))[:, None]
        return _Trials(rows, origins, targets, (targets < end) & (self._row_at[targets] >= 0))

    def _replayed(self, network: Network | None, origins: Integers, steps: int) -> Floats:
        values = replayed(self._encoder, network, self._history, origins, steps)
        return self._encoder.in_units(values, self._history.floor)

    def _forecasting(self, trials: _Trials, network: Network | None) -> tuple[NumberScore, ...]:
        return self._scored(trials, self._replayed(network, trials.origins, len(trials.targets)))

    def _repeating(self, trials: _Trials, period: int) -> tuple[NumberScore, ...]:
        values = repeated(self._history.values, trials.origins, len(trials.targets), period)
        return self._scored(trials, values)

    def _scored(self, trials: _Trials, answers: Floats) -> tuple[NumberScore, ...]:
        actual = self._history.values[trials.targets[trials.is_scored]]
        return tuple(map(NumberScore.of, self._names, actual.T, answers[trials.is_scored].T))


def repeated(values: Floats, origins: Integers, steps: int, period: int) -> Floats:
    """(steps, origins, standards): the last `period` values before each origin, over and over."""
    latest = np.maximum.accumulate(np.arange(len(values)) * ~np.isnan(values[:, 0]))
    return values[latest[np.maximum(origins - period + np.arange(steps)[:, None] % period, 0)]]

"""The settings of a series, chosen from its training rows alone."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Floats
from ..errors import InputError
from ..table import Table
from .calendar import Calendar
from .smoothing import Smoothing, seasonal_pattern
from .timeline import timeline_of

_LOG_FAVOUR = 3  # Log odds. In doubt logarithms are safer: they never cross zero.
_LEAST_LIKENESS = 5  # An F ratio, which is about 1 by chance.
_MOST_STEPS_SEEN = 4_000
_USUAL_LAGS = 8
_LONGEST_SEASON_IN_LAGS = 24
_LONGEST_SEASON_SOUGHT = 400
_FEWEST_FOR_A_FIXED_LEVEL = 60
_HEEDED = "validation", "season", "log_series"
# The window asks again whenever Train is pressed.
_CHOSEN: WeakKeyDictionary[Table, dict[str, dict[str, Any]]] = WeakKeyDictionary()


def series_choices(table: Table, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """`overrides` are the user's own choices, which the rest are chosen to suit."""
    own = {name: overrides[name] for name in _HEEDED if name in overrides}
    known, key = _CHOSEN.setdefault(table, {}), repr(own)
    if key not in known:
        known[key] = _choose(table, own)
    return dict(known[key])


def _choose(table: Table, overrides: Mapping[str, Any]) -> dict[str, Any]:
    try:
        timeline = timeline_of(table)
    except InputError:  # The run will say why.
        return {"lags": 1, "hold_out": "last"}
    calendar, count = timeline.calendar, len(timeline.rows)
    horizon = min(calendar.usual_horizon, max(1, count // 4))
    share = float(f"{min(max(0.1, horizon / count), 0.25):.3g}")
    end = timeline.first_held_out(overrides.get("validation", share))
    series = [timeline.values(c)[:end][-_MOST_STEPS_SEEN:] for c in table.in_role("standard")]
    values, can_log = series[0], all(np.nanmin(each) > 0 for each in series)
    season = overrides.get("season", _season(np.log(values) if can_log else values, calendar))
    is_log = can_log and overrides.get("log_series", _swings_grow(values, season))
    lags = season + 1 if 1 < season <= _LONGEST_SEASON_IN_LAGS else _USUAL_LAGS
    lags = max(1, min(lags, len(values) // 4))
    return {
        "lags": lags,
        "season": season,
        "log_series": is_log,
        "trend": _trend(np.log(values) if is_log else values, season, lags),
        "input_lags": min(lags, 2),
        "horizon": horizon,
        "validation": share,
        "hold_out": "last",
    }


def _season(values: Floats, calendar: Calendar) -> int:
    """Of the cycles that the calendar or the values suggest, the one that helps most, or 0."""
    seasons = [each for each in calendar.seasons if 2 * each < len(values)]
    if calendar.unit == "months":  # It costs nothing, since a weak pattern is shrunk to none.
        return max(seasons, default=0)
    seasons = [
        each for each in seasons if each <= _LONGEST_SEASON_IN_LAGS or 3 * each <= len(values)
    ]
    if not calendar.seasons:
        seasons = _echoes(values)
    # A cycle that no calendar keeps in time may drift, and then the lags follow it better.
    by_lags = not calendar.seasons and len(values) >= _FEWEST_FOR_A_FIXED_LEVEL

    def cost(season: int) -> float:
        pattern = seasonal_pattern(values, season)
        if by_lags:
            left = _left_by_lags(_filled(values) - np.resize(pattern, len(values)), _USUAL_LAGS)
        else:
            left = np.mean(Smoothing.fit(values, season, "level").surprises(values) ** 2)
        waves = np.sum(np.abs(np.fft.rfft(pattern)) > 1e-12)
        return len(values) * np.log(left + 1e-12 * np.nanvar(values) + 1e-300) + 5 * waves

    # A slow cycle hardly helps with the very next step, since the level follows it.
    slow = (each for each in seasons if each > _LONGEST_SEASON_IN_LAGS and _repeats(values, each))
    return min([0, *seasons], key=cost) or (next(slow, 0) if calendar.seasons else 0)


def _repeats(values: Floats, season: int) -> bool:
    """Whether the cycles are much more alike than stretches of a random walk are."""
    count = len(values) // season
    cycles = _filled(values)[len(values) - count * season :].reshape(count, season)
    cycles = cycles - cycles.mean(axis=1, keepdims=True)
    cycles = cycles - np.outer(cycles @ (ramp := np.linspace(-1, 1, season)) / (ramp @ ramp), ramp)
    between, within = count * cycles.mean(axis=0).var(), cycles.var(axis=0).mean()
    return bool(count >= 3 and between * (count - 1) > _LEAST_LIKENESS * within * count)


def _filled(values: Floats) -> Floats:
    steps = np.flatnonzero(~np.isnan(values))
    return np.interp(np.arange(len(values)), steps, values[steps])


def _echoes(values: Floats) -> list[int]:
    """The lags at which the values, or their changes, are most like themselves again."""
    steps, filled, found = np.arange(len(values)), _filled(values), set()
    level = filled - np.polyval(np.polyfit(steps, filled, 1), steps)
    for each in (level, np.diff(level)):
        likeness = np.fft.irfft(np.abs(np.fft.rfft(each, 2 * len(each))) ** 2)
        likeness = likeness[: min(len(each) // 3, _LONGEST_SEASON_SOUGHT) + 2]
        middle = likeness[2:-1]
        is_peak = (middle > likeness[1:-2]) & (middle >= likeness[3:])
        peaks = 2 + np.flatnonzero(is_peak & (middle > 0.3 * likeness[0]))
        found |= {*peaks[:1].tolist(), *peaks[np.argsort(-likeness[peaks])[:2]].tolist()}
    return sorted(found)


def _swings_grow(values: Floats, season: int) -> bool:
    """Box and Cox's test, on what the smoothing leaves."""
    logs = np.log(values)
    plain, logged = (Smoothing.fit(v, season, "slope").surprises(v).std() for v in (values, logs))
    return bool(logged * np.exp(np.nanmean(logs)) < plain * np.exp(_LOG_FAVOUR / len(logs)))


def _trend(values: Floats, season: int, lags: int) -> str:
    """A long series that keeps coming back to its mean is best measured from that mean."""
    if len(values) < max(_FEWEST_FOR_A_FIXED_LEVEL, 5 * lags):
        return "slope"
    plain = _filled(values - np.resize(seasonal_pattern(values, season), len(values)))
    smoothed = np.mean(Smoothing.fit(values, season, "slope").surprises(values) ** 2)
    earlier, later = map(np.mean, np.array_split(plain, 2))
    stays = abs(later - earlier) < 0.5 * plain.std()
    return "none" if stays and _left_by_lags(plain, lags) < 0.95 * smoothed else "slope"


def _left_by_lags(values: Floats, lags: int) -> float:
    """The mean square that a linear sum of the earlier values would leave of new ones."""
    windows = sliding_window_view(values - values.mean(), lags + 1)
    weights = np.linalg.lstsq(windows[:, :-1], windows[:, -1])[0]
    left = np.mean((windows[:, -1] - windows[:, :-1] @ weights) ** 2)
    return float(left * (len(windows) + lags) / (len(windows) - lags))

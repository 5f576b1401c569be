"""The settings of a series, chosen from its training rows alone."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Floats
from ..errors import InputError
from ..table import Table
from .calendar import Calendar
from .smoothing import Smoothing, seasonal_pattern
from .timeline import timeline_of

_MOST_STEPS_SEEN = 4_000
_LONGEST_SEASON_IN_LAGS = 24
_LONGEST_SEASON_SOUGHT = 400
_FEWEST_FOR_A_FIXED_LEVEL = 100


def series_choices(table: Table, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """`overrides` are the user's own choices, which the rest are chosen to suit."""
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
    lags = season + 1 if 1 < season <= _LONGEST_SEASON_IN_LAGS else 8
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
    if not calendar.seasons:
        seasons = _echoes(values)

    def cost(season: int) -> float:
        surprises = Smoothing.fit(values, season, "level").surprises(values)
        waves = np.abs(np.fft.rfft(seasonal_pattern(values, season))) > 1e-12
        return len(surprises) * np.log(np.mean(surprises**2) + 1e-300) + 5 * waves.sum()

    return min([0, *seasons], key=cost)


def _echoes(values: Floats) -> list[int]:
    """The lags at which the values, or their changes, are most like themselves again."""
    steps = np.flatnonzero(~np.isnan(values))
    filled, found = np.interp(np.arange(len(values)), steps, values[steps]), set()
    level = filled - np.polyval(np.polyfit(steps, values[steps], 1), np.arange(len(values)))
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
    return bool(logged * np.exp(np.nanmean(logs)) < plain)


def _trend(values: Floats, season: int, lags: int) -> str:
    """A long series that keeps coming back to its mean is best measured from that mean."""
    plain = values - np.resize(seasonal_pattern(values, season), len(values))
    windows = sliding_window_view(plain - np.nanmean(plain), min(lags + 1, len(plain)))
    windows = windows[~np.isnan(windows).any(axis=1)]
    if len(windows) < max(_FEWEST_FOR_A_FIXED_LEVEL, 5 * lags):
        return "slope"
    weights = np.linalg.lstsq(windows[:, :-1], windows[:, -1])[0]
    left = np.mean((windows[:, -1] - windows[:, :-1] @ weights) ** 2)
    smoothed = np.mean(Smoothing.fit(values, season, "slope").surprises(values) ** 2)
    halves = [np.mean(half) for half in np.array_split(windows[:, -1], 2)]
    stays = abs(halves[0] - halves[1]) < 0.5 * windows[:, -1].std()
    return "none" if stays and left < 0.95 * smoothed else "slope"

"""How far a forecast may be out, judged by how far it would have been in the past."""

import numpy as np

from ..arrays import Floats
from ..encoding import SeriesEncoder, SeriesHistory
from ..network import Network
from .margins import normal_point
from .stepping import origins_between, replayed

_MOST_STEPS, _MOST_STEPS_BACK = 36, 1_500
# The past was fitted, and so flatters: the more so, the fewer horizons it holds.
_FLATTERY, _FLATTERY_OF_FEW = 1.05, 1.0


def past_spreads(encoder: SeriesEncoder, network: Network, history: SeriesHistory) -> Floats:
    """(steps ahead, standards): the root mean square of the errors, never narrowing."""
    values, length = history.track.values, len(history.values)
    steps = max(1, min(_MOST_STEPS, length // 3))
    origins = origins_between(max(1, length // 10, length - _MOST_STEPS_BACK), length)
    targets = origins + np.arange(steps)[:, None]
    actual = np.vstack([values, np.full((steps, values.shape[1]), np.nan)])[targets]
    is_known = ~np.isnan(actual)
    with np.errstate(over="ignore", invalid="ignore"):
        squares = (actual - replayed(encoder, network, history, origins, steps)) ** 2
        means = np.where(is_known, squares, 0).sum(axis=1) / np.maximum(is_known.sum(axis=1), 1)
    allowance = _FLATTERY + _FLATTERY_OF_FEW * (np.arange(steps)[:, None] + 3) / length
    return np.maximum.accumulate(np.sqrt(means) * allowance)


def half_widths(spreads: Floats, steps: int, interval: float) -> Floats:
    """(steps, standards). Beyond the spreads, the band goes on widening as it has been."""
    count, half = len(spreads), (len(spreads) + 1) // 2
    with np.errstate(all="ignore"):
        power = np.log(spreads[-1] / spreads[half - 1]) / np.log(count / half)
        power = np.clip(np.nan_to_num(power, nan=0.5), 0, 1)
        further = spreads[-1] * (np.arange(count + 1, steps + 1)[:, None] / count) ** power
    return normal_point(interval) * np.vstack([spreads[:steps], further])

"""A trained network that answers in the user's own terms."""

from .doubts import Doubt
from .forecaster import Ending, Forecast, Parts
from .future_inputs import read_future
from .model import NO_SERIES, UNTRAINED, Member, Model, Origin
from .schema import Range, Schema
from .series_model import SeriesModel
from .unrolling import Lookback, Unrolled

__all__ = [
    "NO_SERIES",
    "UNTRAINED",
    "Doubt",
    "Ending",
    "Forecast",
    "Lookback",
    "Member",
    "Model",
    "Origin",
    "Parts",
    "Range",
    "Schema",
    "SeriesModel",
    "Unrolled",
    "read_future",
]

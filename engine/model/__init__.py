"""A trained network that answers in the user's own terms."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .doubts import Doubt, caution_column
    from .expected import Estimate, Expected, Measure, RareClass, Source, giveaway_warning
    from .forecaster import Ending, Forecast, Parts
    from .future_inputs import read_future
    from .margins import Bounds, Margin
    from .model import NO_SERIES, UNTRAINED, Member, Model, Origin
    from .schema import Range, Schema
    from .series_model import SeriesModel
    from .track_record import TrackRecord, checksum
    from .unrolling import Lookback, SequenceValues
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "NO_SERIES",
    "UNTRAINED",
    "Bounds",
    "Doubt",
    "Ending",
    "Estimate",
    "Expected",
    "Forecast",
    "Lookback",
    "Margin",
    "Measure",
    "Member",
    "Model",
    "Origin",
    "Parts",
    "Range",
    "RareClass",
    "Schema",
    "SequenceValues",
    "SeriesModel",
    "Source",
    "TrackRecord",
    "caution_column",
    "checksum",
    "giveaway_warning",
    "read_future",
]

"""Time series: their step, their season, and the smoothing that a network corrects."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .calendar import Calendar
    from .date_order import is_newest_first, why_split_flatters
    from .describing import describe_series, without_logarithm
    from .smoothing import DAMPING
    from .state import SeriesState
    from .timeline import Timeline, is_series, timeline_of
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "DAMPING",
    "Calendar",
    "SeriesState",
    "Timeline",
    "describe_series",
    "is_newest_first",
    "is_series",
    "timeline_of",
    "why_split_flatters",
    "without_logarithm",
]

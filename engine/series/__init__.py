"""Time series: their step, their season, and the smoothing that a network corrects."""

from .calendar import Calendar
from .date_order import is_newest_first, why_split_flatters
from .describing import describe_series, without_logarithm
from .smoothing import DAMPING
from .state import SeriesState
from .timeline import Timeline, is_series, timeline_of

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

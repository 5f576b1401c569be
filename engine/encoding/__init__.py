"""From a table's cells to a network's numbers, and back."""

from .codes import CategoryCode, Code, DateCode, NumberCode
from .encoder import Encoder, spans
from .fitting import unreachable_standard
from .samples import Samples
from .series_encoder import SeriesEncoder, SeriesHistory
from .split import FEWEST_TO_SPLIT, has_standards
from .split_doubts import why_few_groups, why_none_held_out
from .steps import Steps

__all__ = [
    "FEWEST_TO_SPLIT",
    "CategoryCode",
    "Code",
    "DateCode",
    "Encoder",
    "NumberCode",
    "Samples",
    "SeriesEncoder",
    "SeriesHistory",
    "Steps",
    "has_standards",
    "spans",
    "unreachable_standard",
    "why_few_groups",
    "why_none_held_out",
]

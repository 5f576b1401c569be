"""From a table's cells to a network's numbers, and back."""

from .codes import CategoryCode, Code, NumberCode
from .encoder import Encoder, spans
from .fitting import unreachable_standard
from .samples import Samples
from .split import NothingToLearnError, has_standards, why_none_held_out
from .steps import Steps

__all__ = [
    "CategoryCode",
    "Code",
    "Encoder",
    "NothingToLearnError",
    "NumberCode",
    "Samples",
    "Steps",
    "has_standards",
    "spans",
    "unreachable_standard",
    "why_none_held_out",
]

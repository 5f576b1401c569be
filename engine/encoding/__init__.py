"""From a table's cells to a network's numbers, and back."""

from .codes import CategoryCode, Code, NumberCode
from .encoder import Encoder, spans
from .fitting import unreachable_standard
from .samples import Samples
from .split import NOTHING_TO_LEARN, has_standards, why_none_held_out

__all__ = [
    "NOTHING_TO_LEARN",
    "CategoryCode",
    "Code",
    "Encoder",
    "NumberCode",
    "Samples",
    "has_standards",
    "spans",
    "unreachable_standard",
    "why_none_held_out",
]

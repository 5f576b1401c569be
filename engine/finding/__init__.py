"""Finding inputs that give a wanted answer, near the samples."""

from .asking import request_for
from .finder import find
from .findings import Answer, Findings
from .goal import AIMS, Aim, Goal, Target
from .limits import read_limit
from .request import Request

__all__ = [
    "AIMS",
    "Aim",
    "Answer",
    "Findings",
    "Goal",
    "Request",
    "Target",
    "find",
    "read_limit",
    "request_for",
]

"""How good the outputs are, in the user's own units and class names."""

from .measures import ClassScore, NumberScore, SetScores, mean_r2
from .rows import RowResults, row_results
from .scorer import Scorer, Scores
from .second_file import in_step, unscored_rows
from .shortcomings import shortcomings

__all__ = [
    "ClassScore",
    "NumberScore",
    "RowResults",
    "Scorer",
    "Scores",
    "SetScores",
    "in_step",
    "mean_r2",
    "row_results",
    "shortcomings",
    "unscored_rows",
]

"""Trying many runs at once, and comparing them."""

from .cluster import Cluster
from .combinations import MOST_TRIALS, Combination, parse_values
from .comparison import Comparison
from .listing import copied_comparison, write_comparison
from .planning import Plan, plan_trials
from .result import Result, Standing
from .tally import MEASURE_NAMES
from .trial import Outcome, Trial, error_spread
from .verdict import Verdict, score_text, verdict_on

__all__ = [
    "MEASURE_NAMES",
    "MOST_TRIALS",
    "Cluster",
    "Combination",
    "Comparison",
    "Outcome",
    "Plan",
    "Result",
    "Standing",
    "Trial",
    "Verdict",
    "copied_comparison",
    "error_spread",
    "parse_values",
    "plan_trials",
    "score_text",
    "verdict_on",
    "write_comparison",
]

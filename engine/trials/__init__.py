"""Trying many runs at once, and comparing them."""

from .cluster import Cluster
from .comparison import Comparison, Result, Standing
from .old import by_group, vary_setting
from .planning import (
    MOST_TRIALS,
    USUAL_SEEDS,
    Combination,
    Plan,
    cross_validation,
    parse_values,
    plan_trials,
    usual_folds,
)
from .running import run_trials
from .trial import Outcome, Trial, spread

__all__ = [
    "MOST_TRIALS",
    "USUAL_SEEDS",
    "Cluster",
    "Combination",
    "Comparison",
    "Outcome",
    "Plan",
    "Result",
    "Standing",
    "Trial",
    "by_group",
    "cross_validation",
    "parse_values",
    "plan_trials",
    "run_trials",
    "spread",
    "usual_folds",
    "vary_setting",
]

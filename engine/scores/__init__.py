"""How good the outputs are, in the user's own units and class names."""

from .choosing import NO_TEST_FILE, SeriesScorer, scorer_for
from .curves import Calibration, Curve, Ranking
from .forecast_verdict import full_verdict
from .held_out import HeldOut
from .horizon import HorizonScores, repeated
from .measures import ClassScore, NumberScore, SetScores, mean_r2
from .questions import class_questions
from .remarks import amount_remarks, remarks_on
from .residuals import Spread, Trend
from .rows import RowResults, row_results, series_results
from .scorer import Scorer, Scores
from .second_file import in_step, unscored_rows
from .set_names import SET_NAMES
from .shortcomings import shortcomings

__all__ = [
    "NO_TEST_FILE",
    "SET_NAMES",
    "Calibration",
    "ClassScore",
    "Curve",
    "HeldOut",
    "HorizonScores",
    "NumberScore",
    "Ranking",
    "RowResults",
    "Scorer",
    "Scores",
    "SeriesScorer",
    "SetScores",
    "Spread",
    "Trend",
    "amount_remarks",
    "class_questions",
    "full_verdict",
    "in_step",
    "mean_r2",
    "remarks_on",
    "repeated",
    "row_results",
    "scorer_for",
    "series_results",
    "shortcomings",
    "unscored_rows",
]

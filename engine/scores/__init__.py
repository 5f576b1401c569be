"""How good the outputs are, in the user's own units and class names."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .choosing import scorer_for
    from .curves import Calibration, Curve, Ranking
    from .forecast_verdict import full_verdict
    from .held_out import HeldOut
    from .horizon import HorizonScores, repeated
    from .measures import ClassScore, NumberScore, SetScores, mean_r2
    from .questions import class_questions
    from .remarks import amount_remarks, great_miss, remarks_on
    from .residuals import Spread, Trend
    from .rows import RowResults, row_results, series_results
    from .scorer import Scorer, Scores
    from .second_file import NO_TEST_FILE, in_step, unscored_rows
    from .series_scorer import SeriesScorer
    from .set_names import SET_NAMES
    from .weak_spots import shortcomings
else:
    __getattr__, __dir__ = on_demand(__name__)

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
    "great_miss",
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

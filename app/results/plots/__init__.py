"""The plots of the Results tab. Each draws a `Scored`, and knows nothing of the layout."""

from .calibration import CalibrationPlot
from .class_bars import ClassBars
from .confusion import ConfusionMatrix
from .curves import PrecisionRecallPlot, RocPlot
from .plot import ResultPlot
from .residual_spread import ResidualSpread
from .scatter import ResidualsByInput, ResidualsByOutput, Scatter
from .scored import Scored, against_choices
from .threshold import ThresholdStrip, within_reach

__all__ = [
    "CalibrationPlot",
    "ClassBars",
    "ConfusionMatrix",
    "PrecisionRecallPlot",
    "ResidualSpread",
    "ResidualsByInput",
    "ResidualsByOutput",
    "ResultPlot",
    "RocPlot",
    "Scatter",
    "Scored",
    "ThresholdStrip",
    "against_choices",
    "within_reach",
]

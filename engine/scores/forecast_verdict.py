"""Whether a forecast is worth having, as both the window and `train` say it."""

from ..language import tr
from ..messages import sentences
from ..number_text import alike, as_in_column
from ..table import Notation
from .horizon import HorizonScores

_NO_GAIN, _SMALL_GAIN = 0.01, 0.05


def full_verdict(series: HorizonScores, place: int, notation: Notation) -> str:
    errors = [each[place].rmse for each in (series.own, series.baseline, series.smoothing)]
    write = alike([error * (100 if notation.shows_percent else 1) for error in errors], 3)
    own, baseline, smoothing = (as_in_column(error, notation, write) for error in errors)
    figures = tr(
        "RMSE {own} against {baseline}; smoothing alone {smoothing}.",
        own=own,
        baseline=baseline,
        smoothing=smoothing,
    )
    gain = ""
    if errors[0] >= (1 - _NO_GAIN) * errors[2]:
        gain = tr("The network adds nothing to the smoothing.")
    elif errors[0] >= (1 - _SMALL_GAIN) * errors[2]:
        gain = tr("The network adds little to the smoothing.")
    return sentences(series.verdict(place), figures, gain)

"""The model's answer and curves, as the standards that are shown read them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...engine.arrays import Floats
from ...engine.responses import Response
from ..charts.axes import Axis
from ..charts.plotted_standard import PlottedStandard
from .figures import with_interval, without_interval

_LEAST_SHARE = 0.12  # Of the standard's range, so that a flat curve looks flat.
_MOST_BEYOND = 0.3


@dataclass(frozen=True, eq=False)
class Reading:
    """One standard along one curve."""

    standard: PlottedStandard
    positions: Floats
    answers: Floats  # (positions, 1), or (positions, classes).
    band: Floats | None  # (positions, 2)

    @classmethod
    def of(cls, standard: PlottedStandard, curve: Response) -> "Reading":
        band = curve.bands.get(standard.codes[0].column_id)
        return cls(standard, curve.positions, standard.answers(curve.outputs), band)

    def figure(self, at: int = 0) -> str:
        standard, answer = self.standard, self.answers[at]
        if standard.classes:
            return standard.classes[standard.chosen(answer)]
        if standard.threshold:
            return str(standard.chosen(answer))
        if self.band is None:
            width = standard.high - standard.low
            return without_interval(float(answer[0]), width, standard.notation)
        low, high = self.band[at].tolist()
        return with_interval(float(answer[0]), low, high, standard.notation)

    def likeliest(self, most: int) -> list[int]:
        """Of the classes at its first position, in their own order."""
        return sorted(np.argsort(-self.answers[0], kind="stable")[:most].tolist())


def axis_for(answer: Reading, curves: Sequence[Reading], before: Axis | None) -> Axis:
    """One for all the curves, so that their slopes compare. It holds still while it can."""
    standard = answer.standard
    if standard.classes:
        return Axis(standard.name, -0.1, 1.1)
    width = standard.high - standard.low

    def heights(each: Reading) -> Floats:
        return (each.answers if each.band is None else each.band).ravel()

    ends = standard.low - _MOST_BEYOND * width, standard.high + _MOST_BEYOND * width
    shown = np.concatenate([heights(answer), *(np.clip(heights(each), *ends) for each in curves)])
    if standard.is_flag:
        shown = np.append(shown, [0, 1])
    shown = np.clip(np.nan_to_num(shown), -1e150, 1e150)
    low, high = float(shown.min()), float(shown.max())
    span = max(high - low, _LEAST_SHARE * width, 1e-9 * abs(high))
    if (
        before
        and before.low <= low
        and high <= before.high
        and before.high - before.low < 1.7 * span
    ):
        return before
    middle = (low + high) / 2
    return Axis(standard.name, middle - 0.6 * span, middle + 0.6 * span, (), standard.notation)

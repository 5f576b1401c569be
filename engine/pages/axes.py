"""An axis: its range, its ticks and their words."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..date_ticks import date_ticks
from ..number_text import round_up, with_minus

_LARGEST = 1e150
_SHORTENINGS = ((1e9, "bn"), (1e6, "m"), (1e3, "k"))


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    title: str = ""
    is_share: bool = False  # Written as a percentage.
    is_date: bool = False
    is_log: bool = False
    is_whole: bool = False

    @classmethod
    def over(cls, *values: ArrayLike, margin: float = 0.04, **options: Any) -> Self:
        """Wide enough for all that are finite."""
        known = np.concatenate([np.ravel(each) for each in values]).astype(float)
        known = known[np.abs(known) < _LARGEST]
        if options.get("is_log"):
            known = known[known > 0]
            low, high = (known.min(), known.max()) if len(known) else (1, 1)
            return cls(float(low) / 1.15, float(high) * 1.15, **options)
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        if high - low <= 1e-12 * abs(high) + 1 / _LARGEST:
            return cls(
                low - (room := abs(high) / 10 + (abs(high) < 1e-100)), high + room, **options
            )
        return cls(low - margin * (high - low), high + margin * (high - low), **options)

    def shares(self, values: ArrayLike) -> Floats:
        """From 0 at its low end to 1 at its high end."""
        scale = np.log if self.is_log else np.asarray
        with np.errstate(all="ignore"):
            low, high = scale(self.low), scale(self.high)
            return (scale(np.asarray(values, float)) - low) / (high - low)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        if self.is_date:
            return date_ticks(self.low, self.high, most)
        if self.is_log and self.high > 10 * self.low:
            return [(value, f"{value:g}") for value in self._powers(most)]
        least = max((self.high - self.low) / most, self.is_whole)
        step = round_up(0.999 * least)
        counts = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        if len(counts) < 2 < most and step > self.is_whole:  # One tick gives no scale.
            return self.ticks(most + 1)
        write = self._writer(step)
        return [(count * step, with_minus(write(count * step))) for count in counts]

    def _powers(self, most: int) -> list[float]:
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        leads = (1, 2, 5) if len(powers) <= 3 else (1,)
        values = [lead * 10.0**power for power in powers for lead in leads]
        values = [value for value in values if self.low <= value <= self.high]
        return values[:: len(values) // (most + 2) + 1]

    def _writer(self, step: float) -> Callable[[float], str]:
        if self.is_share:
            return lambda value: f"{100 * value:z.10g}%"
        for unit, letters in _SHORTENINGS:
            if 10 * unit <= max(-self.low, self.high) < 1e4 * unit and step >= unit / 2:
                return lambda value: f"{value / unit:z,g}{letters * bool(value)}"
        if step >= 1e9 or step < 1e-5:
            return lambda value: f"{value:z.10g}" if abs(value) < 1 else f"{value:z.4g}"
        comma = "," * (max(-self.low, self.high) >= 10_000)  # A year has none.
        return lambda value: f"{value:z{comma}.10g}"

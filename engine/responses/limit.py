"""What a search for inputs may do with one of them."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Integers
from ..encoding import CategoryCode
from ..errors import InputError
from ..language import tr
from ..messages import quoted
from .sweeps import Sweep, in_steps

_LEAST_SHARE_MISSING = 0.02  # Rarer gaps are slips in the data, and no choice that one could make.


@dataclass(frozen=True)
class Limit:
    """By default, any value within the samples' range."""

    is_locked: bool = False  # At the question's value.
    low: float = -math.inf
    high: float = math.inf
    classes: frozenset[str] | None = None

    def suits(self, sweep: Sweep) -> bool:
        """Whether it still leaves a value, now that the samples may have changed."""
        if self.classes is not None:
            return isinstance(sweep.code, CategoryCode) and bool(
                self.classes & {*sweep.code.classes}
            )
        if sweep.is_category:
            return self in (Limit(), LOCKED)
        low, high = self._overlap(sweep)
        return low <= high

    def ends(self, sweep: Sweep) -> tuple[float, float]:
        """The least and the greatest number that both it and the samples allow."""
        low, high = self._overlap(sweep)
        if low > high:
            least, most = map(sweep.notation.spell_rounded, (sweep.low, sweep.high))
            raise InputError(
                tr(
                    "Those bounds leave {name} no value like its samples', "
                    "which run from {low} to {high}.",
                    name=quoted(sweep.name),
                    low=least,
                    high=most,
                )
            )
        return low, high

    def places(self, sweep: Sweep, asked: float) -> Integers:
        """The classes that it allows."""
        code = sweep.code
        assert isinstance(code, CategoryCode)
        if self.classes is not None:
            places = [at for at, name in enumerate(code.classes) if name in self.classes]
        else:
            pairs = enumerate(zip(code.classes, code.shares, strict=True))
            places = [
                at
                for at, (name, share) in pairs
                if name or share >= _LEAST_SHARE_MISSING or at == asked
            ]
        if not places:
            raise InputError(tr("Allow at least one class of {name}.", name=quoted(sweep.name)))
        return np.array(places)

    def _overlap(self, sweep: Sweep) -> tuple[float, float]:
        low, high = max(self.low, sweep.low), min(self.high, sweep.high)
        if sweep.step >= 1:
            near_low, near_high = in_steps(np.array([low, high]), sweep.step).tolist()
            low = near_low + sweep.step * (near_low < low) if low > sweep.low else low
            high = near_high - sweep.step * (near_high > high) if high < sweep.high else high
        return low, high


LOCKED = Limit(is_locked=True)

"""What came of one combination's trials."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from ..arrays import Floats
from .combinations import Combination
from .tally import Tally, scores_without_each
from .trial import Outcome

# "close" is behind the best by no more than noise. "unranked" has nothing fair to be held against.
Standing = Literal["best", "close", "behind", "unranked", "unfinished", "failed"]


@dataclass(frozen=True, eq=False)
class Result:
    combination: Combination
    outcomes: tuple[Outcome, ...]  # In the order of its trials.
    problem: str
    standing: Standing
    score: float | None  # Of all the scored rows together, once every trial is done.
    parts: tuple[Tally, ...]  # One for each fold, or else for each seed.
    without_each: Floats  # The score with each part left out.

    @classmethod
    def of(cls, combination: Combination, done: tuple[Outcome, ...], problem: str) -> Self:
        if problem or len(done) < len(combination.trials):
            standing = "failed" if problem else "unfinished"
            return cls(combination, done, problem, standing, None, (), np.empty(0))
        count = done[-1].trial.fold_number or len(done)
        parts = tuple(sum((o.tally for o in done[at::count]), Tally()) for at in range(count))
        score = sum(parts, Tally()).score
        known = score if math.isfinite(score) else None
        return cls(combination, done, "", "unranked", known, parts, scores_without_each(parts))

    @property
    def scores(self) -> list[float]:
        """Of its runs, each alone."""
        return [outcome.score for outcome in self.outcomes if outcome.score is not None]

    @property
    def shares(self) -> Floats:
        """What each part adds to the score: the jackknife's pseudo-values."""
        return len(self.parts) * (self.score or 0) - (len(self.parts) - 1) * self.without_each

    @property
    def typical(self) -> Outcome | None:
        """The run with the median score, and of equal ones the median length."""
        order = sorted(
            self.outcomes, key=lambda o: (-math.inf if o.score is None else o.score, -o.cycles)
        )
        return order[(len(order) - 1) // 2] if order else None

    @property
    def cycles(self) -> int | None:
        return statistics.median_low(o.cycles for o in self.outcomes) if self.outcomes else None

    @property
    def error(self) -> float | None:
        errors = [o.error if math.isfinite(o.error) else math.inf for o in self.outcomes]
        return statistics.median(errors) if errors else None

    @property
    def seconds(self) -> float | None:
        return statistics.median(o.seconds for o in self.outcomes) if self.outcomes else None

    @property
    def ending(self) -> str:
        """The commonest, unless any run diverged."""
        endings = Counter(outcome.ending for outcome in self.outcomes)
        commonest = max(endings, key=endings.__getitem__, default="")
        return "diverged" if "diverged" in endings else commonest

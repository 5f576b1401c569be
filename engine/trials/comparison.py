"""Which combination did best, and whether its lead is more than noise."""

import math
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..progress import Progress, unwatched
from .noise import is_beyond_noise
from .planning import Combination, Plan
from .running import run_trials
from .trial import Outcome, Trial

# "close" is behind the best by no more than noise. "unranked" has nothing fair to be held against.
Standing = Literal["best", "close", "behind", "unranked", "unfinished", "failed"]


@dataclass(frozen=True, eq=False)
class Result:
    """Of one combination."""

    combination: Combination
    outcomes: tuple[Outcome, ...]  # In the order of its trials.
    problem: str
    standing: Standing

    @property
    def scores(self) -> list[float]:
        """A run whose score is not a number has none."""
        scores = (outcome.score for outcome in self.outcomes)
        return [score for score in scores if score is not None and math.isfinite(score)]

    @property
    def score(self) -> float | None:
        scores = self.scores
        return statistics.fmean(scores) if scores and len(scores) == len(self.outcomes) else None

    @property
    def cycles(self) -> int | None:
        return statistics.median_low(o.cycles for o in self.outcomes) if self.outcomes else None

    @property
    def error(self) -> float | None:
        errors = [o.error if math.isfinite(o.error) else math.inf for o in self.outcomes]
        return statistics.median(errors) if errors else None

    @property
    def ending(self) -> str:
        """The commonest, unless any run diverged."""
        endings = Counter(outcome.ending for outcome in self.outcomes)
        return (
            "diverged"
            if "diverged" in endings
            else max(endings, key=endings.__getitem__, default="")
        )


class Comparison:
    """A plan and what has come of it so far. Another thread may read it while it runs."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.outcomes: dict[Trial, Outcome] = {}
        self.problems: dict[Trial, str] = {}

    def run(self, executor: Executor | None = None, progress: Progress = unwatched) -> None:
        """Runs the trials that are still to do. If it is cancelled, those that are done stay."""
        trials = [t for t in self.plan.trials if t not in self.outcomes and t not in self.problems]
        run_trials(
            self.plan.table, trials, self._add, progress, executor, self.problems.__setitem__
        )

    @property
    def done_count(self) -> int:
        return len(self.outcomes) + len(self.problems)

    @property
    def results(self) -> list[Result]:
        """The best first. Of equal scores, that which took the fewest cycles."""
        outcomes, problems = self.outcomes.copy(), self.problems.copy()
        results = [_result(each, outcomes, problems) for each in self.plan.combinations]
        ranked = [
            each for each in results if each.standing == "unranked" and each.score is not None
        ]
        if len({each.combination.trials for each in ranked}) < 2 or not are_comparable(ranked):
            return sorted(results, key=lambda each: each not in ranked)
        ranked.sort(key=lambda each: (-(each.score or 0), each.cycles))
        judged = [replace(each, standing=self._standing(each, ranked[0])) for each in ranked]
        return judged + [each for each in results if each not in ranked]

    @property
    def best(self) -> dict[str, Any] | None:
        """The varied settings' values, if any combination could be ranked first."""
        first = self.results[0]
        return dict(first.combination.values) if first.standing == "best" else None

    def _add(self, outcome: Outcome) -> None:
        self.outcomes[outcome.trial] = outcome

    def _standing(self, result: Result, best: Result) -> Standing:
        if result.combination.trials is best.combination.trials:
            return "best"
        is_behind = is_beyond_noise(best.scores, result.scores, self.plan.folds)
        return "behind" if is_behind else "close"


def are_comparable(results: Sequence[Result]) -> bool:
    """Whether their scores are one measure of the same rows."""
    terms = {
        tuple(
            (outcome.measure, outcome.scored_set, outcome.scored_rows) for outcome in each.outcomes
        )
        for each in results
    }
    return len(terms) <= 1


def _result(
    combination: Combination, outcomes: Mapping[Trial, Outcome], problems: Mapping[Trial, str]
) -> Result:
    trials = combination.trials
    done = tuple(outcomes[trial] for trial in trials if trial in outcomes)
    problem = next((problems[trial] for trial in trials if trial in problems), combination.problem)
    standing = "failed" if problem else "unfinished" if len(done) < len(trials) else "unranked"
    return Result(combination, done, problem, standing)

"""A plan, and what has come of it so far."""

from concurrent.futures import Executor
from typing import Any

from ..progress import Progress, unwatched
from .combinations import Combination
from .planning import Plan
from .ranking import fair_score, ranked
from .result import Result
from .running import run_trials
from .trial import Outcome, Trial
from .verdict import Verdict, verdict_on


class Comparison:
    """Another thread may read it while it runs."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.outcomes: dict[Trial, Outcome] = {}
        self.problems: dict[Trial, str] = {}
        self._finished: dict[Combination, Result] = {}

    def __str__(self) -> str:
        return str(self.verdict)

    def run(self, executor: Executor | None = None, progress: Progress = unwatched) -> None:
        """Runs the trials that are still to do. If it is cancelled, those that are done stay."""
        trials = [t for t in self.plan.trials if t not in self.outcomes and t not in self.problems]
        failed = self.problems.__setitem__
        run_trials(self.plan.table, trials, self._add, progress, executor, failed)

    @property
    def done_count(self) -> int:
        return len(self.outcomes) + len(self.problems)

    @property
    def results(self) -> list[Result]:
        """One for each combination, the best first."""
        return ranked([self._result(each) for each in self.plan.combinations])

    @property
    def best(self) -> dict[str, Any] | None:
        """The varied settings' values, if any combination could be ranked first."""
        first = self.results[0]
        return dict(first.combination.values) if first.standing == "best" else None

    @property
    def fair_score(self) -> float | None:
        """The score to expect of the best, less most of the luck that chose it. Needs folds."""
        return fair_score(self.results)

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.results, self.plan.giveaways)

    def rows(self, each_run: bool = False) -> list[dict[str, Any]]:
        """One for each combination, or for each run. No key but the varied ones is a setting's."""
        results = self.results
        if each_run:
            return [_run_row(result, outcome) for result in results for outcome in result.outcomes]
        fair = fair_score(results)
        return [_row(result, fair if result.standing == "best" else None) for result in results]

    def _add(self, outcome: Outcome) -> None:
        self.outcomes[outcome.trial] = outcome

    def _result(self, combination: Combination) -> Result:
        if result := self._finished.get(combination):
            return result
        trials, problems = combination.trials, self.problems
        done = tuple(self.outcomes[trial] for trial in trials if trial in self.outcomes)
        problem = next((problems[t] for t in trials if t in problems), combination.problem)
        result = Result.of(combination, done, problem)
        if result.parts:
            self._finished[combination] = result
        return result


def _row(result: Result, fair: float | None) -> dict[str, Any]:
    first = result.outcomes[0] if result.outcomes else None
    return result.combination.values | {
        "standing": result.standing,
        "score": result.score,
        "fair_score": fair,
        "least_score": min(result.scores, default=None),
        "most_score": max(result.scores, default=None),
        "score_name": first and first.measure,
        "scored_on": first and first.scored_set,
        "runs": len(result.outcomes),
        "median_cycles": result.cycles,
        "median_error": result.error,
        "stop": result.ending or None,
        "problem": result.problem or None,
    }


def _run_row(result: Result, outcome: Outcome) -> dict[str, Any]:
    return result.combination.values | {
        "run_seed": outcome.trial.settings.seed,
        "test_fold": outcome.trial.fold_number or None,
        "score": outcome.score,
        "score_name": outcome.measure,
        "scored_on": outcome.scored_set,
        "run_cycles": outcome.cycles,
        "error": outcome.error,
        "stop": outcome.ending,
        "seconds": outcome.seconds,
    }

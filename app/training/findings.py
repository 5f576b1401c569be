"""What is worked out about a run besides training it, as often as training can spare the time."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ...engine import InputError, Network, Run, Table

if TYPE_CHECKING:
    from ...engine.advice import Advice, Adviser, Giveaway
    from ...engine.arithmetic import Worked
    from ...engine.scores import Scorer, Scores, SeriesScorer, SetScores


@dataclass(frozen=True)
class WantedFindings:
    """Only views on show want any, so a hidden view costs nothing."""

    worked_row_id: int | None = None
    gradient: bool = False


@dataclass(frozen=True, eq=False)
class RunFindings:
    """While training is fast, each may be some cycles behind."""

    scores: "Scores | None" = None
    advice: "Advice | None" = None
    giveaways: "tuple[Giveaway, ...]" = ()
    gradient: Network | None = None
    worked: "Worked | None" = None
    held_out: "SetScores | None" = None  # Each row answered by a network that never met it.


class _Rationed:
    def __init__(
        self, work: Callable[[Run], Any], share_of_time: float, most_a_second: float
    ) -> None:
        self._work, self._share, self._gap = work, share_of_time, 1 / most_a_second
        self._value: Any = None
        self.is_behind = False
        self.due = 0.0

    def value(self, run: Run, is_hurried: bool) -> Any:
        began = time.perf_counter()
        self.is_behind = is_hurried and began < self.due
        if not self.is_behind:
            self._value = self._work(run)
            self.due = began + max((time.perf_counter() - began) / self._share, self._gap)
        return self._value


class FindingsCache:
    def __init__(self) -> None:
        self.test: Table | None = None
        self._wanted = WantedFindings()
        self._scorer: tuple[tuple[object, ...], Scorer | SeriesScorer] | None = None
        self._parts = {
            "scores": _Rationed(self._score, 0.03, 12),
            "advice": _Rationed(self._advise, 0.01, 2),
            "giveaways": _Rationed(lambda run: self._adviser.giveaways(run), 0.01, 2),
            "gradient": _Rationed(self._gradient, 0.03, 30),
            "worked": _Rationed(self._work_out, 0.02, 3),
        }

    @property
    def is_behind(self) -> bool:
        return any(part.is_behind for part in self._parts.values())

    def want(self, wanted: WantedFindings) -> None:
        self._wanted = wanted
        self._parts["gradient"].due = self._parts["worked"].due = 0.0

    def start_over(self) -> None:
        self._scorer = None  # With an equal encoder, a new run can still have other samples.
        for part in self._parts.values():
            part.due = 0.0

    def of(self, run: Run, is_hurried: bool) -> RunFindings:
        parts = {name: part.value(run, is_hurried) for name, part in self._parts.items()}
        if run.stage.assessment:
            from ...engine.assessing import held_out_scores

            parts["held_out"] = held_out_scores(run)
        return RunFindings(**parts)

    @cached_property
    def _adviser(self) -> "Adviser":
        from ...engine.advice import Adviser  # The first network is drawn sooner without it.

        return Adviser()

    def _score(self, run: Run) -> "Scores":
        stage, horizon = run.stage, run.stage.settings.horizon
        basis = (stage.table, stage.encoder, len(run.samples.validation), self.test, horizon)
        if self._scorer is None or self._scorer[0] != basis:
            from ...engine.scores import scorer_for

            try:
                scorer = scorer_for(stage.table, stage.encoder, run.samples, self.test, horizon)
            except InputError:  # The columns have changed since the test file was read.
                scorer = scorer_for(stage.table, stage.encoder, run.samples, None, horizon)
            self._scorer = basis, scorer
        return self._scorer[1].score(run.model)

    def _advise(self, run: Run) -> "Advice | None":
        return self._adviser.advise(run, self._score(run) if run.stop else None)

    def _gradient(self, run: Run) -> Network | None:
        if not self._wanted.gradient:
            return None
        from ...engine.arithmetic import mean_gradient

        return mean_gradient(run)

    def _work_out(self, run: Run) -> "Worked | None":
        return work_out_by_id(run, self._wanted.worked_row_id)


def work_out_by_id(run: Run, row_id: int | None) -> "Worked | None":
    if row_id is None:
        return None
    from ...engine.arithmetic import work_out

    rows = np.flatnonzero(run.stage.table.row_ids == row_id)
    return work_out(run, int(rows[0])) if len(rows) else None

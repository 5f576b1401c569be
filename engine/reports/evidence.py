"""All that a report says, worked out before any of it is worded."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ..advice import Giveaway, giveaways_in
from ..arrays import Integers
from ..assessing import assessment_of, attach, held_out_scores, outlook_for
from ..errors import InputError
from ..language import tr, tr_as
from ..messages import counted, sentences
from ..model import UNTRAINED, Bounds, Model
from ..progress import Progress
from ..project import Project
from ..responses import INTERVAL, influences, permutation_importance
from ..scores import Scores, SetScores, scorer_for
from ..table import Column, Table
from ..training.history import Curves
from ..training.run import Run
from ..training.state import RunState

MOST_IN_DETAIL = 6  # Standards with plots of their own.

_ROWS_FOR_BOUNDS, _FEWEST_TO_SHUFFLE = 1_000, 30
_MOST_SHUFFLING = 20_000_000  # Inputs times weights, which take a few seconds.
_ASSESSING = 0.7  # Its share of the progress bar.
_TOO_SLOW = tr("Cross-validation would take minutes, so it has not been done unasked.")


class Judged(NamedTuple):
    """The rows that say the most about new ones."""

    name: str  # Of the set.
    scores: SetScores

    @property
    def words(self) -> str:
        count = len(self.scores.rows)
        return {
            "cross-validated": counted(count, "cross-validated row"),
            "test": counted(count, "test row"),
            "validation": counted(count, "validation row"),
            "training": counted(count, "training row"),
        }[self.name]


@dataclass(frozen=True, eq=False)
class Evidence:
    stage: RunState
    model: Model
    curves: Curves
    scores: Scores | None = None  # None once the samples are gone.
    held_out: SetScores | None = None
    why_unassessed: str = ""
    rows: Integers = field(default_factory=lambda: np.empty(0, np.int64))  # Those with a standard.
    importance: dict[str, float] = field(default_factory=dict)  # The largest first.
    shuffled: str = ""  # The set of rows that it was judged on; none, if by the answers alone.
    giveaways: tuple[Giveaway, ...] = ()

    @classmethod
    def of(cls, project: Project, progress: Progress) -> Self:
        saved = project.saved_run()
        if saved.model.origin == "random":
            raise InputError(sentences(UNTRAINED, tr("There is nothing to report.")))
        table = saved.stage.table
        if table.row_ids.max() < 0:
            return cls(saved.stage, saved.model, saved.curves)
        run = saved.resume()  # A copy, so that the caller's run stays as it is.
        why_unassessed = _assess(run, project.test, lambda share: progress(_ASSESSING * share))
        model, samples = run.model, run.samples
        evidence = cls(
            run.stage,
            model,
            saved.curves,
            _scores(run, project.test),
            held_out_scores(run),
            why_unassessed,
            np.sort(np.r_[samples.training, samples.validation]),
            giveaways=tuple(giveaways_in(run.stage)),
        )
        if model.series:
            return evidence
        rises, name = _importance(
            run, lambda share: progress(_ASSESSING + 0.9 * (1 - _ASSESSING) * share)
        )
        ranked = sorted(((k, v) for k, v in rises.items() if np.isfinite(v)), key=lambda p: -p[1])
        return replace(evidence, importance=dict(ranked), shuffled=name)

    @property
    def table(self) -> Table:
        return self.stage.table

    @property
    def row_count(self) -> int:
        return len(self.rows) or self.stage.split.rows

    @property
    def sets(self) -> dict[str, SetScores]:
        """The most telling first."""
        own = self.scores.sets if self.scores else {}
        expected = self.model.expected
        is_own = self.held_out and not (expected and expected.source == "test")
        sets = {"cross-validated": self.held_out} if self.held_out and is_own else {}
        return sets | {
            name: own[name] for name in ("test", "validation", "training") if name in own
        }

    @property
    def judged(self) -> Judged | None:
        return next((Judged(*pair) for pair in self.sets.items()), None)

    @property
    def noun(self) -> str:
        return (
            tr_as("kind of model", "committee")
            if self.model.committee
            else tr_as("kind of model", "network")
        )

    def standard(self, name: str) -> Column:
        return next(head for head in self.model.schema.standards if head.name == name)

    def some_rows(self, most: int) -> Integers:
        """Without samples, one made-up row of typical values."""
        if not len(rows := self.rows):
            return np.zeros(1, np.int64)
        return np.sort(np.random.default_rng(0).choice(rows, min(most, len(rows)), replace=False))

    @cached_property
    def bounds(self) -> dict[str, Bounds]:
        """By each amount's name, the intervals around the answers for some of the rows."""
        if not self.model.track or self.model.series:
            return {}
        found = self.model.bounds(self.table, self.some_rows(_ROWS_FOR_BOUNDS), INTERVAL)
        pairs = zip(self.model.schema.standards, found, strict=True)
        return {head.name: own for head, own in pairs if own}


def _assess(run: Run, test: Table | None, progress: Progress) -> str:
    """The reason, if the run is left without an expected score."""
    if held_out_scores(run) or run.model.expected:
        return ""
    outlook = outlook_for(run, test)
    if not outlook.is_cheap:
        return outlook.reason or _TOO_SLOW
    try:
        attach(run, assessment_of(run, test, progress=progress))
    except InputError as error:
        return str(error)
    return ""


def _importance(run: Run, progress: Progress) -> tuple[dict[str, float], str]:
    model, table, samples = run.model, run.stage.table, run.samples
    names = [head.name for head in model.schema.given]
    if len(names) * len(model.voters) * model.network.shape.count > _MOST_SHUFFLING:
        return dict(zip(names, influences(model, table, progress).sum(axis=1), strict=True)), ""
    name = "validation" if len(samples.validation) >= _FEWEST_TO_SHUFFLE else "training"
    return permutation_importance(model, table, getattr(samples, name), progress), name


def _scores(run: Run, test: Table | None) -> Scores:
    stage = run.stage
    try:
        scorer = scorer_for(stage.table, stage.encoder, run.samples, test, stage.settings.horizon)
    except InputError:  # The columns have changed since the test file was read.
        scorer = scorer_for(stage.table, stage.encoder, run.samples, None, stage.settings.horizon)
    return scorer.score(run.model)

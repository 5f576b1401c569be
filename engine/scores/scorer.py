"""Scoring any number of networks on one run's samples."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Encoder, NumberCode, Samples, Steps
from ..encoding.encoder import spans
from ..encoding.ramps import places_without_ramps
from ..encoding.split import usable_rows
from ..encoding.steps import own_inputs
from ..model import Expected, Model
from ..table import Table
from .baselines import MOST_LINE_INPUTS, commonest_answer, straight_line
from .measures import NumberScore, SetScores
from .questions import class_questions
from .second_file import in_step

if TYPE_CHECKING:
    from ..model import SeriesModel
    from .horizon import HorizonScores


@dataclass(frozen=True, eq=False)
class Scores:
    table: Table
    encoder: Encoder
    outputs: Floats  # Encoded, for every row of the table.
    sets: dict[str, SetScores]  # Those of "training", "validation" and "test" that have rows.
    series: "HorizonScores | None" = None
    series_model: "SeriesModel | None" = None  # Which alone can decode a series' outputs.
    threshold: float | None = None
    test: Table | None = None  # The test file's rows, with the table's columns.
    expected: Expected | None = None  # Once the run has been assessed.

    def sets_with(self, cross_validated: SetScores | None) -> dict[str, SetScores]:
        """In the order of how much they say about new rows, the most last."""
        sets = self.sets | ({"cross-validated": cross_validated} if cross_validated else {})
        return dict(sorted(sets.items(), key=lambda each: each[0] == "test"))

    def summary(self) -> dict[str, dict[str, object]]:
        sets = {name: scores.summary() for name, scores in self.sets.items()}
        sets |= {"expected": self.expected.summary()} if self.expected else {}
        return sets | ({"forecast": self.series.summary()} if self.series else {})


@dataclass(frozen=True, eq=False)
class _Set:
    table: Table
    rows: Integers
    inputs: Floats | Steps
    truths: list[Integers]
    commonest_accuracy: float | None
    baselines: tuple[NumberScore, ...]


class Scorer:
    """All that does not depend on the weights is worked out once."""

    def __init__(
        self, table: Table, encoder: Encoder, samples: Samples, test: Table | None
    ) -> None:
        self.table, self.test, self._encoder = table, test, encoder
        self._questions = list(class_questions(encoder, table, samples.training))
        count, self._has_steps = len(samples.training), samples.steps is not None
        parts = {
            "training": (table, samples.training, samples.given[:count]),
            "validation": (table, samples.validation, samples.given[count:]),
        }
        if test is not None:
            test = in_step(test, table)
            rows = usable_rows(test)
            parts["test"] = (test, rows, self._given(test, rows))
        self._others = np.delete(np.arange(len(table)), np.r_[samples.training, samples.validation])
        self._other_inputs = self._given(table, self._others)

        truths = [question.truth(table, samples.training) for question in self._questions]
        self._commonest = commonest_answer(truths) if truths else []
        self._line = None
        self._amounts = amounts_of(encoder)
        plain = places_without_ramps(encoder)
        self._plain = plain if len(plain) < encoder.input_count else slice(None)
        if self._amounts and len(plain) <= MOST_LINE_INPUTS:
            cells = [table.column(c.column_id).numbers[samples.training] for c, _ in self._amounts]
            self._line = straight_line(samples.inputs[:count, self._plain], np.column_stack(cells))
        self._sets = {name: self._prepare(*part) for name, part in parts.items() if len(part[1])}

    def score(self, model: Model) -> Scores:
        outputs = np.empty((len(self.table), self._encoder.output_count))
        outputs[self._others] = model.pass_through(self._other_inputs)
        sets = {}
        for name, part in self._sets.items():
            own = model.pass_through(part.inputs)
            if name != "test":
                outputs[part.rows] = own
            sets[name] = self._score_set(part, own).at_threshold(model.threshold)
        test = self._sets["test"].table if "test" in sets else None
        return Scores(
            self.table,
            self._encoder,
            outputs,
            sets,
            threshold=model.threshold,
            test=test,
            expected=model.expected,
        )

    def _given(self, table: Table, rows: Integers) -> Floats | Steps:
        if self._has_steps:
            return Steps.leading_to(self._encoder, table, rows)
        return self._encoder.encode_inputs(table, rows)

    def _prepare(self, table: Table, rows: Integers, inputs: Floats | Steps) -> _Set:
        truths = [question.truth(table, rows) for question in self._questions]
        lines = ()
        if self._line:
            slopes, intercepts = self._line
            lines = number_scores(
                self._encoder,
                self.table,
                table,
                rows,
                (own_inputs(inputs)[:, self._plain] @ slopes + intercepts).T,
            )
        return _Set(table, rows, inputs, truths, share_right(truths, self._commonest), lines)

    def _score_set(self, part: _Set, outputs: Floats) -> SetScores:
        pairs = zip(self._questions, part.truths, strict=True)
        classes = [question.score(truth, outputs) for question, truth in pairs]
        return SetScores(
            part.rows,
            tuple(classes),
            number_scores(
                self._encoder,
                self.table,
                part.table,
                part.rows,
                [code.decode(outputs[:, span]) for code, span in self._amounts],
            ),
            share_right(part.truths, [score.predicted for score in classes]),
            part.commonest_accuracy,
            part.baselines,
        )


def number_scores(
    encoder: Encoder, named: Table, table: Table, rows: Integers, answers: Iterable[Floats]
) -> tuple[NumberScore, ...]:
    """One for each amount, against these rows of `table` and under its name in `named`."""
    ids = [code.column_id for code, _ in amounts_of(encoder)]
    return tuple(
        NumberScore.of(named.column(each).name, table.column(each).numbers[rows], predicted)
        for each, predicted in zip(ids, answers, strict=True)
    )


def amounts_of(encoder: Encoder) -> list[tuple[NumberCode, slice]]:
    return [
        (code, span)
        for code, span in zip(encoder.standards, spans(encoder.standards), strict=True)
        if isinstance(code, NumberCode) and not encoder.is_joined
    ]


def share_right(truths: list[Integers], answers: list[Integers] | list[int]) -> float | None:
    right = [truth == answer for truth, answer in zip(truths, answers, strict=True)]
    return float(np.all(right, axis=0).mean()) if right else None

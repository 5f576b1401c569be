"""Answers for rows, each from a network that never met its row."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Floats, Integers, evenly
from ..encoding import Code, Encoder, NumberCode
from ..encoding.ramps import places_without_ramps
from ..model import Source
from ..table import Table
from .baselines import MOST_LINE_INPUTS, commonest_answer, steady_line
from .measures import NumberScore, SetScores
from .questions import class_questions
from .scorer import amounts_of, number_scores, share_right

_MOST_LINE_WORK = 3e10  # Multiplications, which is about a second.
_LINE_ROWS, _LINE_ROWS_AN_INPUT = 100_000, 2_000  # More would hardly move the line.


@dataclass(frozen=True, eq=False)
class HeldOut:
    source: Source
    table: Table  # The run's own, or the test file's in step with it.
    rows: Integers
    outputs: Floats  # (rows, outputs), encoded as the run's own encoder would have them.
    folds: Integers  # For each row, from 0: which network or networks answered.
    units: Integers  # The same number for rows that go together, and so err together.
    averaging: float = 0.0  # The share of the squared error that a committee's average may remove.
    _lines: list[Floats] = field(default_factory=list, repr=False)  # Once they are worked out.

    def scores(self, encoder: Encoder, table: Table, training: Integers) -> SetScores:
        """`table` and `training` are the run's. `at_threshold` applies any threshold."""
        questions = list(class_questions(encoder, table, training))
        truths = [question.truth(self.table, self.rows) for question in questions]
        classes = [q.score(truth, self.outputs) for q, truth in zip(questions, truths, strict=True)]
        answers = (code.decode(self.outputs[:, span]) for code, span in amounts_of(encoder))
        numbers = number_scores(encoder, table, self.table, self.rows, answers)
        return SetScores(
            self.rows,
            tuple(classes),
            numbers,
            share_right(truths, [score.predicted for score in classes]),
            share_right(truths, commonest_answer(truths) if truths else []),
            tuple(
                NumberScore.of(own.name, own.actual, line)
                for own, line in zip(numbers, self._line_answers(encoder, training), strict=False)
            ),
        )

    @property
    def unit_count(self) -> int:
        return int(np.count_nonzero(np.bincount(self.units)))

    @property
    def fold_count(self) -> int:
        return int(np.max(self.folds)) + 1

    def _line_answers(self, encoder: Encoder, training: Integers) -> list[Floats]:
        """For each amount: a straight line, held out by the same folds, if that is affordable."""
        plain, amounts = places_without_ramps(encoder), amounts_of(encoder)
        if self._lines or not amounts or self.source not in ("folds", "committee"):
            return self._lines
        rows = np.flatnonzero(np.bincount(np.concatenate([training, self.rows])))
        work = self.fold_count * (len(rows) + 10 * len(plain)) * len(plain) ** 2
        if len(plain) > MOST_LINE_INPUTS or work > _MOST_LINE_WORK:
            return []
        # Inputs as typed may differ vastly in size, and one penalty must suit them all.
        scaled = tuple(_standardised(code, self.table, rows) for code in encoder.inputs)
        inputs = replace(encoder, inputs=scaled).encode_inputs(self.table, rows)[:, plain]
        cells = np.column_stack([self.table.column(c.column_id).numbers[rows] for c, _ in amounts])
        answers, places = np.empty_like(cells), np.searchsorted(rows, self.rows)
        for held in (places[self.folds == fold] for fold in np.unique(self.folds)):
            others = np.delete(np.arange(len(rows)), held)
            others = others[evenly(len(others), max(_LINE_ROWS, _LINE_ROWS_AN_INPUT * len(plain)))]
            slopes, intercepts = steady_line(inputs[others], cells[others])
            answers[held] = inputs[held] @ slopes + intercepts
        self._lines[:] = answers[places].T
        return self._lines


def _standardised(code: Code, table: Table, rows: Integers) -> Code:
    if not isinstance(code, NumberCode) or not code.is_as_typed:
        return code
    cells = np.nan_to_num(table.column(code.column_id).numbers[rows], nan=code.fill)
    return replace(code, scale=float(cells.std()) or 1.0)

"""Answers for rows, each from a network that never met its row."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Encoder
from ..model import Source
from ..table import Table
from .baselines import commonest_answer
from .measures import NumberScore, SetScores
from .questions import class_questions
from .scorer import amounts_of, share_right


@dataclass(frozen=True, eq=False)
class HeldOut:
    source: Source
    table: Table  # The run's own, or the test file's in step with it.
    rows: Integers
    outputs: Floats  # (rows, outputs), encoded as the run's own encoder would have them.
    folds: Integers  # For each row, from 0: which network or networks answered.
    units: Integers  # The same number for rows that go together, and so err together.

    def scores(self, encoder: Encoder, table: Table, training: Integers) -> SetScores:
        """`table` and `training` are the run's. `at_threshold` applies any threshold."""
        questions = list(class_questions(encoder, table, training))
        truths = [question.truth(self.table, self.rows) for question in questions]
        classes = [q.score(truth, self.outputs) for q, truth in zip(questions, truths, strict=True)]
        numbers = [
            NumberScore.of(
                table.column(code.column_id).name,
                self.table.column(code.column_id).numbers[self.rows],
                code.decode(self.outputs[:, span]),
            )
            for code, span in amounts_of(encoder)
        ]
        return SetScores(
            self.rows,
            tuple(classes),
            tuple(numbers),
            share_right(truths, [score.predicted for score in classes]),
            share_right(truths, commonest_answer(truths) if truths else []),
            (),
        )

    @property
    def fold_count(self) -> int:
        return int(np.max(self.folds)) + 1

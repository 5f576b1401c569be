"""Which inputs matter: how much the error rises, or the outputs move, when one is shuffled."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Steps
from ..encoding.split import usable_rows
from ..model import Model
from ..progress import Progress, unwatched
from ..table import Column, Table

_MOST_ROWS, _STEPS_A_ROW = 2_000, 10
_GLANCES = 16_000  # Rows times inputs, for a ranking that is made unasked.
_FEWEST_TRIALS = 4_000  # A small table is shuffled several times, to even out the luck.


def permutation_importance(
    model: Model,
    table: Table,
    rows: Integers | None = None,
    progress: Progress = unwatched,
) -> dict[str, float]:
    """The rise in the mean error, in encoded outputs, by input. Best judged on validation rows.

    Derived inputs are not listed: they follow their sources' shuffle.
    """
    rows = usable_rows(table) if rows is None or not len(rows) else rows
    shuffler = _Shuffler(model, table, rows, _MOST_ROWS, _FEWEST_TRIALS)
    standards = model.encoder.encode_standards(table, shuffler.judged)

    def error(outputs: Floats) -> float:
        return float(np.abs(standards - outputs).sum(axis=1).mean())

    usual = error(shuffler.outputs())
    return {head.name: error(outputs) - usual for head, outputs in shuffler.shuffled(progress)}


def influences(model: Model, table: Table, progress: Progress = unwatched) -> Floats:
    """(given inputs, outputs): how far each encoded output moves when that input is shuffled.

    It needs no standards, so a few rows rank the inputs steadily.
    """
    count = int(np.clip(_GLANCES // len(model.encoder.given), 24, 256))
    shuffler = _Shuffler(model, table, np.arange(len(table)), count, count)
    usual = shuffler.outputs()
    moves = [np.abs(outputs - usual).mean(axis=0) for _, outputs in shuffler.shuffled(progress)]
    return np.nan_to_num(np.array(moves))


class _Shuffler:
    """The inputs of `rows` are shuffled, and the outputs for `judged` are given."""

    def __init__(self, model: Model, table: Table, rows: Integers, most: int, fewest: int) -> None:
        self._model, self._table, self._random = model, table, np.random.default_rng(0)
        if model.network.shape.has_feedback:
            steps = Steps.leading_to(model.encoder, table, rows)
            asked = steps.within(most * _STEPS_A_ROW)
            self._given = steps[asked]
            self.rows, self.judged = self._given.rows, rows[asked]
        else:
            rows = self._random.permutation(rows)[:most]
            self.rows = self.judged = np.tile(rows, max(1, min(fewest // len(rows), 100)))
            self._given = model.encoder.encode_inputs(table, self.rows)

    def outputs(self) -> Floats:
        return self._model.pass_through(self._given)

    def shuffled(self, progress: Progress) -> Iterator[tuple[Column, Floats]]:
        encoder, table, rows, given = self._model.encoder, self._table, self.rows, self._given
        inputs = given.inputs if isinstance(given, Steps) else given
        for done, head in enumerate(self._model.schema.given):
            progress(done / len(encoder.given))
            column = table.column(head.id)
            mixed = column.take(self._random.permutation(rows))
            encoder.encode_instead([mixed], table, rows, inputs)
            yield head, self.outputs()
            encoder.encode_instead([column.take(rows)], table, rows, inputs)

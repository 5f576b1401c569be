"""Which inputs matter: how much the error rises when one of them is shuffled."""

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Steps
from ..encoding.split import usable_rows
from ..model import Model
from ..progress import Progress, unwatched
from ..table import Table

_MOST_ROWS, _MOST_STEPS = 2_000, 20_000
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
    random, encoder = np.random.default_rng(0), model.encoder
    rows = usable_rows(table) if rows is None or not len(rows) else rows
    if model.network.shape.has_feedback:
        steps = Steps.leading_to(encoder, table, rows)
        asked = steps.within(_MOST_STEPS)
        given, wanted = steps[asked], rows[asked]
        return _rises(model, table, given, given.rows, wanted, random, progress)
    rows = random.permutation(rows)[:_MOST_ROWS]
    rows = np.tile(rows, max(1, min(_FEWEST_TRIALS // len(rows), 100)))
    return _rises(model, table, encoder.encode_inputs(table, rows), rows, rows, random, progress)


def _rises(
    model: Model,
    table: Table,
    given: Floats | Steps,
    rows: Integers,
    wanted: Integers,
    random: np.random.Generator,
    progress: Progress,
) -> dict[str, float]:
    """The inputs of `rows` are shuffled, and the standards of `wanted` are judged."""
    encoder, inputs = model.encoder, given.inputs if isinstance(given, Steps) else given
    standards = encoder.encode_standards(table, wanted)

    def error() -> float:
        return float(np.abs(standards - model.pass_through(given)).sum(axis=1).mean())

    usual, rises = error(), {}
    for head in model.schema.given:
        progress(len(rises) / len(encoder.given))
        column = table.column(head.id)
        encoder.encode_instead([column.take(random.permutation(rows))], table, rows, inputs)
        rises[head.name] = error() - usual
        encoder.encode_instead([column.take(rows)], table, rows, inputs)
    return rises

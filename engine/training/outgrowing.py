"""Whether a table has been edited beyond what its run was set up for."""

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import NumberCode, SeriesEncoder
from ..encoding.split import FEWEST_TO_SPLIT, can_split, rows_to_learn, usable_rows
from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..settings import Settings
from ..table import Table
from .state import RunState

_ROWS_FACTOR = 2
_SCALE_FACTOR = 3
_ROWS_LOOKED_AT = 20_000  # The window waits for the answer.


def why_outgrown(stage: RunState, table: Table, fresh: Settings) -> str | None:
    """A clause such as "the table now has 80 rows". `fresh` is what the recipe would now choose."""
    if not stage.encoder.reads(table):
        return None
    step = 1 if isinstance(stage.encoder, SeriesEncoder) else len(table) // _ROWS_LOOKED_AT + 1
    try:
        rows, _ = rows_to_learn(table, stage.settings, step)
    except InputError:
        return None
    now, then = len(rows if step == 1 else usable_rows(table)), stage.split.rows
    is_resized = max(now, then) >= _ROWS_FACTOR * min(now, then)
    if isinstance(stage.encoder, SeriesEncoder):  # Its smoothing follows every edit.
        clause = tr("the series has gone from {then:,} rows to {now:,}", then=then, now=now)
        return clause if is_resized else None
    can_now_validate = fresh.validation and then < FEWEST_TO_SPLIT <= now and can_split(table, rows)
    if can_now_validate or (is_resized and fresh.needs_new_run(stage.settings)):
        return tr("the table has gone from {then:,} rows to {now:,}", then=then, now=now)
    training = rows[~np.isin(table.row_ids[rows], stage.held_out)]
    is_standardised = stage.settings.output in ("matched", "linear")
    for code in (*stage.encoder.inputs, *stage.encoder.standards * is_standardised):
        column = table.column(code.column_id)
        if isinstance(code, NumberCode) and _is_off_scale(code, column.numbers, training):
            return tr(
                "the numbers in {column} no longer suit their scaling", column=quoted(column.name)
            )
    return None


def _is_off_scale(code: NumberCode, numbers: Floats, rows: Integers) -> bool:
    """Scaled cells had a mean of 0 and a spread of 1."""
    cells = numbers[rows]
    cells = cells[~np.isnan(cells)]
    if code.is_as_typed or not len(cells):
        return False
    if code.log_shift is not None:
        least = np.fmin.reduce(numbers) if len(numbers) >= _ROWS_LOOKED_AT else cells.min()
        if least < 0 or least + code.log_shift == 0:
            return True
    scaled = code.scaled(cells)
    if abs(scaled.mean()) < _SCALE_FACTOR and 1 / _SCALE_FACTOR < scaled.std() < _SCALE_FACTOR:
        return False
    # One row can triple the spread of a column that is nearly constant, such as a corner pixel.
    low, high = np.quantile(scaled, (0.25, 0.75))
    return bool(low < high or abs(low) >= _SCALE_FACTOR)

"""Choosing each column's code from the training rows."""

import math
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..language import tr, tr_as
from ..limits import MAX_ENCODED_CELLS, check_limit
from ..messages import quoted
from ..network import ACTIVATIONS
from ..settings import Settings
from ..table import DAY, Column, Table
from .codes import CYCLES, CategoryCode, Code, DateCode, NumberCode, turns
from .encoder import Encoder
from .gaps import with_gap_marks
from .ramps import with_ramps
from .row_groups import joined_classes
from .skew import with_logs
from .steps import rows_met


def fit_encoder(table: Table, training: Integers, settings: Settings) -> Encoder:
    standards, met = table.in_role("standard"), rows_met(table, training, settings)
    encoder = Encoder(
        tuple(input_code(column, met, settings) for column in table.in_role("input")),
        tuple(_standard_code(column, training, settings) for column in standards),
        joined_classes(standards, training) is not None,
        tuple(column.id for column in table.given),
    )
    _check_size(encoder, table, settings)
    if settings.in_force("log_standards"):
        encoder = with_logs(encoder, table, training)
    if settings.scale_inputs:
        encoder = with_gap_marks(encoder, table, training)
    if ramps := settings.in_force("ramps"):
        encoder = with_ramps(encoder, table, met, ramps)
        _check_size(encoder, table, settings)
    return encoder


def adapted(
    encoder: Encoder, table: Table, training: Integers, settings: Settings
) -> Encoder | None:
    """For an edited table of the same problem: the same scaling, with its classes and inputs.

    None if what its standards mean has changed.
    """
    standards = table.in_role("standard")
    if encoder.is_joined and joined_classes(standards, training) is None:
        return None
    for code, column in zip(encoder.standards, standards, strict=True):
        is_flag = isinstance(code, NumberCode) and code.is_flag
        if is_flag and np.abs(column.numbers[training] - 0.5).max() > 0.5:
            return None

    def with_classes(code: Code, rows: Integers) -> Code:
        if isinstance(code, NumberCode):
            return code
        fresh = CategoryCode.fit(table.column(code.column_id), rows)
        return code if fresh.classes == code.classes else fresh

    met = rows_met(table, training, settings)
    inputs = tuple(with_classes(code, met) for code in encoder.inputs)
    outputs = tuple(with_classes(code, training) for code in encoder.standards)
    changed = replace(encoder, inputs=inputs, standards=outputs)
    if not changed.reads(table):
        changed = _with_present_inputs(changed, table, training, settings)
    if changed == encoder:
        return encoder
    _check_size(changed, table, settings)
    return changed


def unreachable_standard(encoder: Encoder, table: Table, output: str) -> str | None:
    """A sentence about the first standard that the output activation can never give."""
    for code, column in zip(encoder.standards, table.in_role("standard"), strict=True):
        if isinstance(code, NumberCode) and output in ACTIVATIONS:
            low, high = (code.offset + code.scale * end for end in ACTIVATIONS[output].reach)
            if len(rows := np.flatnonzero((column.numbers < low) | (column.numbers > high))):
                wording = (
                    tr(
                        "Row {row} of {name} wants {value}, but a {activation} output only "
                        "reaches {low:.4g} to {high:.4g}."
                    )
                    if high < math.inf
                    else tr(
                        "Row {row} of {name} wants {value}, but a {activation} output only "
                        "reaches down to {low:.4g}."
                    )
                )
                cell = {
                    "row": rows[0] + 1,
                    "name": quoted(column.name),
                    "value": column.text(int(rows[0])),
                }
                return wording.format(**cell, activation=output, low=low, high=high)
    return None


def _with_present_inputs(
    encoder: Encoder, table: Table, training: Integers, settings: Settings
) -> Encoder:
    """Only those that are new are fitted."""
    fresh, old = fit_encoder(table, training, settings), {c.column_id: c for c in encoder.inputs}
    inputs = tuple(old.get(code.column_id, code) for code in fresh.inputs)
    return replace(encoder, inputs=inputs, given_ids=fresh.given_ids)


def input_code(column: Column, rows: Integers, settings: Settings) -> Code:
    if column.kind == "date":
        return _date_code(column, rows)
    if column.kind != "number":
        return CategoryCode.fit(column, rows)
    cells = column.numbers[rows]
    mean, spread = _mean_and_spread(cells[~np.isnan(cells)])
    if settings.scale_inputs:
        return NumberCode(column.id, mean, mean, spread)
    return NumberCode(column.id, mean)


def _date_code(column: Column, rows: Integers) -> DateCode:
    """Always scaled, since seconds from 1970 are nobody's units."""
    seconds = column.numbers[rows]
    seconds = seconds[~np.isnan(seconds)]
    cycles = [cycle for cycle in CYCLES if len(np.unique(turns(seconds, cycle))) > 1]
    # The weekday of each month's first is an accident of the calendar.
    if "weekday" in cycles and np.diff(np.unique(seconds)).min() >= 28 * DAY:
        cycles.remove("weekday")
    mean, spread = _mean_and_spread(seconds)
    return DateCode(column.id, mean, mean, spread, cycles=tuple(cycles))


def _standard_code(column: Column, rows: Integers, settings: Settings) -> Code:
    if column.kind == "date":
        raise InputError(
            tr(
                "A date cannot be learned, so {name} cannot be a standard.",
                name=quoted(column.name),
            )
        )
    if column.kind != "number":
        return CategoryCode.fit(column, rows)
    cells = column.numbers[rows]
    mean, spread = _mean_and_spread(cells)
    if np.isin(cells, (0, 1)).all():
        return NumberCode(
            column.id, mean, is_flag=settings.output == "matched", takes_threshold=True
        )
    if not settings.scale_standards:
        return NumberCode(column.id, mean)
    output = ACTIVATIONS.get(settings.output)
    if not (output and output.comfort):
        return NumberCode(column.id, mean, mean, spread)
    low, high = output.comfort
    scale = float(np.ptp(cells) or spread) / (high - low)
    return NumberCode(column.id, mean, float(cells.min()) - low * scale, scale)


def _check_size(encoder: Encoder, table: Table, settings: Settings) -> None:
    cells = len(table) * (encoder.input_count + encoder.output_count)
    check_limit(
        cells,
        MAX_ENCODED_CELLS,
        tr("With its categories spelt out, the table"),
        tr_as("limited", "numbers"),
    )
    if settings.is_committee:
        subject = tr("With a copy for each fold, the encoded table")
        copies = cells * (settings.folds + 1)
        check_limit(copies, 2 * MAX_ENCODED_CELLS, subject, tr_as("limited", "numbers"))


def _mean_and_spread(cells: Floats) -> tuple[float, float]:
    if len(cells) == 0:
        return 0.0, 1.0
    if cells.min() == cells.max():
        # Its spread is rounding noise. Its own size keeps another value, met later, in bounds.
        return float(cells[0]), max(abs(float(cells[0])), 1.0)
    return float(cells.mean()), float(cells.std()) or 1.0

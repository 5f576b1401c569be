"""The inputs that are known ahead, for the steps of a forecast."""

import os
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Integers
from ..encoding import SeriesEncoder, spans
from ..encoding.encoder import encode_columns
from ..errors import InputError
from ..limits import MAX_STEPS_AHEAD
from ..messages import quoted
from ..readers import read_table
from ..table import Column, Table
from ..table.build import cells_of, is_frame, named_values
from ..table.conform import conformed, places_by_name, refuse_strays
from ..table.following import with_sources
from .doubts import doubts_about
from .forecaster import Ending
from .schema import Schema


def with_future_inputs(
    ending: Ending, encoder: SeriesEncoder, schema: Schema, future: Any, notes: list[str]
) -> Ending:
    """`future` is a table, file, frame or mapping. With no time column, its rows are the steps."""
    heads = [head for head in schema.inputs if head.known_ahead]
    if not heads:
        raise InputError("No input of this series is known ahead, so there is no future to give.")
    if isinstance(future, str | os.PathLike):
        future = read_table(future)
    elif not isinstance(future, Table):
        if not is_frame(future):
            raise InputError("Give the future inputs by name: as a file, a frame or a mapping.")
        named = named_values(future, "x", "future inputs")
        future = Table.of(cells_of(name, cells) for name, cells in named.items())
    own = replace(schema, heads=Table.of(with_sources(heads, schema.columns)))
    table, rows = own.read(future, notes), _rows_by_step(ending, future)
    ids = tuple(head.id for head in own.given)
    asked = replace(encoder, inputs=encoder.sources, given_ids=ids)
    notes += (doubt.sentence for doubt in doubts_about(own, asked, table))
    others = np.tile(ending.state.earlier[0, 0], (len(rows), 1))
    for code, span, head in zip(
        encoder.sources, spans(encoder.sources), schema.inputs, strict=True
    ):
        if head.known_ahead:
            blanks = rows[table.column(head.id).missing[rows]]
            if len(blanks) and "" not in getattr(code, "classes", ()):
                raise InputError(f"Row {blanks[0] + 1} of the future has no {quoted(head.name)}.")
            others[:, span] = encode_columns([code], table, rows)
    return replace(ending, others=others, steps_given=len(rows))


def _rows_by_step(ending: Ending, future: Table) -> Integers:
    """The row for each step, as far as they go without a gap."""
    if not len(future):
        raise InputError("The future has no rows.")
    places = places_by_name([column.name for column in future.columns], [ending.time])
    if not places or ending.calendar.unit == "uneven":
        return np.arange(len(future))
    times = _times(ending.time, future, future.columns[places[ending.time]])
    wanted = ending.times(min(len(future), MAX_STEPS_AHEAD))
    row_of = {round(time, 6): row for row, time in enumerate(times.numbers.tolist())}
    rows = np.array([*(row_of.get(round(time, 6), -1) for time in wanted.numbers.tolist()), -1])
    if rows[0] < 0:
        raise InputError(
            f"The forecast begins at {wanted.text(0)}, but the future has no such row."
        )
    return rows[: np.argmax(rows < 0)]


def _times(head: Column, future: Table, given: Column) -> Column:
    is_split = future.time is not None and future.time.id == given.id
    times = conformed(head, future.time if is_split and future.time else given)
    refuse_strays([times])
    return times

"""The inputs that are known ahead, for the steps of a forecast."""

import os
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Integers
from ..encoding import SeriesEncoder, spans
from ..encoding.encoder import encode_columns
from ..errors import InputError
from ..language import tr, tr_as
from ..limits import MAX_STEPS_AHEAD
from ..messages import quoted
from ..readers import ReadOptions, read_like
from ..table import Column, Table
from ..table.build import cells_of, is_frame, named_values
from ..table.conform import conformed, places_by_name, refuse_strays
from ..table.following import with_sources
from .doubts import doubts_about
from .forecaster import Ending
from .schema import Schema


def read_future(
    path: str | os.PathLike[str],
    ending: Ending,
    schema: Schema,
    options: ReadOptions,
    notes: list[str],
) -> Table:
    """By the trained columns, since a few dates cannot show their own order of day and month."""
    columns = with_sources(_known_ahead(schema), schema.columns)
    times = schema.heads.in_role("time") or [ending.time]
    return read_like(path, [*times, *(c for c in columns if c not in times)], options, notes=notes)


def with_future_inputs(
    ending: Ending, encoder: SeriesEncoder, schema: Schema, future: Any, notes: list[str]
) -> tuple[Ending, int]:
    """`future` is a table, file, frame or mapping. With no time column, its rows are the steps.

    The table's own future serves where this one has no row. Also gives the steps to its last row.
    """
    heads = _known_ahead(schema)
    if isinstance(future, str | os.PathLike):
        future = read_future(future, ending, schema, ReadOptions(), notes)
    elif not isinstance(future, Table):
        if not is_frame(future):
            raise InputError(tr("Give the future inputs by name: as a file, a frame or a mapping."))
        named = named_values(future, "x", tr_as("what Python was given", "future inputs"))
        future = Table.of(cells_of(name, cells) for name, cells in named.items())
    own = replace(schema, heads=Table.of(with_sources(heads, schema.columns)))
    table, by_step = own.read(future, notes), _rows_by_step(ending, future)
    steps = np.flatnonzero(by_step >= 0)
    rows = by_step[steps]
    ids = tuple(head.id for head in own.given)
    asked = replace(encoder, inputs=encoder.sources, given_ids=ids)
    notes += (doubt.sentence for doubt in doubts_about(own, asked, table))
    others = ending.others[np.minimum(np.arange(len(by_step)), len(ending.others) - 1)]
    for code, span, head in zip(
        encoder.sources, spans(encoder.sources), schema.inputs, strict=True
    ):
        if head.known_ahead:
            blanks = rows[table.column(head.id).missing[rows]]
            if len(blanks) and not code.has_missing_class:
                raise InputError(
                    tr(
                        "Row {row} of the future has no {name}.",
                        row=blanks[0] + 1,
                        name=quoted(head.name),
                    )
                )
            others[steps, span] = encode_columns([code], table, rows)
    return replace(ending, others=others, steps_given=len(by_step)), int(steps[-1]) + 1


def _known_ahead(schema: Schema) -> list[Column]:
    if heads := [head for head in schema.inputs if head.known_ahead]:
        return heads
    raise InputError(tr("No input of this series is known ahead, so there is no future to give."))


def _rows_by_step(ending: Ending, future: Table) -> Integers:
    """The row for each step, or −1 for the table's own, as far as they go without a gap."""
    if not len(future):
        raise InputError(tr("The future has no rows."))
    places = places_by_name([column.name for column in future.columns], [ending.time])
    if not places or ending.calendar.unit == "uneven":
        return np.r_[np.arange(len(future)), np.full(max(ending.steps_given - len(future), 0), -1)]
    times = _times(ending.time, future, future.columns[places[ending.time]])
    wanted = ending.times(min(ending.steps_given + len(future), MAX_STEPS_AHEAD))
    row_of = {round(time, 6): row for row, time in enumerate(times.numbers.tolist())}
    rows = np.array([*(row_of.get(round(time, 6), -1) for time in wanted.numbers.tolist()), -1])
    own = min(ending.steps_given, len(wanted))
    rows = rows[: own + np.argmax(rows[own:] < 0)]
    if not (rows >= 0).any():
        if not own:
            raise InputError(
                tr(
                    "The forecast begins at {first}, but the future has no such row.",
                    first=wanted.text(0),
                )
            )
        raise InputError(
            tr(
                "The forecast begins at {first} and the table's own rows reach {last}, but the "
                "future has no row among those or just after.",
                first=wanted.text(0),
                last=wanted.text(own - 1),
            )
        )
    return rows


def _times(head: Column, future: Table, given: Column) -> Column:
    is_split = future.time is not None and future.time.id == given.id
    times = conformed(head, future.time if is_split and future.time else given)
    refuse_strays([times])
    return times

"""A saved run without its samples."""

from dataclasses import replace

import numpy as np

from ..encoding import CategoryCode
from ..encoding.encoder import given_codes
from ..model import SeriesModel
from ..series.timeline import FEWEST_VALUES
from ..table import DAY, Column, Table, is_clock
from ..training.state import Learned
from .saved_run import SavedRun


def without_samples(run: SavedRun) -> SavedRun:
    """Its table becomes a few made-up rows that name every class: enough to predict and go on."""
    stage, encoder = run.stage, run.stage.encoder
    model = run.model
    ending = model.ending if isinstance(model, SeriesModel) else None
    ids = [column.id for column in stage.table.given]
    given = given_codes(ids, model.series.sources) if model.series else encoder.given
    codes = {code.column_id: code for code in given + encoder.standards}
    count = max(
        FEWEST_VALUES if ending else 1,
        len(encoder.standards),
        *(len(getattr(code, "classes", ())) for code in codes.values()),
    )
    joined = [code.column_id for code in encoder.standards if encoder.is_joined]
    columns = []
    if ending:
        columns += _time_columns(stage.table, ending.times(count))
    for column in stage.table.in_use:
        if column.derivation:
            columns.append(column)  # The table works it out from the made-up rows.
            continue
        code = codes[column.id]
        if column.id in joined:
            made = Column.of_numbers("", np.arange(count) % len(joined) == joined.index(column.id))
        elif isinstance(code, CategoryCode):
            made = Column.of_words("", np.resize(code.classes, count).tolist())
        else:
            made = Column.of_numbers("", np.full(count, code.fill))
        made = made if column.kind == "date" else made.as_kind(column.kind)
        columns.append(replace(column, numbers=made.numbers, codes=made.codes, labels=made.labels))
    for column in stage.table.in_role("sequence"):  # Later files are grouped by its name.
        made = Column.of_words("", ["1"] * count)
        columns.append(replace(made, name=column.name, role="sequence", id=column.id))
    table = Table(tuple(columns), -1 - np.arange(count), 0)
    schema = model.schema
    ranges = {column_id: met.blurred() for column_id, met in schema.ranges.items()}
    learned = Learned(run.checkpoints[-1].cycle, replace(schema, ranges=ranges))
    assessment = stage.assessment and stage.assessment.without_samples(model, table)
    stage = replace(stage, table=table, learned=learned, ending=ending, assessment=assessment)
    return SavedRun((replace(run.checkpoints[-1], stage=stage),), run.curves)


def _time_columns(table: Table, times: Column) -> list[Column]:
    """The table's own, with these times. A day and a time of day may be in two."""
    columns, clock = table.in_role("time"), times.numbers % DAY
    parts = {True: clock, False: times.numbers - clock} if len(columns) > 1 else {}
    return [
        replace(
            each,
            numbers=parts.get(is_clock(each.notation.dates), times.numbers),
            codes=times.codes,
            labels=("",),
        )
        for each in columns
    ]

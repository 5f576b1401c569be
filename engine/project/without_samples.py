"""A saved run without its samples."""

from dataclasses import replace

import numpy as np

from ..encoding import CategoryCode
from ..table import Column, Table
from ..training.state import Learned
from .saved_run import SavedRun


def without_samples(run: SavedRun) -> SavedRun:
    """Its table becomes a few made-up rows that name every class: enough to predict and go on."""
    stage, encoder = run.stage, run.stage.encoder
    codes = {code.column_id: code for code in encoder.given + encoder.standards}
    count = max(
        len(encoder.standards), *(len(getattr(code, "classes", ())) for code in codes.values())
    )
    joined = [code.column_id for code in encoder.standards if encoder.is_joined]
    columns = []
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
        made = made.as_kind(column.kind)
        columns.append(replace(column, numbers=made.numbers, codes=made.codes, labels=made.labels))
    table = Table(tuple(columns), -1 - np.arange(count), 0)
    schema = run.model.schema
    ranges = {column_id: met.blurred() for column_id, met in schema.ranges.items()}
    learned = Learned(run.checkpoints[-1].cycle, replace(schema, ranges=ranges))
    stage = replace(stage, table=table, learned=learned)
    return SavedRun((replace(run.checkpoints[-1], stage=stage),), run.curves)

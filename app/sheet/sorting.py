"""The order in which rows are shown. Training never sees it."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...engine import Table
from ...engine.arrays import Floats, Integers
from ...engine.scores import series_results
from ...engine.table import Column, label_order
from .headings import Heading
from .live import results_by_column

if TYPE_CHECKING:
    from ...engine.scores import Scores


class Sort(NamedTuple):
    key: tuple[int, str]
    is_descending: bool


def sorted_rows(
    heading: Heading, table: Table, scores: "Scores | None", is_descending: bool
) -> Integers | None:
    """Missing cells come last. Errors go by their size. None if the outputs are not known."""
    if heading.part == "cell":
        keys = _cell_keys(heading.column)
    elif scores and scores.table is table:
        asked = table, np.arange(len(table)), scores.outputs
        model = scores.series_model
        found = (
            series_results(model, *asked)
            if model
            else results_by_column(scores.encoder, *asked, scores.threshold)
        )
        _, results = found[heading.column.id]
        keys = results.outputs if heading.part == "output" else np.abs(results.errors)
    else:
        return None
    # Equal cells keep their training order. Live numbers are seldom equal, and must be quick.
    is_live_number = heading.part != "cell" and heading.is_numeric
    return np.argsort(np.negative(keys) if is_descending else keys, stable=not is_live_number)


def carried_over(order: Integers, before: Table, after: Table) -> Integers:
    """The same rows in the same order after an edit, so that none jumps. New rows come last."""
    if before.row_ids is after.row_ids:
        return order
    ids = before.row_ids[order]
    by_id = np.argsort(ids)
    places = np.searchsorted(ids, after.row_ids, sorter=by_id)
    ranks = np.where(np.isin(after.row_ids, ids), np.append(by_id, 0)[places], len(order))
    return np.argsort(ranks, kind="stable")


def _cell_keys(column: Column) -> Floats:
    if column.holds_numbers:
        return column.instants
    order = sorted(
        range(1, len(column.labels)), key=lambda code: label_order(column.labels[code].casefold())
    )
    ranks = np.full(len(column.labels), np.nan)
    ranks[order] = np.arange(len(order))
    return ranks[column.codes]

"""Sizes past which input is refused at once, before it can exhaust memory."""

from .errors import InputError
from .language import tr, tr_as

MAX_CELLS = 50_000_000
MAX_COLUMNS = 5_000
MAX_STEPS_AHEAD = 10_000
MAX_CATEGORIES = 1_000
MAX_ENCODED_CELLS = 250_000_000
MAX_WEIGHTS = 5_000_000


def check_limit(count: int, limit: int, subject: str, unit: str) -> None:
    """`subject` and `unit` are translated. The unit is a bare noun, with no measure word."""
    if count > limit:
        raise InputError(
            tr(
                "{subject} would have {count:,} {unit}; the limit is {limit:,}.",
                subject=subject,
                count=count,
                unit=unit,
                limit=limit,
            )
        )


def check_table_size(rows: int, columns: int) -> None:
    check_column_count(columns)
    check_cell_count(rows * columns)


def check_column_count(count: int) -> None:
    check_limit(
        count, MAX_COLUMNS, tr_as("what is too large", "The table"), tr_as("limited", "columns")
    )


def check_cell_count(count: int) -> None:
    check_limit(
        count, MAX_CELLS, tr_as("what is too large", "The table"), tr_as("limited", "cells")
    )

"""Sizes past which input is refused at once, before it can exhaust memory."""

from .errors import InputError

MAX_CELLS = 50_000_000
MAX_COLUMNS = 5_000
MAX_STEPS_AHEAD = 10_000
MAX_CATEGORIES = 1_000
MAX_ENCODED_CELLS = 250_000_000
MAX_WEIGHTS = 5_000_000


def check_limit(count: int, limit: int, subject: str, unit: str) -> None:
    if count > limit:
        raise InputError(f"{subject} would have {count:,} {unit}; the limit is {limit:,}.")


def check_table_size(rows: int, columns: int) -> None:
    check_limit(columns, MAX_COLUMNS, "The table", "columns")
    check_limit(rows * columns, MAX_CELLS, "The table", "cells")

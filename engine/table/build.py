"""Tables from values in memory: lists, arrays, mappings, and pandas' frames and series."""

import math
import numbers
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, time
from typing import Any

import numpy as np

from ..errors import CellTypeError, InputError
from ..grammar import numeral
from ..language import tr, tr_as, tr_count
from ..messages import quoted
from .cells import is_missing
from .choices import ColumnChoice, with_choices
from .classes import with_one_spelling
from .column import Column, Kind, Role
from .date_spelling import iso_pattern
from .table import Table

MOST_TRUTH_TABLE_INPUTS = 16

_NOTHING = ("NoneType", "NAType", "NaTType", "MaskedConstant")  # By name, to load no library.
_MOST_NUMBERED_CLASSES = 20
_ROWS_AT_ONCE = 512


def table_of(
    inputs: Any, standards: Any = None, kinds: Mapping[ColumnChoice, Kind] | None = None
) -> Table:
    """Each argument is a mapping or frame of columns, a list of rows, or one list of values.

    `standards` may also name one of the inputs' columns.
    """
    given = named_values(inputs, "x", tr_as("what Python was given", "inputs"))
    if isinstance(standards, str) and standards in given:
        wanted = {standards: given.pop(standards)}
    elif standards is None or isinstance(standards, str):
        raise InputError(
            tr(
                "Give the standards' values, as in table_of(x, y), or their column's name, as in "
                "table_of(frame, {name}).",
                name=quoted(next(reversed(given), "y")),
            )
        )
    else:
        wanted = named_values(standards, "y", tr_as("what Python was given", "standards"))
    columns = [column_of(name, values) for name, values in given.items()]
    columns += [column_of(name, values, "standard") for name, values in wanted.items()]
    table = with_choices(Table.of(columns), kinds=kinds) if kinds else Table.of(columns)
    for column in table.columns:
        if column.kind == "category" and not kinds and look_like_amounts(column.labels):
            argument = f"kinds={{{column.name!r}: 'number'}}"
            warnings.warn(
                tr(
                    "Column {name} holds strings, so each is a class. If they are amounts, add "
                    "{argument}.",
                    name=quoted(column.name),
                    argument=argument,
                ),
                stacklevel=2,
            )
    return table


def column_of(name: str, values: Any, role: Role = "input") -> Column:
    """Numbers, or a category if any value is a string or pandas says so."""
    column = cells_of(name, values).as_role(role)
    if (column.kind == "date" or len(column.labels) == 1) and not is_categorical(values):
        return column
    column = column.as_kind("category")
    words = ("" if is_missing(label) else label.strip() for label in column.labels)
    return with_one_spelling(column.relabelled(words))


def cells_of(name: str, values: Any) -> Column:
    """Numbers and strings side by side, before anything is known about what they mean."""
    cells = _array(values)
    if cells.ndim != 1:
        raise InputError(tr("Column {name} must be one list of values.", name=quoted(name)))
    if cells.dtype.kind in "biuf":
        return Column.of_numbers(name, cells)
    if cells.dtype.kind == "m":
        raise InputError(
            tr("Column {name} holds lengths of time. Give them as numbers.", name=quoted(name))
        )
    if cells.dtype.kind == "M":
        return _times_of(name, cells)
    items = cells.tolist()
    if any(
        issubclass(kind, date | time) and kind.__name__ not in _NOTHING
        for kind in set(map(type, items))
    ):
        texts = ("" if type(item).__name__ in _NOTHING else str(item) for item in items)
        return Column.of_words(name, texts, kind="date")
    words = Column.of_words(name, (item if isinstance(item, str) else "" for item in items))
    amounts = Column.of_numbers(name, [_number(name, item) for item in items])
    return replace(amounts, codes=words.codes, labels=words.labels)


def is_categorical(values: Any) -> bool:
    return str(getattr(values, "dtype", "")) == "category"


def is_frame(values: Any) -> bool:
    """A mapping of columns or a data frame, but no series."""
    return hasattr(values, "keys") and not hasattr(values, "dtype")


def named_values(values: Any, stem: str, subject: str) -> dict[str, Any]:
    """Each column's values by its name. Nameless ones are x1, x2 and so on, after `stem`.

    `subject` is a translated noun for the values.
    """
    if is_frame(values):
        columns = {str(name): values[name] for name in values.keys()}  # noqa: SIM118
        if len(columns) < len(values.keys()):
            raise InputError(
                tr("Two columns of the {subject} have the same name.", subject=subject)
            )
        return columns
    if isinstance(values, list | tuple) and values and all(map(is_frame, values)):
        names = dict.fromkeys(name for record in values for name in record)
        return {str(name): [record.get(name) for record in values] for name in names}
    cells = _array(values)
    is_ragged = cells.ndim == 1 and cells.dtype == object
    if is_ragged and any(isinstance(row, list | tuple | np.ndarray) for row in cells):
        lengths = list(map(np.size, cells))
        usual = max(Counter(lengths).items(), key=lambda item: item[::-1])[0]
        at = next((at for at, length in enumerate(lengths) if length != usual), 0)
        raise InputError(
            tr_count(
                "Row {row} of the {subject} has {count:,} value, but the others have {usual}.",
                "Row {row} of the {subject} has {count:,} values, but the others have {usual}.",
                lengths[at],
                row=at + 1,
                subject=subject,
                usual=usual,
            )
        )
    if cells.ndim == 1:
        name = getattr(values, "name", None)
        return {name if isinstance(name, str) and name.strip() else stem: values}
    if cells.ndim != 2:
        raise InputError(
            tr("The {subject} must be rows of values, or columns by name.", subject=subject)
        )
    if cells.shape[1] == 1:
        return {stem: cells[:, 0]}
    return {f"{stem}{at + 1}": column for at, column in enumerate(_columns_of(cells))}


def blank_table() -> Table:
    return replace(table_of({"x1": [], "x2": []}, {"y": []}), is_sketch=True)


def truth_table(input_count: int) -> Table:
    """Every row of 0s and 1s in counting order, with the standards left to fill in."""
    if not 1 <= input_count <= MOST_TRUTH_TABLE_INPUTS:
        raise InputError(tr("A truth table has 1 to {most} inputs.", most=MOST_TRUTH_TABLE_INPUTS))
    rows = np.arange(2**input_count)[:, None] >> np.arange(input_count)[::-1] & 1
    return replace(table_of(rows, np.full(len(rows), np.nan)), is_sketch=True)


def _times_of(name: str, times: np.ndarray) -> Column:
    seconds = (times.astype("M8[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "s")
    pattern = "%Y-%m" if times.dtype == "M8[M]" else iso_pattern(seconds)
    return Column.of_times(name, seconds, pattern=pattern)


def _columns_of(cells: np.ndarray) -> np.ndarray:
    """Turned a piece at a time, since taking each column in turn reads all the memory each time."""
    if cells.flags.f_contiguous:
        return cells.T
    columns = np.empty(cells.shape[::-1], cells.dtype)
    for first in range(0, len(cells), _ROWS_AT_ONCE):
        columns[:, first : first + _ROWS_AT_ONCE] = cells[first : first + _ROWS_AT_ONCE].T
    columns.flags.writeable = False  # So that each column can be kept without a copy.
    return columns


def _array(values: Any) -> np.ndarray:
    # numpy.ma is slow to load, and only a subclass can be one of its arrays.
    is_subclass = isinstance(values, np.ndarray) and type(values) is not np.ndarray
    if is_subclass and isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), None, values.data)  # pyright: ignore
    return np.asarray(values) if hasattr(values, "__array__") else np.array(values, dtype=object)


def _number(name: str, item: Any) -> Any:
    if isinstance(item, float | int):
        return item
    if isinstance(item, str) or type(item).__name__ in _NOTHING:
        return math.nan
    if isinstance(item, numbers.Number | np.bool_) and not isinstance(item, complex):
        return item
    raise CellTypeError(
        tr(
            "Column {name} holds {text}: no number and no string.",
            name=quoted(name),
            text=quoted(repr(item)),
        )
    )


def look_like_amounts(labels: tuple[str, ...]) -> bool:
    some = labels[1:200]
    return len(some) > _MOST_NUMBERED_CLASSES and sum(bool(numeral(w)) for w in some) > 0.9 * len(
        some
    )

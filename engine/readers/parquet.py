"""A Parquet file, whose columns come with their types."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import pyarrow.parquet

from ..errors import InputError
from ..language import tr, tr_as
from ..limits import MAX_CELLS, check_cell_count, check_limit, check_table_size
from ..messages import quoted
from ..table import Kind
from ..table.arrow import Texts, as_list, pa, pc
from .grid import Grid, trimmed
from .options import ReadOptions, Request
from .records import HEAD_ROWS
from .value_cells import decimal_of_text_cells

# As much as the largest table takes as text.
_MAX_UNPACKED_BYTES = 20 * MAX_CELLS
_UNNAMED_INDEX = "__index_level_"


def read_parquet(data: bytes, request: Request) -> Grid:
    with _faults_explained():
        return _read(pa.BufferReader(data), request)


def _read(source: Any, request: Request) -> Grid:
    metadata = pyarrow.parquet.read_metadata(source)
    check_table_size(metadata.num_rows, metadata.num_columns)
    groups = [metadata.row_group(at) for at in range(metadata.num_row_groups)]
    _check_bytes(sum(group.total_byte_size for group in groups))
    # A list holds any number of values in one row.
    values = sum(g.column(at).num_values for g in groups for at in range(g.num_columns))
    check_cell_count(values)

    schema = metadata.schema.to_arrow_schema()
    # Each word is loaded once, so that its copies can be measured before they are made.
    words = [field.name for field in schema if _is_string(field.type)]
    file = pyarrow.parquet.ParquetFile(source, metadata=metadata, read_dictionary=words)
    table = file.read()
    _check_bytes(sum(_bytes_of_words(piece) for column in table.columns for piece in column.chunks))

    notes: list[str] = []
    strings = (
        _spelled(table[at][:HEAD_ROWS], ".") for at, f in enumerate(schema) if f.name in words
    )
    decimal = request.options.decimal or decimal_of_text_cells(
        map(as_list, strings), notes, request.expected
    )
    columns = []
    for column in table.columns:
        columns.append(_spelled(column, decimal))
        request.progress(len(columns) / table.num_columns)

    pandas = schema.pandas_metadata or {}
    # Parquet itself forgets that whole numbers were a category.
    categories = [
        c["field_name"] for c in pandas.get("columns", ()) if c["pandas_type"] == "categorical"
    ]
    index = pandas.get("index_columns", ())
    kinds: list[Kind | None] = [
        "category" if f.name in categories else _kind(f.type) for f in schema
    ]
    return Grid(
        columns,
        ["index" if name.startswith(_UNNAMED_INDEX) else name for name in schema.names],
        ReadOptions("parquet", decimal=decimal),
        notes,
        kinds={at: kind for at, kind in enumerate(kinds) if kind},
        roles={at: "ignored" for at, name in enumerate(schema.names) if name in index},
    )


def _kind(arrow_type: Any) -> Kind | None:
    """None for strings, which may be anything."""
    if _is_number(arrow_type):
        return "number"
    if pa.types.is_dictionary(arrow_type) or pa.types.is_boolean(arrow_type):
        return "category"
    if pa.types.is_temporal(arrow_type) and not pa.types.is_duration(arrow_type):
        return "date"
    return None if _is_string(arrow_type) else "text"


def _spelled(column: Any, decimal: str) -> Texts:
    """The cells as text, in which numbers take the mark of any that are stored as text."""
    arrow_type = column.type
    if pa.types.is_dictionary(arrow_type):
        column = column.cast(arrow_type := arrow_type.value_type)
    if pa.types.is_boolean(arrow_type):
        texts = pc.if_else(column, "TRUE", "FALSE")
    elif _is_number(arrow_type):
        texts = column.cast(pa.string())
        texts = texts if decimal == "." else pc.replace_substring(texts, ".", decimal)
    elif pa.types.is_timestamp(arrow_type):
        texts = _spelled_times(column)
    elif pa.types.is_time(arrow_type):
        texts = pc.replace_substring_regex(column.cast(pa.string()), r"\.0+$", "")
    elif _is_string(arrow_type) or pa.types.is_temporal(arrow_type):
        texts = column.cast(pa.string())
    else:
        texts = pc.if_else(column.is_valid(), "(other data)", "")
    texts.validate(full=True)
    return trimmed(texts.fill_null("").chunks)


def _spelled_times(column: Any) -> Any:
    """With no more digits than they need, and on their own zone's clock."""
    zone = column.type.tz
    with suppress(pa.ArrowInvalid):
        column = column.cast(pa.timestamp("s", zone))
    if not zone and pc.all(pc.equal(column, pc.floor_temporal(column, unit="day"))).as_py():
        column = column.cast(pa.date32())
    try:
        return column.cast(pa.string())
    except pa.ArrowInvalid:  # On Windows, Arrow may have no list of time zones. Python has.
        return _spelled_by_python(column)


def _spelled_by_python(column: Any) -> Any:
    def spelled(time: datetime) -> str:
        own = time.replace(tzinfo=UTC).astimezone(zone)
        return f"{own.replace(tzinfo=None)}{'Z' if zone.key == 'UTC' else own.strftime('%z')}"

    try:
        zone = ZoneInfo(column.type.tz)
        times = column.cast(pa.timestamp("us"), safe=False).to_pylist()
        texts = [time and spelled(time) for time in times]
    except (LookupError, ValueError, OSError, OverflowError):  # No such zone, or no such year.
        return column.cast(pa.timestamp(column.type.unit, "+00:00")).cast(pa.string())
    return pa.chunked_array([texts], pa.string())


def _is_number(arrow_type: Any) -> bool:
    types = pa.types
    return any(test(arrow_type) for test in (types.is_integer, types.is_floating, types.is_decimal))


def _is_string(arrow_type: Any) -> bool:
    return arrow_type in (pa.string(), pa.large_string(), pa.string_view())


def _bytes_of_words(piece: Any) -> int:
    if not (pa.types.is_dictionary(piece.type) and _is_string(piece.type.value_type)):
        return 0
    return pc.sum(pc.binary_length(piece.dictionary).take(piece.indices)).as_py() or 0


def _check_bytes(count: int) -> None:
    check_limit(count, _MAX_UNPACKED_BYTES, tr("Unpacked, the file"), tr_as("limited", "bytes"))


@contextmanager
def _faults_explained() -> Iterator[None]:
    try:
        yield
    except (InputError, InterruptedError):
        raise
    # The last three come of damage to what pandas noted in the file.
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            tr("This is not a Parquet file, or it is damaged: {cause}.", cause=quoted(str(error)))
        ) from error

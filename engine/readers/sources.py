"""From a path or a pasted text to a grid, through the reader for its format."""

import codecs
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from .arff import read_arff
from .delimited import read_delimited
from .fann import read_fann
from .formats import binary_format, text_format
from .grid import Grid
from .libsvm import read_libsvm
from .options import ENCODINGS, FORMATS, TRANSPOSABLE, Request
from .stored_header import without_stored_header

# Twenty bytes for each cell of the largest table.
MAX_FILE_BYTES = 1_000_000_000

# UTF-8 reads both of these, since a byte-order mark is removed whatever the encoding.
_SHOWN_AS = {"ascii": "utf-8", "utf-8-sig": "utf-8"}
_BLOCK_BYTES = 1 << 16


def grid_of_file(path: Path, request: Request) -> Grid:
    try:
        with path.open("rb") as stream:
            name = request.options.format or binary_format(stream.peek(16))
            _check_direction(name, request)
            # A database is never read whole, so its other tables may be of any size.
            data = b"" if name == "sqlite" else _read_within_limit(stream, path.stat().st_size)
    except OSError as error:
        raise InputError(
            tr("Cannot read the file: {cause}.", cause=error.strerror or error)
        ) from error
    if name == "sqlite":
        from .database import read_database

        return without_stored_header(read_database(path, request))
    if name == "workbook":
        from .workbook import read_workbook

        return read_workbook(data, request)
    if name == "parquet":
        from .parquet import read_parquet

        return without_stored_header(read_parquet(data, request))
    text, encoding = decode_text(data, request.options.encoding)
    del data
    return grid_of_text(text, replace(request, options=replace(request.options, encoding=encoding)))


def grid_of_text(text: str, request: Request) -> Grid:
    text = text.removeprefix("\ufeff")
    name = request.options.format or text_format(text)
    _check_direction(name, request)
    readers = {"text": read_delimited, "arff": read_arff, "fann": read_fann, "libsvm": read_libsvm}
    if name not in readers:
        raise InputError(tr("Text cannot be read in the format {name}.", name=quoted(name)))
    return readers[name](text, request)


def _check_direction(name: str | None, request: Request) -> None:
    if request.options.transpose and name is not None and name not in TRANSPOSABLE:
        raise InputError(
            tr(
                "Only text and workbooks can be transposed, and this is {format}.",
                format=FORMATS[name],
            )
        )


def _read_within_limit(stream: BinaryIO, size: int) -> bytes:
    # A pipe has no size to check beforehand.
    if size <= MAX_FILE_BYTES:
        data = stream.read(size or MAX_FILE_BYTES + 1)
        if len(data) <= MAX_FILE_BYTES:
            return data
    raise InputError(
        tr("The file is larger than the limit of {limit:,} bytes.", limit=MAX_FILE_BYTES)
    )


def decode_text(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    import chardet

    encoding = (
        encoding
        or chardet.detect(
            _telling_part(data),
            include_encodings=[*ENCODINGS, *_SHOWN_AS, "utf-16-le", "utf-16-be", "utf-32"],
            compat_names=False,
        )["encoding"]
    )
    if encoding is None:
        raise InputError(tr("This is not text, a workbook, Parquet or an SQLite database."))
    try:
        name = codecs.lookup(encoding).name
        return data.decode(name), _SHOWN_AS.get(name, name)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            tr(
                "Line {line:,} is not {encoding} text; choose the encoding.",
                line=line,
                encoding=encoding,
            )
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            tr("There is no text encoding named {name}.", name=quoted(encoding))
        ) from None


def _telling_part(data: bytes) -> bytes:
    """From about the first accent on, which may follow megabytes of digits."""
    starts = range(0, len(data), _BLOCK_BYTES)
    start = next((at for at in starts if not data[at : at + _BLOCK_BYTES].isascii()), 0)
    return data[start : start + 4 * _BLOCK_BYTES]

"""The ways to read: a file, a pasted text, or a file with another table's columns."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError, ReadingNote
from ..language import tr
from ..messages import listed
from ..progress import Progress, unwatched
from ..table import Column, Kind, Table
from ..table.build import is_frame
from ..table.choices import ColumnChoice, with_choices
from ..table.conform import appended, refuse_derived
from ..table.following import with_derived_like, without_derived
from .options import Reading, ReadOptions, Request

if TYPE_CHECKING:
    from .matching import Matched

_GUESS_ALL = ReadOptions()


def read_file(
    path: str | PathLike[str], options: ReadOptions = _GUESS_ALL, progress: Progress | None = None
) -> Reading:
    """Read a data file, guessing whatever `options` leaves open, and each kind and role."""
    from .assembly import assemble
    from .sources import grid_of_file

    with _naming(path):
        _stage(progress, 0, 0)(0)
        grid = grid_of_file(Path(path), Request(options, _stage(progress, 0, 0.6)))
        reading = assemble(grid, Request(options, _stage(progress, 0.6, 1)))
    _stage(progress, 1, 1)(1)
    return reading


def read_text(
    text: str, options: ReadOptions = _GUESS_ALL, progress: Progress | None = None
) -> Reading:
    """Read a table that was pasted."""
    from .assembly import assemble
    from .sources import grid_of_text

    if not text.isascii():  # A clipboard can hold half of a surrogate pair, which is no text.
        text = text.encode(errors="replace").decode()
    grid = grid_of_text(text, Request(options, _stage(progress, 0, 0.6)))
    return assemble(grid, Request(options, _stage(progress, 0.6, 1)))


def split_columns(
    text: str, is_from_sheet: bool = False, progress: Progress = unwatched
) -> list[Sequence[str]]:
    """Cut a block of cells that is pasted over others. A sheet's are parted by tabs alone."""
    from .clipboard import columns_of_block

    return columns_of_block(text, is_from_sheet, progress) if text else []


def read_frame(frame: Any, options: ReadOptions = _GUESS_ALL) -> Reading:
    """Read a data frame, or a mapping of columns, with the guesses that a file gets."""
    from .frames import assemble_frame

    return assemble_frame(frame, Request(options, _stage(None, 0, 1)))


def read_table(
    source: Any,
    *,
    standards: Iterable[ColumnChoice] = (),
    ignore: Iterable[ColumnChoice] = (),
    kinds: Mapping[ColumnChoice, Kind] | None = None,
    time: ColumnChoice | None = None,
    sequence: ColumnChoice | None = None,
    group: ColumnChoice | None = None,
    known_ahead: Iterable[ColumnChoice] = (),
    options: ReadOptions = _GUESS_ALL,
) -> Table:
    """Read a data file, or a data frame in the same way. Columns go by name or number from 1."""
    source = _with_dated_index(source.to_frame() if hasattr(source, "to_frame") else source, time)
    read = read_frame if is_frame(source) else read_file
    reading = read(source, options)
    table = with_choices(
        reading.table,
        standards=standards,
        ignore=ignore,
        kinds=kinds,
        time=time,
        sequence=sequence,
        group=group,
        known_ahead=known_ahead,
    )
    for note in reading.as_chosen(table).notes:
        warnings.warn(str(note), ReadingNote, stacklevel=2)
    return table


def read_like(
    path: str | PathLike[str],
    columns: Sequence[Column],
    options: ReadOptions = _GUESS_ALL,
    progress: Progress | None = None,
    notes: list[str] | None = None,
) -> Table:
    """Read a file's rows into the training table's `columns`, of which only inputs are needed.

    Derived columns are worked out, never read.
    Sentences on whatever was skipped or assumed are added to `notes`.
    """
    return read_matched(path, columns, options, progress, notes).table


def read_matched(
    path: str | PathLike[str],
    columns: Sequence[Column],
    options: ReadOptions = _GUESS_ALL,
    progress: Progress | None = None,
    notes: list[str] | None = None,
    *,
    keep: Iterable[ColumnChoice] | bool = False,
    adds_classes: bool = False,
) -> "Matched":
    """Like `read_like`, and with the columns to `keep`, or all of them, as they are written."""
    from .matching import match_columns
    from .sources import grid_of_file

    expected = without_derived(columns)
    with _naming(path):
        grid = grid_of_file(Path(path), Request(options, _stage(progress, 0, 0.6), expected))
        request = Request(options, _stage(progress, 0.6, 1), expected)
        matched = match_columns(grid, request, keep, adds_classes)
        refuse_derived(grid.names or (), columns)
    if notes is not None:
        notes += grid.notes
    return replace(matched, table=Table.of(with_derived_like(columns, matched.table.columns)))


def append_file(
    table: Table,
    path: str | PathLike[str],
    options: ReadOptions = _GUESS_ALL,
    progress: Progress | None = None,
    notes: list[str] | None = None,
) -> Table:
    """The table with a file's rows below it. Columns are matched by name, and empty rows go."""
    rows = read_matched(path, table.columns, options, progress, notes, adds_classes=True).table
    found = {column.id for column in rows.columns}
    if notes is not None and (
        lacking := [c.name for c in table.columns if c.id not in found and not c.derivation]
    ):
        notes.append(
            tr("The file has no {names}, so those cells are empty.", names=listed(lacking, 3))
        )
    is_blank = np.all([column.missing for column in rows.columns], axis=0)
    with _naming(path):
        return appended(table, rows.take(np.flatnonzero(~is_blank)))


def _with_dated_index(frame: Any, time: ColumnChoice | None) -> Any:
    """pandas keeps a series' times in its index, which is of no use to any other table."""
    if type(getattr(frame, "index", None)).__name__ not in ("DatetimeIndex", "PeriodIndex"):
        return frame
    name = frame.index.name or "date"
    is_wanted = name not in frame and (len(frame.keys()) == 1 or time == name)
    return frame.assign(**{str(name): frame.index}) if is_wanted else frame


def _stage(progress: Progress | None, start: float, end: float) -> Progress:
    return lambda fraction: progress and progress(start + fraction * (end - start))


@contextmanager
def _naming(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(
            tr("{path}: {fault}", path=" ".join(str(path).splitlines()), fault=error)
        ) from error

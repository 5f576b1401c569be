"""The flags that say how a data file is read, shared by every command that reads one."""

import argparse
import shlex
from collections.abc import Iterator
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import cast

from ...engine import InputError
from ...engine.language import tr, tr_as
from ...engine.messages import quoted, with_commas
from ...engine.project import EXTENSION
from ...engine.readers import FORMATS, Reading, ReadOptions, read_file
from ...engine.table import DATE_ORDERS, KINDS, Kind, Table, find_column, with_choices
from .terminal import progress_bar

_SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "spaces": " ", "bar": "|"}
_ALIASES = {"space": " ", "\\t": "\t", "point": "."}


def add_reading_arguments(parser: argparse.ArgumentParser, *, columns: bool = True) -> None:
    """Add the flags. Without `columns`, only those that `options_from` needs."""
    if columns:
        _add_column_arguments(parser)
    add = parser.add_argument_group(
        tr("reading the file"), tr("What is not given is guessed.")
    ).add_argument
    add("--format", choices=FORMATS, help=tr("the kind of file"))
    add("--encoding", metavar="NAME", help=tr("such as utf-8, cp1252 or gbk"))
    add(
        "--separator",
        type=_mark,
        metavar="MARK",
        help=tr("one character, or {names}", names=with_commas(_SEPARATOR_NAMES)),
    )
    add("--decimal", type=_mark, metavar="MARK", help=tr("the decimal mark: point or comma"))
    add("--dates", choices=DATE_ORDERS, help=tr("the order of day, month and year in 01/02/03"))
    add(
        "--header",
        action=argparse.BooleanOptionalAction,
        help=tr("the first row names the columns"),
    )
    add("--skip-rows", type=int, metavar="N", help=tr("lines above the table"))
    add("--transpose", action="store_true", help=tr("each column of the file is a sample"))
    add("--sheet", metavar="NAME", help=tr("a workbook's sheet or a database's table"))
    add(
        "--missing",
        action="append",
        default=[],
        metavar="WORD",
        help=tr("another word for a missing cell; may be repeated"),
    )
    add(
        "--not-missing",
        action="append",
        default=[],
        metavar="WORD",
        help=tr("a code such as -200, or a class such as NA, that is real data; may be repeated"),
    )


def options_from(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**{f.name: getattr(arguments, f.name) for f in fields(ReadOptions)})


def read_with_progress(arguments: argparse.Namespace) -> Reading:
    if Path(arguments.file).suffix.lower() == EXTENSION:
        raise InputError(tr("{path} is a project, not a data file.", path=arguments.file))
    with progress_bar(tr("Reading")) as progress:
        reading = read_file(arguments.file, options_from(arguments), progress)
    reading = replace(reading, notes=(*reading.notes, *_hints(reading)))
    ignored = {find_column(reading.table, choice).role for choice in arguments.ignore}
    is_overruled = arguments.standard or "standard" in ignored
    return reading.without_standard_guess() if is_overruled else reading


def has_column_flags(arguments: argparse.Namespace) -> bool:
    flags = ("standard", "ignore", "kind", "time", "sequence", "group", "known_ahead")
    return any(getattr(arguments, flag) for flag in flags)


def apply_column_flags(table: Table, arguments: argparse.Namespace) -> Table:
    return with_choices(
        table,
        standards=arguments.standard,
        ignore=arguments.ignore,
        kinds=dict(arguments.kind),
        time=arguments.time,
        sequence=arguments.sequence,
        group=arguments.group,
        known_ahead=arguments.known_ahead,
    )


def _hints(reading: Reading) -> Iterator[str]:
    if reading.codes:
        flags = " ".join(f"--not-missing={code}" for code in reading.codes)
        yield tr("To keep such codes as data, add {flags}.", flags=flags)
    if reading.doubts_dates:
        yield tr("To choose it, add --dates dmy (day first), mdy (month first) or ymd.")
    if word := _word_among_numbers(reading.table):
        yield tr(
            "If {text} marks a missing cell, add --missing={word}.",
            text=quoted(word),
            word=shlex.quote(word),
        )


def _word_among_numbers(table: Table) -> str | None:
    words = (c.text(int(c.stray_rows[0])) for c in table.columns if len(c.stray_rows))
    return next((w for w in words if len(w) < 20 and not any(map(str.isdigit, w))), None)


def _add_column_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        tr_as("flags about", "columns"),
        tr("COL is a name or a number from 1. All but the last three may be repeated."),
    )
    add = partial(group.add_argument, action="append", default=[])
    add("--standard", metavar="COL", help=tr("a column to learn (a target); by default guessed"))
    add("--ignore", metavar="COL", help=tr("a column to leave out"))
    add(
        "--kind",
        type=_kind,
        metavar="COL=KIND",
        help=tr("KIND is one of {kinds}", kinds=with_commas(KINDS)),
    )
    add("--known-ahead", metavar="COL", help=tr("an input of a series whose future is known"))
    group.add_argument("--time", metavar="COL", help=tr("the rows are a time series, to forecast"))
    group.add_argument("--sequence", metavar="COL", help=tr("rows with one value form a sequence"))
    group.add_argument(
        "--group", metavar="COL", help=tr("rows with one value stay on one side of every split")
    )


def _mark(text: str) -> str:
    return (_SEPARATOR_NAMES | _ALIASES).get(text.lower(), text)


def _kind(text: str) -> tuple[str, Kind]:
    column, _, kind = text.rpartition("=")
    if not column or kind.lower() not in KINDS:
        raise argparse.ArgumentTypeError(
            tr("{text} is not COL={kinds}", text=quoted(text), kinds="|".join(KINDS))
        )
    return column, cast(Kind, kind.lower())

"""A table of an SQLite database, which is opened read-only."""

import functools
import itertools
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from ..errors import InputError
from ..language import tr
from ..limits import check_table_size
from ..messages import quoted
from .grid import Grid, gather_columns
from .options import ReadOptions, Request
from .records import HEAD_ROWS
from .sheets import GLANCE_ROWS, Glance, choose_sheet
from .value_cells import decimal_of_text_cells, spell_row

# Views and virtual tables are left out: reading one runs a query of unknown cost.
_TABLES = """
    SELECT name FROM sqlite_master
    WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite!_%' ESCAPE '!'
"""


def read_database(path: Path, request: Request) -> Grid:
    # With its slashes escaped too, or SQLite would refuse a share's server as the URI's host.
    name = quote(bytes(path.absolute()), safe="")
    try:
        with closing(sqlite3.connect(f"file:{name}?mode=ro", uri=True)) as database:
            return _read_table(database, request)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise InputError(
            tr("Cannot read the database: {cause}.", cause=quoted(str(error)))
        ) from error


def _read_table(database: sqlite3.Connection, request: Request) -> Grid:
    options, notes = request.options, []

    def select(what: str, table: str) -> sqlite3.Cursor:
        escaped = table.replace('"', '""')
        return database.execute(f'SELECT {what} FROM "{escaped}"')

    @functools.cache
    def glance(table: str) -> Glance:
        count, cursor = select("count(*)", table).fetchone()[0], select("*", table)
        return Glance(count, len(cursor.description), cursor.fetchmany(GLANCE_ROWS))

    tables = tuple(str(name) for (name,) in database.execute(_TABLES))
    table = choose_sheet(tables, options.sheet, glance, in_database=True)
    count, width = glance(table)[:2]
    check_table_size(count, width)
    cursor = select("*", table)
    head = cursor.fetchmany(HEAD_ROWS)
    decimal = options.decimal or decimal_of_text_cells(head, notes, request.expected)

    def rows() -> Iterator[list[str]]:
        for at, row in enumerate(itertools.chain(head, cursor)):
            if at % 500 == 0:
                request.progress(at / max(count, at + 1))
            yield spell_row(row, decimal)

    if options.sheet is None and len(tables) > 1:
        notes.append(
            tr("Read table {name}, one of {count:,} tables.", name=quoted(table), count=len(tables))
        )
    names = [column[0] for column in cursor.description]
    guessed = ReadOptions("sqlite", decimal=decimal, sheet=table)
    return Grid(gather_columns(rows(), width), names, guessed, notes, tables)

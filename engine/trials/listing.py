"""A comparison as CSV, or as cells for a spreadsheet."""

from typing import Any, TextIO

from ..settings import DECLARATIONS
from ..table import Column, Table, copied_table, write_csv
from .comparison import Comparison


def write_comparison(comparison: Comparison, stream: TextIO, each_run: bool = False) -> None:
    """Settings are written as they are typed, and numbers at full precision."""
    if texts := _texts(comparison.rows(each_run), "."):
        write_csv(Table.of(Column.of_words(n, t, kind="text") for n, t in texts.items()), stream)


def copied_comparison(comparison: Comparison, decimal: str) -> bytes:
    """The same cells under their names, for the clipboard."""
    texts = _texts(comparison.rows(), decimal)
    return copied_table(
        Table.of(Column.of_words(n, t, kind="text") for n, t in texts.items()), decimal
    )


def _texts(rows: list[dict[str, Any]], decimal: str) -> dict[str, list[str]]:
    names = rows[0] if rows else ()
    return {name: [_text(name, row[name], decimal) for row in rows] for name in names}


def _text(name: str, value: Any, decimal: str) -> str:
    if name in DECLARATIONS:
        text = DECLARATIONS[name].values.format(value)
    else:
        text = "" if value is None else str(value)
    return text.replace(".", decimal) if isinstance(value, float) else text

"""A comparison as CSV."""

from typing import Any, TextIO

from ..settings import DECLARATIONS
from ..table import Column, Table, write_csv
from .comparison import Comparison


def write_comparison(comparison: Comparison, stream: TextIO, each_run: bool = False) -> None:
    """Settings are written as they are typed, and numbers at full precision."""
    if rows := comparison.rows(each_run):
        texts = {name: [_text(name, row[name]) for row in rows] for name in rows[0]}
        write_csv(Table.of(Column.of_words(n, t, kind="text") for n, t in texts.items()), stream)


def _text(name: str, value: Any) -> str:
    if name in DECLARATIONS:
        return DECLARATIONS[name].values.format(value)
    return "" if value is None else str(value)

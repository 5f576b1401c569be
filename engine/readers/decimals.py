"""Telling a file's decimal mark."""

import itertools
from collections.abc import Sequence

import numpy as np

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..table.arrow import Texts, as_list, pa
from ..table.column import UNASKED, Column, learned_mark
from ..table.notation import as_read
from ..table.number_reading import NumberForms
from .grid import Grid

_SAMPLE_CELLS = 5_000


def decimal_of_grid(grid: Grid, models: Sequence[Column]) -> str | None:
    """`models` are the columns of an earlier table that the grid's stand for, if any."""
    amounts = [m for m in models if m.kind == "number" and m.role not in UNASKED]
    columns = [
        texts
        for texts, model in itertools.zip_longest(grid.columns, models)
        if model is None or model in amounts
    ]
    if not columns:
        return None
    step = max(1, len(grid) * len(columns) // _SAMPLE_CELLS)
    rows = pa.array(np.arange(0, len(grid), step))
    sample = pa.concat_arrays([texts.take(rows) for texts in columns])
    return guess_decimal(sample, grid.options.separator, grid.notes, learned_mark(amounts))


def guess_decimal(
    cells: Texts, separator: str | None, notes: list[str], learned: str | None = None
) -> str | None:
    """The mark that the cells show, or None. "1,234" alone shows nothing.

    `learned` is the mark of the training file, which holds unless all that show one disagree.
    """
    forms = NumberForms(cells)
    points, commas = (forms.where(lambda p, m=mark: p.marks == m).sum() for mark in ".,")
    unclear = as_list(cells.filter(forms.where(lambda parts: len(parts.marks) > 1)))
    example = next((cell for cell in unclear if "," in cell), unclear[0] if unclear else "")
    if (points or commas) and not (learned and points and commas):
        decimal = "," if commas > points else "."
        if decimal == (learned or decimal):
            return decimal
    elif learned:
        decimal = learned
        if decimal == "." and "," not in example:
            return decimal
    elif not unclear:
        return "." if separator == "," else None
    elif "," not in example:
        decimal = "."
        if separator != ";":
            return decimal
    elif separator in (",", ";"):
        # Spreadsheets separate by semicolons just where the comma is the decimal mark.
        decimal = "," if separator == ";" else "."
    else:
        raise InputError(
            tr(
                "{text} could be {whole} or {fraction}; choose the decimal mark.",
                text=quoted(example),
                whole=example.replace(",", ""),
                fraction=example.replace(",", "."),
            )
        )
    if example:
        wording = (
            tr(
                "Took {text} as {number}, as in training; if that is wrong, choose the decimal "
                "mark."
            )
            if decimal == learned
            else tr("Took {text} as {number}; if that is wrong, choose the decimal mark.")
        )
        notes.append(wording.format(text=quoted(example), number=as_read(example, decimal)))
    return decimal

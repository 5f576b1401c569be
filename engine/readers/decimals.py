"""Telling a file's decimal mark."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..table.arrow import Texts, as_list, as_mask, pa, pc
from ..table.column import UNASKED, Column, learned_mark
from ..table.notation import as_read
from ..table.number_reading import NumberForms
from .grid import Grid

_SAMPLE_CELLS = 5_000
_HUNDREDS = re.compile(r"[1-9]\d\d")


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
    sample = [texts.take(rows) for texts in columns]
    cells, separator = pa.concat_arrays(sample), grid.options.separator
    return guess_decimal(cells, separator, grid.notes, learned_mark(amounts), sample)


def guess_decimal(
    cells: Texts,
    separator: str | None,
    notes: list[str],
    learned: str | None = None,
    columns: Sequence[Texts] = (),
) -> str | None:
    """The mark that the cells show, or None. "1,234" alone shows nothing.

    `learned` is the mark of the training file, which holds unless all that show one disagree.
    `columns` are the same cells, where they are known by column.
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
    elif separator != "," and (shown := _decimal_beside_thousands(columns)):
        decimal = shown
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


def _decimal_beside_thousands(columns: Sequence[Texts]) -> str | None:
    """8.450 beside 856 has thousands: whatever pads decimals with zeros would write 856.000."""
    for cells in columns:
        forms = NumberForms(cells)
        ends_in_zero = as_mask(pc.match_substring_regex(cells, r"0\D*$"))
        padded = forms.where(lambda parts: len(parts.marks) > 1) & ends_in_zero
        if padded.any() and forms.where(lambda parts: _HUNDREDS.fullmatch(parts.digits)).any():
            return "." if "," in cells.filter(padded)[0].as_py() else ","
    return None

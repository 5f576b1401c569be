"""Telling a file's decimal mark."""

import re

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..table.arrow import Texts, as_list
from ..table.number_reading import Forms


def guess_decimal(
    cells: Texts, separator: str | None, notes: list[str], learned: str | None = None
) -> str | None:
    """The mark that the cells show, or None. "1,234" alone shows nothing.

    `learned` is the mark of the training file, which holds unless all that show one disagree.
    """
    forms = Forms(cells)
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
        taken = example.replace(",", ".") if decimal in example else re.sub("[.,]", "", example)
        wording = (
            tr(
                "Took {text} as {number}, as in training; if that is wrong, choose the decimal "
                "mark."
            )
            if decimal == learned
            else tr("Took {text} as {number}; if that is wrong, choose the decimal mark.")
        )
        notes.append(wording.format(text=quoted(example), number=taken))
    return decimal

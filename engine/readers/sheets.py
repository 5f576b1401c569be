"""Choosing the sheet of a workbook, or the table of a database, that holds the data."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import InputError
from ..language import tr
from ..messages import listed, quoted
from ..table.names import REMARK_WORDS, words_in
from .single_cells import is_value
from .value_cells import spell_row

GLANCE_ROWS = 60

_GLANCE_COLUMNS = 40
_ABOUT_WORDS = REMARK_WORDS | {
    *("about", "info", "information", "readme", "description", "instructions", "cover"),
    *("meta", "metadata", "codebook", "dictionary", "legend", "variables", "contents", "summary"),
    *("beschreibung", "hinweise", "descripción", "описание", "说明", "說明", "説明"),
}
# A sheet with this many rows of data needs no comparing, which would load all the others.
_PLAINLY_DATA_ROWS = 100


class Glance(NamedTuple):
    height: int
    width: int
    first_rows: Sequence[Sequence[object]]
    is_hidden: bool = False


def choose_sheet(
    names: Sequence[str],
    wanted: str | None,
    glance_at: Callable[[str], Glance],
    in_database: bool = False,
) -> str:
    """The sheet asked for, else the first that has not far less data than another."""
    if wanted is not None:
        alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
        if not alike:
            wording = (
                tr("There is no table {name}; choose from {names}.")
                if in_database
                else tr("There is no sheet {name}; choose from {names}.")
            )
            raise InputError(wording.format(name=quoted(wanted), names=listed(names)))
        return wanted if wanted in names else alike[0]
    amounts: dict[str, float] = {}
    for name in names:
        glance = glance_at(name)
        if not glance.height:
            continue
        share = _share_of_data(glance)
        is_aside = glance.is_hidden or not _ABOUT_WORDS.isdisjoint(words_in(name))
        amounts[name] = glance.height * glance.width * max(share, 0.1) ** 2
        if is_aside or min(glance.height, glance.width) < 2:
            amounts[name] /= 1000 if glance.is_hidden else 20
        elif share > 0.6 and glance.height >= _PLAINLY_DATA_ROWS:
            break
    if not amounts:
        raise InputError(
            tr("No table has any rows.") if in_database else tr("No sheet has any rows.")
        )
    most = max(amounts.values())
    return next(name for name, amount in amounts.items() if 3 * amount >= most)


def _share_of_data(glance: Glance) -> float:
    """The share of cells that are numbers, dates or recurring words, as prose is not."""
    rows = [spell_row(row[:_GLANCE_COLUMNS], ".") for row in glance.first_rows]
    data = sum(
        count
        for column in itertools.zip_longest(*rows, fillvalue="")
        for cell, count in Counter(column).items()
        if cell and (count > 1 or is_value(cell))
    )
    return data / max(1, sum(map(len, rows)))

"""Telling a column's unit, from its cells or else from its name."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..grammar import COMMON_UNIT, CURRENCIES, numeral
from ..language import tr
from ..limits import MAX_CATEGORIES
from ..messages import quoted
from ..table import Notation
from ..table.arrow import Texts, as_list
from ..table.number_reading import NumberForms

_IN_NAME = re.compile(rf"[(\[]\s*({COMMON_UNIT})\s*[)\]]$")
_PERCENT_IN_NAME = re.compile(r"%|percent|prozent|(?<![a-z])pct", re.IGNORECASE)
_LARGEST_USUAL_SHARE = 1.5


def read_with_unit(
    name: str, forms: NumberForms, notation: Notation, decimal: str, notes: list[str]
) -> tuple[Notation, Floats]:
    """The notation with the unit that the cells show, and their numbers in it."""
    units = forms.units()
    notation = replace(notation, unit=unit_of(name, units))
    numbers = forms.numbers(notation.but(decimal))
    bare, shares = (numbers[forms.where(lambda p, u=u: p.unit == u)] for u in ("", "%"))
    if (notation := with_percent_told(notation, name, bare, shares)).in_percent:
        numbers = forms.numbers(notation.but(decimal))
    if units["%"] and notation.in_percent:
        notes.append(
            tr("Read column {name} as percentages: 5 and 5% alike as 5.", name=quoted(name))
        )
    elif units["%"]:
        notes.append(tr("Read column {name} as percentages: 5% as 0.05.", name=quoted(name)))
    elif notation.unit and units[notation.unit]:
        notes.append(
            tr(
                "Read column {name} as numbers in {unit}.",
                name=quoted(name),
                unit=quoted(notation.unit),
            )
        )
    return notation, numbers


def unit_of(name: str, units: Counter[str]) -> str:
    """A unit beside most numbers is the column's. Beside a few, it may be another scale."""
    for unit, count in units.most_common():
        has_rival = unit in CURRENCIES and len(units.keys() & set(CURRENCIES)) > 1
        if unit and (2 * count > units.total() or has_rival):
            return unit
    found = _IN_NAME.search(name)
    return found[1] if found and found[1] != "%" else ""


def are_numbered_words(cells: Texts, units: Counter[str]) -> bool:
    """Such as "1. Poor" and "2. Good": each word has one number, so it is no unit."""
    words = {unit for unit in units if unit and not re.fullmatch(COMMON_UNIT, unit)}
    if len(words) < 2 or words != units.keys():
        return False
    different = cells.drop_null().unique()
    if len(different) > MAX_CATEGORIES:
        return False
    return sum(bool(numeral(cell)) for cell in as_list(different)) == len(words)


def with_percent_told(notation: Notation, name: str, bare: Floats, shares: Floats) -> Notation:
    """Beside 52%, or under the name "rate (%)", 31 is 31%. So is 0.31, as a spreadsheet has it."""
    if notation.unit not in ("", "%") or not (len(shares) or _PERCENT_IN_NAME.search(name)):
        return notation
    sizes = np.abs(bare[~np.isnan(bare)])
    usual = np.nanmedian(np.abs(shares)) if len(shares) else 0
    # Beside 0.9%, a bare 0.93 is nearer as 0.93% than as 93%.
    least = min(max(_LARGEST_USUAL_SHARE, 3 * usual), 10 * usual or np.inf)
    if len(sizes) and least < np.median(sizes) <= max(100, 100 * least):
        return replace(notation, unit="%", in_percent=True)
    return notation

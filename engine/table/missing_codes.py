"""Numbers such as -999 that stand for a missing cell."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..language import tr
from ..messages import counted, listed
from .cells import format_number
from .column import Column
from .notation import Notation

_NINES = re.compile(r"-?99+(\.9+)?")
_ROUND = re.compile(r"-[1-9]00+")
_FEWEST_OTHERS = 8


def with_codes_missing(
    columns: Sequence[Column], not_missing: Sequence[str], notes: list[str]
) -> tuple[list[Column], tuple[str, ...]]:
    """The columns without the cells that are plainly codes, and those codes."""
    kept = Notation(missing=tuple(not_missing)).missing_numbers
    found = [_Extreme.candidates(column) for column in columns]
    every = [each for candidates in found for each in candidates if each.code not in kept]
    codes = [
        code
        for code in dict.fromkeys(each.code for each in every if each.is_plain)
        # One 9999 may be a slip of the hand, which is for the user to mend.
        if sum(each.count for each in every if each.code == code) > 1
        or (code < 0 and _NINES.fullmatch(format_number(code)))
    ]
    result = list(columns)
    for code in codes:
        word, names, count = format_number(code), [], 0
        for at, candidates in enumerate(found):
            for each in candidates:
                if each.code == code and each.stands_apart:
                    column, notation = result[at], result[at].notation.but(missing=[word])
                    numbers = np.where(column.numbers == code, np.nan, column.numbers)
                    result[at] = replace(column, numbers=numbers, notation=notation)
                    names, count = [*names, column.name], count + each.count
        notes.append(
            tr(
                "Took {code} as a code for a missing cell in {names} ({cells}).",
                code=word,
                names=listed(names, 3),
                cells=counted(count, "cell"),
            )
        )
    return result, tuple(map(format_number, codes))


class _Extreme:
    """A column's least or greatest number, where it is written like a code."""

    def __init__(self, column: Column, code: float, nines: list[float]) -> None:
        others = column.numbers[
            ~(np.isin(column.numbers, [code, *nines]) | np.isnan(column.numbers))
        ]
        self.code, self.count = code, int((column.numbers == code).sum())
        self.is_plain = False
        self.stands_apart = True  # Enough for a code that another column has shown to be one.
        if len(others):
            gap, width = np.abs(others - code).min(), np.ptp(others)
            is_alone_below_zero = code < 0 <= others.min()
            is_far = gap > width * (10 if abs(code) < 100 else 3)
            has_nines = bool(_NINES.fullmatch(format_number(code)))
            self.is_plain = (
                len(others) >= _FEWEST_OTHERS
                and width > 0
                and (is_far or (is_alone_below_zero and has_nines))
            )
            self.stands_apart = is_alone_below_zero or gap > width

    @classmethod
    def candidates(cls, column: Column) -> list["_Extreme"]:
        if column.kind != "number" or not len(column):
            return []
        nines, rounds = [], []
        for pick in (np.fmin, np.fmax):
            end = float(pick.reduce(column.numbers))
            rounds += [end] * bool(_ROUND.fullmatch(format_number(end)))
            # Behind -9999 there may be -999.
            while _NINES.fullmatch(format_number(end)) and end not in nines:
                nines.append(end)
                end = float(
                    pick.reduce(column.numbers[~np.isin(column.numbers, nines)], initial=np.nan)
                )
        return [cls(column, code, nines) for code in sorted({*nines, *rounds})]

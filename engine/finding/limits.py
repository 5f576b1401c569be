"""Limits and cells as they are typed."""

import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..encoding import CategoryCode
from ..errors import InputError
from ..grammar import MAX_MAGNITUDE
from ..language import tr
from ..messages import listed, quoted
from ..responses import Limit, Sweep
from ..table.classes import KnownClasses

_BETWEEN = re.compile(r"\.\.|…+|[~～至到]|(?:^|\s)to(?:\s|$)")
_OPEN = (-math.inf, math.inf)


def read_limit(sweep: Sweep, bounds: Any) -> Limit:
    """From "1..5", "1 to 5", "..5" or (1, None); for a category, from "a;b" or a list."""
    if isinstance(sweep.code, CategoryCode):
        if isinstance(bounds, str) and bounds not in sweep.code.classes:
            bounds = bounds.split(";")
        is_several = isinstance(bounds, Iterable) and not isinstance(bounds, str)
        names = bounds if is_several else [bounds]
        limit = Limit(classes=frozenset(read_class(sweep, name) for name in names))
        limit.places(sweep, math.nan)
        return limit
    ends = _BETWEEN.split(bounds) if isinstance(bounds, str) else bounds
    if not isinstance(ends, list | tuple | np.ndarray) or len(ends) != 2:
        raise InputError(
            tr(
                "Give the bounds of {name} as LOW..HIGH. One may be left out.",
                name=quoted(sweep.name),
            )
        )
    low, high = (math.nan if end in _OPEN else read_position(sweep, end) for end in ends)
    if low > high:
        raise InputError(
            tr("The low bound of {name} is above its high one.", name=quoted(sweep.name))
        )
    limit = Limit(low=low if low == low else -math.inf, high=high if high == high else math.inf)
    limit.ends(sweep)
    return limit


def read_class(sweep: Sweep, name: Any) -> str:
    code = sweep.code
    assert isinstance(code, CategoryCode)
    word = "" if name is None or name != name else str(name)
    if (found := KnownClasses(code.classes, sweep.notation).asked(word)) not in code.classes:
        raise InputError(
            tr(
                "{name} has no class {word}. Choose from {classes}.",
                name=quoted(sweep.name),
                word=quoted(word),
                classes=listed(sweep.labels),
            )
        )
    return found


def read_position(sweep: Sweep, cell: Any) -> float:
    """NaN for a missing number."""
    if isinstance(sweep.code, CategoryCode):
        return sweep.code.places[read_class(sweep, cell)]
    if isinstance(cell, int | float | np.number) and not sweep.notation.dates:
        if abs(cell) > MAX_MAGNITUDE:
            raise InputError(
                tr("{name} cannot be as large as {value:g}.", name=quoted(sweep.name), value=cell)
            )
        return float(cell)
    try:
        return sweep.notation.number("" if cell is None else str(cell).strip())
    except InputError as error:
        raise InputError(tr("{name}: {problem}", name=quoted(sweep.name), problem=error)) from None

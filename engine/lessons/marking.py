"""Marking a number, and tracing a wrong one to where it leaves the arithmetic."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..language import tr
from ..model import Model
from ..table import Table
from .by_hand import Arithmetic, Quantity, Slip

_SHARE, _LEAST, _MOST = 0.02, 0.0001, 0.002


class Mark(NamedTuple):
    is_right: bool
    at: Quantity | None = None  # The first step that departs, if that can be told.
    slip: str = ""


def arithmetic_of(model: Model, table: Table, row: int, rate: float) -> Arithmetic:
    rows = np.array([row])
    inputs, standards = model.inputs_for(table, rows), model.encoder.encode_standards(table, rows)
    if any(column.missing[row] for column in table.in_use):
        raise InputError(
            tr("Row {row} has a missing cell, so it cannot be worked out by hand.", row=row + 1)
        )
    return Arithmetic(model.network, inputs[0].tolist(), standards[0].tolist(), rate)


def tolerance_for(arithmetic: Arithmetic, quantity: Quantity) -> float:
    """Room for rounding each step to four decimals, but not for leaving a weight as it was."""
    telling = quantity._replace(kind="change") if quantity.kind == "new" else quantity
    tolerance = min(max(_SHARE * abs(arithmetic[telling]), _LEAST), _MOST)
    return max(tolerance, 1e-4 * abs(arithmetic[quantity]))


def mark(
    arithmetic: Arithmetic,
    quantity: Quantity,
    given: float,
    tolerance: float | None = None,
    working: Mapping[Quantity, float] | None = None,
    known: Collection[Quantity] = (),
) -> Mark:
    """`working` has the student's own numbers on the way. Those `known` were right before."""

    def is_near(at: Quantity, number: float, other: float) -> bool:
        own = tolerance if at == quantity else None
        return abs(number - other) <= 1e-12 + (
            tolerance_for(arithmetic, at) if own is None else own
        )

    if is_near(quantity, given, arithmetic[quantity]):
        return Mark(True)
    numbers, right = {**(working or {}), quantity: given}, set(known)
    for at in (each for each in arithmetic.working(quantity) if each in numbers):
        if is_near(at, numbers[at], arithmetic[at]):
            right.add(at)
            continue
        suspects = still_to_work(arithmetic, at, right)
        slips = [slip for each in suspects for slip in arithmetic.slips_at(each)]
        misses = {slip: abs(arithmetic.with_slip(slip)[at] - numbers[at]) for slip in slips}
        # A far-off number may be typed with few digits, so it is given room by its own size.
        room = max(tolerance_for(arithmetic, at), min(_SHARE * abs(numbers[at]), _MOST))
        if fitting := [slip for slip in slips if misses[slip] <= room]:
            return _named(min(fitting, key=lambda slip: round(misses[slip], 9)))
        if is_near(at, -numbers[at], arithmetic[at]):
            return Mark(False, at if suspects == [at] else None, "sign")
        return Mark(False, at if suspects == [at] or at != quantity else None)
    return Mark(False)


def still_to_work(
    arithmetic: Arithmetic, quantity: Quantity, known: Collection[Quantity]
) -> list[Quantity]:
    """The steps after those that are known, up to the quantity itself."""
    steps = arithmetic.working(quantity)
    behind = {each for step in steps[:-1] if step in known for each in arithmetic.working(step)}
    return [step for step in steps if step not in behind]


def _named(slip: Slip) -> Mark:
    return Mark(False, slip.at, slip.kind.split()[0])

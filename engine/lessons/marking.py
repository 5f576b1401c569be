"""Marking a number, and tracing a wrong one to where it leaves the arithmetic."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .by_hand import Arithmetic
from .quantities import Quantity
from .wording import as_in_the_diagram, as_spelled

_SHARE, _LEAST, _MOST = 0.02, 0.0001, 0.002


class Mark(NamedTuple):
    is_right: bool
    at: Quantity | None = None  # The first step that departs, if that can be told.
    slip: str = ""


def tolerance_for(arithmetic: Arithmetic, quantity: Quantity) -> float:
    """Room for rounding each step to four decimals, but not for leaving a weight as it was."""
    telling = quantity._replace(kind="change") if quantity.kind == "new" else quantity
    tolerance = min(max(_SHARE * abs(arithmetic[telling]), _LEAST), _MOST)
    return max(tolerance, 1e-4 * abs(arithmetic[quantity]))


def readings(arithmetic: Arithmetic, *earlier: Mapping[Quantity, float]) -> list[Arithmetic]:
    """The same work from the rounded numbers on screen, alone and with each set of `earlier`."""
    network, found = arithmetic.network, []
    for shown in (as_spelled, as_in_the_diagram):
        rounded = replace(
            arithmetic,
            network=network.with_free_values(np.array([*map(shown, network.parameters)])),
            inputs=[*map(as_spelled, arithmetic.inputs)],
            standards=[*map(as_spelled, arithmetic.standards)],
        )
        found += [replace(rounded, taken=taken) for taken in ({}, *filter(None, earlier))]
    return found


def is_rounded(given: float, right: float, least_decimals: int = 1) -> bool:
    scales = (10**decimals for decimals in range(least_decimals, 7))
    return any(abs(given * scale - np.round(right * scale)) < 1e-6 for scale in scales)


def is_near(given: float, wanted: float, tolerance: float | None) -> bool:
    return abs(given - wanted) <= (tolerance or 0) + 1e-9 * abs(wanted)


def mark_plainly(given: float, right: float, tolerance: float | None) -> Mark:
    """Against a teacher's own answer, which has no working."""
    if is_near(given, right, tolerance):
        return Mark(True)
    if is_near(-given, right, tolerance):
        return Mark(False, slip="sign")
    return Mark(False, slip="rounded" * is_rounded(given, right))


def mark(
    arithmetic: Arithmetic,
    quantity: Quantity,
    given: float,
    tolerance: float | None = None,
    working: Mapping[Quantity, float] | None = None,
    known: Collection[Quantity] = (),
    answered: Mapping[Quantity, float] | None = None,
) -> Mark:
    """`working` has the student's own numbers on the way. Those `known` were settled before,
    and `answered` has what was accepted for them."""
    reminded = {each: as_spelled(arithmetic[each]) for each in known}
    ways = [arithmetic, *readings(arithmetic, reminded, {**reminded, **(answered or {})})]

    def fits(at: Quantity, number: float) -> bool:
        room = tolerance_for(arithmetic, at) if tolerance is None or at != quantity else tolerance
        return any(abs(number - way[at]) <= room + 1e-12 for way in ways)

    if fits(quantity, given):
        return Mark(True)
    numbers, right = {**(working or {}), quantity: given}, set(known)
    for at in (each for each in arithmetic.working(quantity) if each in numbers):
        if fits(at, number := numbers[at]):
            right.add(at)
            continue
        if any(is_rounded(number, way[at], 2) for way in ways):
            return Mark(False, at, "rounded")
        suspects = arithmetic.still_to_work(at, right)
        for way in (arithmetic, readings(arithmetic)[-1]):
            if found := _traced(way, suspects, number):
                return found
        if fits(at, -number):
            return Mark(False, at if suspects == [at] else None, "sign")
        if is_rounded(number, arithmetic[at]):
            return Mark(False, at, "rounded")
        if at == quantity and suspects == [at]:
            has_shown_working = bool(right - set(known))
            return Mark(False, at, "last-step" * has_shown_working)
        return Mark(False, at if at != quantity else None)
    return Mark(False)


def _traced(arithmetic: Arithmetic, suspects: list[Quantity], number: float) -> Mark | None:
    """The slip that gives this number for the last of the suspects, if one does."""
    at = suspects[-1]
    slips = [slip for each in suspects for slip in arithmetic.slips_at(each)]
    misses = {slip: round(abs(arithmetic.with_slip(slip)[at] - number), 9) for slip in slips}
    # A far-off number may be typed with few digits, so it is given room by its own size.
    room = max(tolerance_for(arithmetic, at), min(_SHARE * abs(number), _MOST))
    if not (fitting := [slip for slip in slips if misses[slip] <= room]):
        return None
    best = min(fitting, key=misses.__getitem__)
    signs = [
        slip
        for slip in fitting
        if slip.kind.startswith(("product-sign", "bias-sign"))
        and (slip.at, misses[slip]) == (best.at, misses[best])
    ]
    return Mark(False, best.at, "term-sign" if best in signs and len(signs) > 1 else best.kind)

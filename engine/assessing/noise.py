"""Fitting a margin to held-out errors: where they are large, and how they are spread."""

import math
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import NumberCode
from ..model import Margin, Model
from ..model.margins import NORMAL_POINTS, OUTPUT, Term, spread_of
from ..scores import HeldOut

_MOST_ROWS, _MOST_CELLS = 20_000, 4_000_000
_MOST_CANDIDATES, _MOST_TERMS = 24, 8
_ROWS_A_KNOT, _MOST_KNOTS = 100, 7
_PARTS = 5
_CAPS = (1, 0.99, 0.97, 0.94, 0.9)  # The widest spread is at one of these quantiles.
_RIDGE = 1.0
_WILDEST = 8.0  # An error counts for no more than this many spreads in fitting them.
_SHARES = np.array([NormalDist().cdf(point) for point in NORMAL_POINTS])


def margins_for(model: Model, held_out: HeldOut) -> tuple[Margin | None, ...]:
    """One for each standard, and None for a class."""
    encoder, table = model.encoder, held_out.table
    if not model.amount_places:
        return (None,) * len(encoder.standards)
    most = min(_MOST_ROWS, max(_MOST_CELLS // encoder.input_count, 2_000))
    some = np.random.default_rng(0).permutation(len(held_out.rows))[:most]
    rows, units = held_out.rows[some], held_out.units[some]
    inputs, margins = encoder.encode_inputs(table, rows), []
    outputs = encoder.split_outputs(held_out.outputs[some])
    for place, code in enumerate(encoder.standards):
        margin = None
        if place in model.amount_places and isinstance(code, NumberCode):
            cells, answers = table.column(code.column_id).numbers[rows], outputs[place][:, 0]
            errors = code.scaled(cells) - answers
            if np.isfinite(errors).all():
                floor, ceiling = _limits(cells)
                margin = replace(
                    fitted(inputs, answers, errors, units), floor=floor, ceiling=ceiling
                )
        margins.append(margin)
    return tuple(margins)


def fitted(inputs: Floats, outputs: Floats, errors: Floats, units: Integers) -> Margin:
    """The quantiles are of errors that had no say in their own spread, or they would be narrow."""
    sizes = np.abs(errors) / (np.abs(errors).mean() or 1)
    candidates = _candidates(inputs, outputs, sizes)
    units = np.unique(units, return_inverse=True)[1]
    parts = np.random.default_rng(0).permutation(units.max() + 1)[units] % _PARTS
    spreads = np.empty(len(sizes))
    for part in np.unique(parts):
        is_own = parts == part
        terms = _terms(candidates, sizes, np.flatnonzero(~is_own), units)
        spreads[is_own] = spread_of(terms, inputs[is_own], outputs[is_own])
    terms = _terms(candidates, sizes, np.arange(len(sizes)), units)
    widest = min(
        np.quantile(spreads, _CAPS), key=lambda cap: _cost(sizes, np.minimum(spreads, cap))
    )
    return Margin(terms, _quantiles(errors / np.minimum(spreads, widest)), widest=float(widest))


def _cost(sizes: Floats, spreads: Floats) -> float:
    """The interval score at 90%: the width, and ten times what falls outside it."""
    reach = spreads * np.quantile(sizes / spreads, 0.9)
    return float(np.mean(reach + 10 * np.maximum(sizes - reach, 0)))


# Its source, its knots, and (rows, knots): how near each row is to each knot.
Candidate = tuple[int, Floats, Floats]


def _candidates(inputs: Floats, outputs: Floats, sizes: Floats) -> list[Candidate]:
    """The answer itself, and the inputs that say the most about the errors' sizes."""
    count = min(max(2 + round(math.sqrt(len(sizes) / _ROWS_A_KNOT)), 3), _MOST_KNOTS)
    sources = np.arange(inputs.shape[1])
    if len(sources) > _MOST_CANDIDATES:
        pulls = np.minimum(sizes, _WILDEST)
        pulls, centred = pulls - pulls.mean(), inputs - inputs.mean(axis=0)
        bends = np.abs(centred) - np.abs(centred).mean(axis=0)
        says = [np.abs(pulls @ each) / (each.std(axis=0) + 1e-12) for each in (centred, bends)]
        sources = np.argsort(-np.maximum(*says), kind="stable")[:_MOST_CANDIDATES]
    candidates = []
    for source in (OUTPUT, *sources.tolist()):
        values = outputs if source == OUTPUT else inputs[:, source]
        knots = np.quantile(values, np.linspace(0.01, 0.99, count))
        if (width := knots[-1] - knots[0]) > 1e-9:
            # Rounded, so that no knot is a sample's own value.
            knots = np.unique(knots.round(1 - math.floor(math.log10(width))))
            hats = np.column_stack([np.interp(values, knots, peak) for peak in np.eye(len(knots))])
            candidates.append((source, knots, hats))
    return candidates


def _terms(
    candidates: list[Candidate], sizes: Floats, rows: Integers, units: Integers
) -> tuple[Term, ...]:
    """Adds the curve that explains the most, for as long as chance would not explain as much."""
    if len(rows) < 2 or not sizes[rows].any():
        return ()
    sizes, units, chosen = sizes[rows], units[rows], []
    bases = [(own := hats[rows]) - own.mean(axis=0) for _, _, hats in candidates]
    logs, weights = np.full(len(rows), math.log(sizes.mean())), np.zeros(1)
    while len(chosen) < min(_MOST_TERMS, len(bases)):
        pulls = np.minimum(sizes * np.exp(-logs), _WILDEST)
        pulls -= pulls.mean()
        gains = [
            -math.inf if at in chosen else _evidence(basis, pulls, units, len(bases))
            for at, basis in enumerate(bases)
        ]
        if max(gains) <= 0:
            break
        chosen.append(int(np.argmax(gains)))
        design = np.column_stack([*(bases[at] for at in chosen), np.ones(len(rows))])
        weights = _log_fit(design, sizes)
        logs = design @ weights
    terms, first = [], 0
    for at in chosen:
        source, knots, hats = candidates[at]
        values = weights[first : (first := first + len(knots))]
        values = values - values @ hats[rows].mean(axis=0)
        terms.append(Term(source, tuple(knots.tolist()), tuple(values.tolist())))
    return tuple(terms)


def _evidence(basis: Floats, pulls: Floats, units: Integers, rivals: int) -> float:
    """A score test's chi-square, beyond what the best of so many rivals would reach by chance."""
    freedom, sums = basis.shape[1] - 1, basis.T @ pulls
    if units.max() + 1 < 0.9 * len(units):  # Rows that go together are one piece of evidence.
        each = np.column_stack([np.bincount(units, column * pulls) for column in basis.T])
        spread = each.T @ each
    else:
        spread = basis.T @ basis * pulls.var()
    chi = sums @ np.linalg.solve(spread + 1e-6 * np.eye(freedom + 1), sums)
    return float(chi - 1.5 * freedom - 2 * math.log(rivals) - 2)


def _log_fit(design: Floats, sizes: Floats) -> Floats:
    """A gamma regression with a log link. The last column is the level, which has no penalty."""
    ridge = np.r_[np.full(design.shape[1] - 1, _RIDGE), 0]
    inverse = np.linalg.inv(design.T @ design + np.diag(ridge))
    weights = np.r_[np.zeros(len(ridge) - 1), math.log(sizes.mean())]
    for _ in range(25):
        pulls = np.minimum(sizes * np.exp(-design @ weights), _WILDEST) - 1
        weights += (step := 0.8 * inverse @ (design.T @ pulls - ridge * weights))
        if np.abs(step).max() < 0.01:
            break
    return weights


def _quantiles(ratios: Floats) -> tuple[float, ...]:
    """A new error is as likely to fall in any gap between the known ones, or beyond either end."""
    ratios, count = np.sort(ratios), len(ratios)
    quantiles = np.quantile(ratios, _SHARES, method="weibull")
    tail = min(max(count // 10, 3), count - 1)
    # Beyond the ends, the tails go on falling as they have been.
    for sign, ends, shares in ((-1, ratios, _SHARES), (1, ratios[::-1], 1 - _SHARES)):
        fall = np.abs(ends[:tail] - ends[tail]).sum() / max(tail, 1)
        quantiles += sign * fall * np.maximum(-np.log(shares * (count + 1)), 0)
    return tuple(quantiles.tolist())


def _limits(cells: Floats) -> tuple[float, float]:
    """Zero for what is never negative, and an end at which the values pile up, such as 100%."""

    def piles(end: float) -> bool:
        return int(np.count_nonzero(cells == end)) >= max(5, 0.02 * len(cells))

    least, most = float(cells.min()), float(cells.max())
    floor = least if piles(least) else 0.0 if least >= 0 else -math.inf
    wholes = [whole for whole in (1.0, 100.0) if least >= 0 and 0.98 * whole <= most <= whole]
    return floor, most if piles(most) else min(wholes, default=math.inf)

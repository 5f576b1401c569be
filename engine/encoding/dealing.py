"""Dealing out groups of rows that may be few and uneven, with each class as even as they allow.

A group is known by the place of its first row, as `first_of` gives it for every row.
"""

import numpy as np

from ..arrays import Integers, Mask
from .row_groups import firsts_among

_DEALT_ONE_BY_ONE = 500  # The smaller rest only fill up what these leave uneven.
_LEAST_OF_THE_SHARE = 0.25


def held_groups(first_of: Integers, classes: Integers, share: float, seed: int) -> Mask:
    """For each row, whether it is held out. No class loses all its rows."""
    sizes, is_held = np.bincount(first_of), np.zeros(len(first_of), bool)
    order = np.random.default_rng(seed).permutation(firsts_among(first_of))
    wanted, spare = 0.0, []
    for groups in _by_rarest_class(first_of, classes, order):
        wanted += share * sizes[groups].sum()
        groups = np.delete(groups, len(groups) - 1 - sizes[groups][::-1].argmax())
        spare.append(groups)
        # A group is held if its middle lies within the share. One that is too large is passed over.
        while len(groups := groups[sizes[groups] <= 2 * wanted]):
            fits = 2 * np.cumsum(sizes[groups]) - sizes[groups] <= 2 * wanted
            is_held[groups[fits]] = True
            wanted -= sizes[groups[fits]].sum()
            groups = groups[~fits]
    spare = np.concatenate(spare)
    spare = spare[~is_held[spare]]
    if not (len(spare) or is_held.any()):
        spare = _without_a_class_of_their_own(first_of, classes)
    if len(spare) and is_held[first_of].mean() < _LEAST_OF_THE_SHARE * share:
        is_held[spare[sizes[spare].argmin()]] = True
    return is_held[first_of]


def folds_of_groups(first_of: Integers, classes: Integers, count: int, seed: int) -> Integers:
    """For each row, its fold. The largest groups go first, each to the emptiest fold."""
    sizes, firsts = np.bincount(first_of), firsts_among(first_of)
    blurred = sizes[firsts] * np.random.default_rng(seed).uniform(1, 2, len(firsts))
    fold_of, totals = np.empty(len(first_of), int), np.zeros(count)
    for groups in _by_rarest_class(first_of, classes, firsts[np.argsort(-blurred)]):
        own, most = np.zeros(count), max(count, _DEALT_ONE_BY_ONE)
        for group in groups[:most].tolist():
            fold_of[group] = fold = np.lexsort((totals, own))[0]
            own[fold] += sizes[group]
        if len(rest := groups[most:]):
            room = np.cumsum(np.maximum(sizes[groups].sum() / count - own, 0))
            middles = (np.cumsum(sizes[rest]) - sizes[rest] / 2) / sizes[rest].sum()
            fold_of[rest] = np.searchsorted(room / room[-1], middles)
            own += np.bincount(fold_of[rest], sizes[rest], count)
        totals += own
    return fold_of[first_of]


def _without_a_class_of_their_own(first_of: Integers, classes: Integers) -> Integers:
    pairs = np.unique(classes.astype(np.int64) * len(first_of) + first_of)
    own, groups = np.divmod(pairs, len(first_of))
    return np.setdiff1d(groups, groups[np.bincount(own)[own] == 1])


def _by_rarest_class(first_of: Integers, classes: Integers, order: Integers) -> list[Integers]:
    """The groups in that order, sorted by the rarest class that each has. The rarest come first."""
    ranks = np.argsort(np.argsort(np.bincount(classes), kind="stable"))
    rarest = np.full(len(first_of), len(ranks))
    np.minimum.at(rarest, first_of, ranks[classes])
    order = order[np.argsort(rarest[order], kind="stable")]
    return np.split(order, np.flatnonzero(np.diff(rarest[order])) + 1)

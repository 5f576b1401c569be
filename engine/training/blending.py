"""How much each kind of network counts in a committee's answer, judged on unseen rows."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Samples
from ..kernels import outputs
from ..network import Network
from .members import KINDS, Seat


@dataclass(frozen=True, eq=False)
class OutOfFold:
    """Each row's encoded outputs, from the one network of each kind that never learned it."""

    samples: Samples
    folds: Integers  # Each sample's.
    answers: Floats  # (kinds, samples, outputs)

    @classmethod
    def of(
        cls, networks: Sequence[Network], seats: Sequence[Seat], samples: Samples, folds: Integers
    ) -> Self:
        answers = np.full((len(KINDS), *samples.standards.shape), np.nan)
        for fold in np.unique(folds[folds >= 0]).tolist():
            inputs = samples.inputs[is_held := folds == fold]
            own = (networks[seat.number] for seat in seats if seat.fold == fold)
            answers[:, is_held] = [outputs(network, inputs) for network in own]
        return cls(samples, folds, answers)

    def shares(self, places: Integers | slice = slice(None)) -> Floats:
        """One for each kind, so that the blend has the least squared error on those samples."""
        errors = self.answers[:, places] - self.samples.standards[places]
        if (weights := self.samples.weights_of(places)) is not None:
            errors *= np.sqrt(weights)[:, None]
        errors = errors.reshape(len(errors), -1)
        with np.errstate(all="ignore"):
            return best_shares(errors @ errors.T)

    def blended(self) -> Floats:
        """(samples, outputs). Not even the shares have met the row that they are used for."""
        blend = np.empty(self.samples.standards.shape)
        for fold in np.unique(self.folds).tolist():
            is_held = self.folds == fold
            shares = self.shares(np.flatnonzero(~is_held))
            blend[is_held] = np.tensordot(shares, self.answers[:, is_held], 1)
        return blend


def best_shares(products: Floats) -> Floats:
    """The s ≥ 0 with Σ s = 1 that has the least s·products·s. The kinds are few: try every set."""
    count = len(products)
    best, least = np.full(count, 1 / count), np.inf
    for size in range(count, 0, -1):
        for kinds in map(list, itertools.combinations(range(count), size)):
            own = products[np.ix_(kinds, kinds)]
            if not 0 < np.trace(own) < np.inf:
                continue
            # The ridge shares evenly among kinds that answer alike.
            shares = np.linalg.solve(own / np.trace(own) + 1e-9 * np.eye(size), np.ones(size))
            shares /= shares.sum()
            if shares.min() > 0 and (error := shares @ own @ shares) < least * (1 - 1e-9):
                best, least = np.zeros(count), error
                best[kinds] = shares
    return best

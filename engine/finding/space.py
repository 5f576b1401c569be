"""The points that the limits allow, and the moves from one to another."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Mask
from ..responses import Limit, Sweep, in_steps
from .nearness import Nearness
from .orders import Orders

_MOST_RELATIONS = 12
_PRICE_OF_A_CHANGE = 0.25  # However small it is, so that few inputs change.


class Space:
    def __init__(
        self,
        sweeps: Sequence[Sweep],
        limits: Sequence[Limit],
        question: Floats,
        samples: Floats,
        nearness: Nearness,
    ) -> None:
        self.question, self.samples, self.nearness = question, samples, nearness
        self.is_free = np.array([not limit.is_locked for limit in limits])
        pairs = list(enumerate(zip(sweeps, limits, strict=True)))
        self._classes = {
            at: limit.places(sweep, question[at])
            for at, (sweep, limit) in pairs
            if sweep.is_category and self.is_free[at]
        }
        self._dates = {at: sweep for at, (sweep, _) in pairs if sweep.notation.dates}
        self._lows, self._highs = np.array([limit.ends(sweep) for _, (sweep, limit) in pairs]).T
        self._steps = np.array([sweep.step for sweep in sweeps])
        self._is_number = np.array([not sweep.is_category for sweep in sweeps])
        self._spreads, self._fills = np.ones(len(sweeps)), np.zeros(len(sweeps))
        self._spreads[self._is_number] = nearness.spreads
        self._fills[self._is_number] = nearness.means
        # The question's own value is allowed as it is, also between two steps, or missing.
        self._may_stay = (self._lows <= question) & (question <= self._highs)
        self._may_stay |= np.isnan(question) & np.array([limit == Limit() for limit in limits])
        for at, places in self._classes.items():
            self._may_stay[at] = question[at] in places
        ends = (np.where(self.is_free, end, question) for end in (self._lows, self._highs))
        self.orders = Orders(sweeps, samples, *ends)
        relations = nearness.relations
        is_mixed = (np.abs(relations) > 0.05).sum(axis=0) > 1
        self._relations = relations[:, is_mixed][:, :_MOST_RELATIONS]

    def allowed(self, points: Floats, random: np.random.Generator) -> Floats:
        """The like of these points within the limits, in steps, and true to exact relations."""
        stays = ~self.is_free | (self._may_stay & ~self.differs(points))
        points = np.clip(np.where(np.isnan(points), self._fills, points), self._lows, self._highs)
        points = self.orders.mended(np.where(stays, self.question, points), random)
        points = self._related(points, stays, random)
        stays = ~self.is_free | (self._may_stay & ~self.differs(points))
        points = in_steps(points, self._steps)
        for at, sweep in self._dates.items():
            points[:, at] = sweep.snapped(points[:, at])
        points = np.clip(points, self._lows, self._highs)
        for at, places in self._classes.items():
            if len(places) <= self._highs[at]:
                is_barred = ~np.isin(points[:, at], places)
                points[is_barred, at] = random.choice(places, is_barred.sum())
        return np.where(stays, self.question, points)

    def tied(self) -> list[int]:
        """The free numbers that no move can change without breaking a relation."""
        numbers = self.nearness.numbers
        is_free = self.is_free[numbers]
        if not self._relations.size or not is_free.any():
            return []
        mixes, sizes, _ = np.linalg.svd(self._relations[is_free], full_matrices=False)
        is_tied = (mixes[:, sizes > 0.05] ** 2).sum(axis=1) > 0.99
        is_varied = self._lows[numbers[is_free]] < self._highs[numbers[is_free]]
        return numbers[is_free][is_tied & is_varied].tolist()

    def differs(self, points: Floats) -> Mask:
        """From the question."""
        is_same = np.abs(points - self.question) < self._steps / 2
        return ~(is_same | (np.isnan(points) & np.isnan(self.question)))

    def changes(self, points: Floats) -> Floats:
        """(points, inputs): from the question, in standard deviations. Another class counts 1."""
        sizes = np.nan_to_num(np.abs(points - self.question) / self._spreads, nan=1)
        return self.differs(points) * (np.where(self._is_number, sizes, 1) + _PRICE_OF_A_CHANGE)

    def varied(self, points: Floats, random: np.random.Generator) -> Floats:
        """A random move from each, of any size."""
        count, width = points.shape
        kinds = random.integers(7, size=(count, 1))
        sizes = 10 ** random.uniform(-2.7, 0.3, (count, 1))
        noise = random.standard_normal(points.shape) * sizes
        is_changed = self.differs(points) & self.is_free
        one, other = _one_of(self.is_free, count, random), _one_of(is_changed, count, random)
        known = np.where(np.isnan(points), self._fills, points)
        # Samples differ in ways that keep correlated inputs together.
        first, second = (self.samples[random.integers(len(self.samples), size=count)] for _ in "ab")
        natural = np.nan_to_num(first - second) * sizes
        towards = np.nan_to_num(self.question - known) * sizes * random.choice([-1, 1], (count, 1))
        few = random.random(points.shape) < random.uniform(0, 1, (count, 1)) ** 2 + 1 / width
        alone = noise * self._spreads
        moves = (alone * one, alone * (one | other), alone * is_changed, natural * few, natural)
        move = np.select([kinds == at for at in range(6)], [*moves, towards], alone * one)
        moved = np.where(self._is_number & (move != 0), known + move, points)
        # A whole number needs a whole step, however small the move.
        is_lost = one & (kinds == 0) & self._is_number & (np.abs(move) < self._steps)
        moved = np.where(is_lost, known + np.sign(move) * self._steps, moved)
        moved = np.where(one & ~self._is_number & np.isin(kinds, (0, 1, 6)), first, moved)
        # Classes that go together change together.
        moved = np.where(few & ~self._is_number & (kinds == 3) & (sizes > 0.3), first, moved)
        return self.allowed(np.where(other & (kinds == 6), self.question, moved), random)

    def _related(self, points: Floats, stays: Mask, random: np.random.Generator) -> Floats:
        """Some free numbers make up for what the others have done to a relation."""
        relations, numbers = self._relations, self.nearness.numbers
        if not relations.size:
            return points
        has_room = ((points > self._lows) & (points < self._highs)) | (
            random.random(points.shape) < 0.1
        )
        shares = random.random(points.shape) ** 8 * np.where(stays, 0.05, 1) + 1e-5
        shares = (shares * self.is_free * has_room * ~np.isnan(points))[:, numbers]
        weighted = shares[:, :, None] * relations
        faults = self.nearness.scaled(points) @ relations
        faults[np.abs(faults) < 1e-3] = 0
        systems = relations.T @ weighted + 1e-9 * np.eye(relations.shape[1])
        mends = weighted @ np.linalg.solve(systems, faults[:, :, None])
        points[:, numbers] -= mends[:, :, 0] * self.nearness.spreads
        return points


def _one_of(is_offered: Mask, count: int, random: np.random.Generator) -> Mask:
    """For each of `count` points, one of the inputs that are offered."""
    draws = random.random((count, is_offered.shape[-1])) * is_offered
    return (draws == draws.max(axis=1, keepdims=True)) & is_offered

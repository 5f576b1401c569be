"""The search: a dozen walkers, each of which takes the best of some random moves, over and over.

It needs only the model's answers, so classes, whole numbers and committees are all alike to it.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..progress import Progress
from .goal import Goal
from .space import Space

TOLERANCE = 0.005  # Of the target's spread, within which a value counts as reached.

_WALKERS, _MOVES = 12, 16
_FEWEST_ROUNDS, _MOST_ROUNDS = 120, 200
# An answer may lie as far from a sample as nine samples in ten do, within these distances. With
# many inputs all samples are far apart, and so long a step uphill would be like no sample at all.
_LEAST_RADIUS, _MOST_RADIUS = 0.3, 2.5
# Of the target's spread: an input that gains less stays as it was asked. Among many inputs each
# must gain more, or the answer would be a heap of trifles.
_WORTH_OF_A_CHANGE, _FEE_FOR_EACH_INPUT, _MOST_FEE = 0.002, 0.0002, 0.01
_TIE = 0.01  # Of that spread. Of two answers that are this close, the lesser change wins.
_LENIENT, _STRICT = 5.0, 20_000.0  # What a miss of one spread costs, in changes.


@dataclass(frozen=True, eq=False)
class Search:
    space: Space
    goal: Goal
    values: Callable[[Floats], Floats]  # The target's, at some points.
    spread: float
    leeway: float
    random: np.random.Generator

    def best(self, count: int, progress: Progress) -> list[Floats]:
        """Up to so many points that differ from each other, the best first."""
        space, random = self.space, self.random
        starts = space.allowed(np.vstack([space.question, space.samples]), random)
        strains = space.nearness.strains(starts)
        broken = space.orders.broken(starts)  # Rounding or a relation may have undone a mend.
        strains[broken > broken.min()] = np.inf
        radius = self._radius(strains)
        progress(0.1)
        points, misses, firmness = self._first_points(starts[strains <= radius])
        first = np.vstack([starts[:1][strains[:1] <= radius], points[misses.argmin()]])
        # Walkers who mind different changes end at different answers.
        prices = np.exp(random.normal(0, 0.8, points.shape))
        prices[:: 2 if self.goal.aim == "reach" else 1] = 1
        rounds = min(_FEWEST_ROUNDS + 4 * int(space.is_free.sum()), _MOST_ROUNDS)
        for done in range(rounds):
            progress(0.1 + 0.9 * done / rounds)
            if done > 0.75 * rounds:
                prices[:] = 1
            strictness = np.maximum(firmness, done / rounds)
            points, misses = self._walked(points, misses, prices, strictness, radius)
        return self._chosen(np.vstack([first, points]), count, radius)

    def _radius(self, strains: Floats) -> float:
        """What the limits force is allowed too, and so is a question like any other sample."""
        nearness, forced = self.space.nearness, float(strains.min())
        if self.goal.aim == "reach":
            forced = max(forced, min(float(strains[0]), nearness.wide))
        own = min(max(nearness.wide, _LEAST_RADIUS), _MOST_RADIUS) * self.leeway
        return math.hypot(forced, own)

    def _first_points(self, near: Floats) -> tuple[Floats, Floats, Floats]:
        """Where the walkers begin, their misses there, and how strict each is from the start."""
        misses, third = self._misses(near), _WALKERS // 3
        chosen = np.resize(
            self._apart(near, self._costs(near, misses, 1, 0), _WALKERS, 1), _WALKERS
        )
        firmness = np.zeros(_WALKERS)
        if self.goal.aim == "reach":
            # Some begin on the value and never leave it, so that what a sample reaches is found.
            best = self._apart(near, self._costs(near, misses, 1, 0.4), third - 1, 1)
            chosen[third : 2 * third] = np.resize([int(misses.argmin()), *best], third)
            firmness[third : 2 * third] = 1
            chosen[2 * third :] = self.space.changes(near).sum(axis=1).argmin()
        else:
            chosen[-third:] = np.resize(self._apart(near, misses, third, 1), third)
        return near[chosen], misses[chosen], firmness

    def _walked(
        self, points: Floats, misses: Floats, prices: Floats, strictness: Floats, radius: float
    ) -> tuple[Floats, Floats]:
        owners = np.arange(_WALKERS).repeat(_MOVES)
        moved = self.space.varied(points[owners], self.random)
        now = self._costs(points, misses, prices, strictness)[owners]
        # Answers and distances are dear, and matter only for a move that may gain.
        is_open = (moved != points[owners]).any(axis=1)
        is_open &= self.space.orders.broken(moved) <= self.space.orders.broken(points)[owners]
        if self.goal.aim == "reach":
            is_open &= self._costs(moved, np.zeros(len(moved)), prices[owners], 1) < now
        tried = np.full(len(moved), np.inf)
        if is_open.any():
            tried[is_open] = self._misses(moved[is_open])
        costs = self._costs(moved, tried, prices[owners], strictness[owners])
        if (gains := costs < now).any():
            gains[gains] = self.space.nearness.strains(moved[gains]) <= radius
        best = np.where(gains, costs, np.inf).reshape(_WALKERS, _MOVES).argmin(axis=1)
        best += np.arange(_WALKERS) * _MOVES
        moves = gains[best]
        return np.where(moves[:, None], moved[best], points), np.where(moves, tried[best], misses)

    def _costs(
        self, points: Floats, misses: Floats, prices: Floats | float, strictness: Floats | float
    ) -> Floats:
        """Strictness grows from 0 to 1, so that a walker can trade one input for another first."""
        changes = self.space.changes(points)
        change = (changes * prices).sum(axis=1)
        if self.goal.aim != "reach":
            fee = min(_FEE_FOR_EACH_INPUT * self.space.is_free.sum(), _MOST_FEE) * strictness
            return misses + _WORTH_OF_A_CHANGE * change + fee * np.count_nonzero(changes, axis=1)
        worth = _LENIENT * (_STRICT / _LENIENT) ** strictness
        return change + worth * np.maximum(misses / 200, misses - 0.8 * TOLERANCE)

    def _misses(self, points: Floats) -> Floats:
        values, aim = self.values(points), self.goal.aim
        if aim == "reach":
            misses = np.abs(values - self.goal.value) / self.spread
        elif self.goal.target.is_chance:  # A chance levels off, and its odds do not.
            chances = np.clip(values, 1e-4, 1 - 1e-4)
            misses = np.log(chances / (1 - chances)) / (-4 if aim == "maximise" else 4)
        else:
            misses = values / (-self.spread if aim == "maximise" else self.spread)
        return np.where(np.isfinite(misses), misses, 1e100)

    def _chosen(self, points: Floats, count: int, radius: float) -> list[Floats]:
        misses = self._misses(points)
        costs, is_reaching = self._costs(points, misses, 1, 1), self.goal.aim == "reach"
        if is_reaching and (is_reached := misses <= TOLERANCE).any():
            changes = self.space.changes(points).sum(axis=1)
            is_good = is_reached & (changes <= 4 * changes[is_reached].min())
            points, costs = points[is_good], costs[is_good]
            order = self._apart(points, costs, len(points), 0.3)
            # Another answer changes other inputs, and not just further ones.
            sets, kept = [set(np.flatnonzero(row)) for row in self.space.differs(points)], []
            for at in order:
                kept += [at] * (not any(sets[earlier] <= sets[at] for earlier in kept))
            return list(points[kept[:count]])
        if not is_reaching:
            changes = self.space.changes(points).sum(axis=1)
            costs = misses + _TIE * changes / (changes.max() or 1)
        is_good = misses <= misses.min() + 0.5
        points, costs, misses = points[is_good], costs[is_good], misses[is_good]
        gap = min(max(radius, 1), _MOST_RADIUS)
        order = self._apart(points, costs, 1 if is_reaching else count, gap)
        return list(points[sorted(order, key=lambda at: misses[at])])

    def _apart(self, points: Floats, costs: Floats, count: int, gap: float) -> list[int]:
        """The best, and then the best that lie at least `gap` from all before."""
        placed, chosen = self.space.nearness.placed(points), []
        costs = costs.copy()
        while len(chosen) < count and np.isfinite(costs).any():
            chosen.append(best := int(costs.argmin()))
            costs[np.linalg.norm(placed - placed[best], axis=1) < gap] = np.inf
        return chosen

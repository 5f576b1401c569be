"""Where a row of a sequence stands in the next cycle, and what its batch adds up to."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Integers
from ..encoding import Samples
from ..kernels import Trainer
from ..network import Network
from ..settings import Settings


class Turn(NamedTuple):
    earlier: int  # Updates that come before its own.
    pieces: range  # Of its batch, in the cycle's order.
    piece: int
    batch: Integers  # The samples in those pieces.
    reach: int  # Steps from the start of its piece to the row, both included.

    @classmethod
    def of(cls, scout: Trainer, samples: Samples, place: int) -> "Turn":
        """`scout` has begun the cycle, and so has put the pieces in order."""
        firsts, lengths = scout.pieces()
        steps, size = samples.steps_by_side[0].places, scout.plan.batch_size
        by_step = np.argsort(firsts)
        pieces = by_step[np.searchsorted(firsts[by_step], steps, "right") - 1]
        batches, piece = pieces // size, int(pieces[place])
        own = piece // size
        return cls(
            len(np.unique(batches[batches < own])),  # A batch with no standard takes no step.
            range(own * size, min(own * size + size, len(lengths))),
            piece,
            np.flatnonzero(batches == own),
            int(steps[place] - firsts[piece]) + 1,
        )


def clipped_share(summed: Network, free: Network, count: int, settings: Settings) -> float:
    """What clipping multiplies a batch's gradient by."""
    divisor = {"1": 1, "sqrt-n": math.sqrt(count), "n": count}[settings.in_force("divisor")]
    length = float(np.linalg.norm(summed.parameters[free.is_free])) / divisor
    clip = settings.clip if settings.applies("clip") else 0
    return clip / length if 0 < clip < length else 1.0

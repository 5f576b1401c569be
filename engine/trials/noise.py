"""Whether one list of scores is above another by more than luck: a paired t test."""

import math
from collections.abc import Sequence

import numpy as np

_CONFIDENCE = 0.95


def is_beyond_noise(ahead: Sequence[float], behind: Sequence[float], folds: int) -> bool:
    """Each has a score for every seed, or with folds all the folds of one seed after another."""
    leads = np.subtract(ahead, behind)
    leads = leads.reshape(-1, folds).mean(axis=0) if folds else leads
    if len(leads) < 2 or leads.mean() <= 0:
        return False
    leads /= np.abs(leads).max()  # A diverged run's score could overflow when squared.
    # Folds share most of their training rows, so they agree more than new tables would.
    # The second term is Nadeau and Bengio's allowance for that.
    share = 1 / len(leads) + (1 / (folds - 1) if folds else 0)
    noise = math.sqrt(share * leads.var(ddof=1))
    return not noise or chance_within(leads.mean() / noise, len(leads) - 1) > _CONFIDENCE


def chance_within(t: float, freedom: int) -> float:
    """That Student's t lies between −t and t. Over the angle, its density is a cosine's power."""

    def area(end: float) -> float:
        angles = np.linspace(0, end, 1000)
        return float(np.trapezoid(np.cos(angles) ** (freedom - 1), angles))

    return area(math.atan(t / math.sqrt(freedom))) / area(math.pi / 2)

"""Whether one score is above another by more than luck: a paired t test."""

import math

import numpy as np

from ..arrays import Floats

_CONFIDENCE = 0.95


def is_beyond_noise(leads: Floats, are_folds: bool) -> bool:
    """`leads` has one score less the other, for each fold or for each seed."""
    if len(leads) < 2 or not leads.mean() > 0:
        return False
    leads = leads / np.abs(leads).max()  # A diverged run's score could overflow when squared.
    # Folds share most of their training rows, so they agree more than new tables would.
    # The second term is Nadeau and Bengio's allowance for that.
    share = 1 / len(leads) + are_folds / (len(leads) - 1)
    noise = math.sqrt(share * leads.var(ddof=1))
    return not noise or chance_within(leads.mean() / noise, len(leads) - 1) > _CONFIDENCE


def chance_within(t: float, freedom: int) -> float:
    """That Student's t lies between −t and t. Over the angle, its density is a cosine's power."""

    def area(end: float) -> float:
        angles = np.linspace(0, end, 1000)
        return float(np.trapezoid(np.cos(angles) ** (freedom - 1), angles))

    return area(math.atan(t / math.sqrt(freedom))) / area(math.pi / 2)

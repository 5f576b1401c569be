"""Why a run has no expected score."""

from typing import Literal

from ..encoding.split import FEWEST_TO_SPLIT

Obstacle = Literal["untrained", "diverged", "series", "few", "by-hand", "no-samples"]

_SENTENCES: dict[Obstacle, str] = {
    "untrained": "The network has not been trained.",
    "diverged": "Training diverged.",
    "series": "A series is scored by its forecasts instead.",
    "few": f"Holding rows out takes {FEWEST_TO_SPLIT} different samples, "
    "and never a complete truth table.",
    "by-hand": "Weights or layers were set by hand, which cross-validation cannot repeat. "
    "A test file can score them.",
    "no-samples": "The project no longer has its samples.",
}


def describe(obstacle: Obstacle) -> str:
    return _SENTENCES[obstacle]

"""How a run would be assessed, or why it has no expected score."""

from typing import Literal, NamedTuple

from ..encoding.split import FEWEST_TO_SPLIT
from ..language import tr
from ..messages import sentences
from ..model import Model, Source
from ..training.stops import Stop

Obstacle = Literal["untrained", "diverged", "series", "few", "by-hand", "changed", "no-samples"]

# The folds to train, and the most seconds of one core that they may take unasked.
_BUDGETS = ((10, 2.0), (5, 20.0), (3, 60.0))
TOO_ALIKE = tr("The held-out rows are all alike, or all in one group.")
_SENTENCES: dict[Obstacle, str] = {
    "untrained": tr("The network has not been trained."),
    "diverged": tr("Training diverged."),
    "series": tr("A series is scored by its forecasts instead."),
    "few": tr(
        "It takes {count} different samples, and no complete truth table.", count=FEWEST_TO_SPLIT
    ),
    "by-hand": tr("Weights or layers were set by hand, so only a test file can score them."),
    "changed": tr("The samples or settings have changed. Train to the end first."),
    "no-samples": tr("The project no longer has its samples."),
}


def describe(obstacle: Obstacle) -> str:
    return _SENTENCES[obstacle]


def plain_obstacle(model: Model, stop: Stop | None) -> Obstacle | None:
    """One that takes no look at the rows, and that no test file gets round."""
    if model.series:
        return "series"
    if model.origin == "random":
        return "untrained"
    return "diverged" if stop and stop.reason == "diverged" else None


class Outlook(NamedTuple):
    """How a run would be assessed, or why it cannot be."""

    source: Source = "folds"
    folds: int = 0  # To train.
    seconds: float = 0.0  # Of one core, roughly. By the work alone, so that results repeat.
    obstacle: Obstacle | None = None

    @property
    def is_cheap(self) -> bool:
        return not self.obstacle and self.seconds <= _BUDGETS[-1][1]

    @property
    def reason(self) -> str:
        return describe(self.obstacle) if self.obstacle else ""

    @property
    def refusal(self) -> str:
        return sentences(tr("There is no score to expect on new rows."), self.reason)


def by_folds(seconds: float) -> Outlook:
    """As many as can be afforded, if each takes so long."""
    folds = next((n for n, most in _BUDGETS if n * seconds <= most), _BUDGETS[-1][0])
    return Outlook("folds", folds, folds * seconds)

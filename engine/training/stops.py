"""Why a run ended, for programs and in plain words."""

from typing import Literal, NamedTuple

from ..language import tr
from ..messages import counted, sentences
from ..settings.values import plain_number

Reason = Literal[
    "precision", "stalled", "cycle-limit", "size-limit", "validation", "diverged", "interrupted"
]

_SENTENCES: dict[Reason, str] = {
    "precision": tr("Reached precision {goal} after {cycles}."),
    "stalled": tr("Stopped after {cycles}: the error no longer falls."),
    "cycle-limit": tr("Stopped at the cycle limit, after {cycles}, short of precision {goal}."),
    "size-limit": tr("Stopped after {cycles}: the error has stalled at the size limit."),
    "validation": tr("Stopped after {cycles}: the validation rows no longer gain."),
    "diverged": tr(
        "Diverged after {cycles}: the numbers grew without bound. Kept the last good weights. Try "
        "a lower rate, or scale the samples."
    ),
    "interrupted": tr("Interrupted after {cycles}."),
}


class Stop(NamedTuple):
    reason: Reason
    cycle: int
    goal: float
    kept_cycle: int | None = None  # Where the run went back to its best weights.
    has_failed: bool = False  # No weights did better than the mean.
    has_faded: bool = False  # The rate fell to zero at the cycle limit, which is the planned end.
    is_line: bool = False  # The network did no better than a straight line, and was made one.

    @property
    def message(self) -> str:
        cycles = counted(self.cycle, "cycle")
        if self.has_failed:
            return tr(
                "Failed after {cycles}: no weights did better than the mean, so the network "
                "always answers with that.",
                cycles=cycles,
            )
        message = _SENTENCES[self.reason].format(cycles=cycles, goal=plain_number(self.goal))
        if self.has_faded:
            message = tr("Finished after {cycles}: the rate has faded to zero.", cycles=cycles)
        elif self.reason == "cycle-limit" and not self.goal:  # No precision was aimed at.
            message = tr("Stopped at the cycle limit, after {cycles}.", cycles=cycles)
        if self.kept_cycle is not None:
            message = sentences(
                message, tr("Kept the best weights, from cycle {cycle:,}.", cycle=self.kept_cycle)
            )
        if self.is_line:
            message = sentences(
                message, tr("A straight line fits as well, so the network is now that line.")
            )
        return message

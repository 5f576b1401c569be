"""Why a run ended, for programs and in plain words."""

from typing import Literal, NamedTuple

from ..settings.values import plain_number
from ..table.cells import counted

Reason = Literal[
    "precision", "stalled", "cycle-limit", "size-limit", "validation", "diverged", "interrupted"
]

_SENTENCES: dict[Reason, str] = {
    "precision": "Reached precision {goal} after {cycles}.",
    "stalled": "Stopped after {cycles}: the error no longer falls.",
    "cycle-limit": "Stopped at the cycle limit, after {cycles}, short of precision {goal}.",
    "size-limit": "Stopped after {cycles}: the error has stalled at the size limit.",
    "validation": "Stopped after {cycles}: the validation rows no longer gain.",
    "diverged": "Diverged after {cycles}: the numbers grew without bound. Kept the last good "
    "weights. Try a lower rate, or scale the samples.",
    "interrupted": "Interrupted after {cycles}.",
}


class Stop(NamedTuple):
    reason: Reason
    message: str


def explain_stop(reason: Reason, cycle: int, goal: float, kept_cycle: int | None) -> Stop:
    message = _SENTENCES[reason].format(cycles=counted(cycle, "cycle"), goal=plain_number(goal))
    if kept_cycle is not None:
        message += f" Kept the best weights, from cycle {kept_cycle:,}."
    return Stop(reason, message)


def explain_failure(reason: Reason, cycle: int) -> Stop:
    return Stop(
        reason,
        f"Failed after {counted(cycle, 'cycle')}: no weights did better than the mean, "
        "so the network always answers with that.",
    )

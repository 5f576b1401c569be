"""An undo step as a value: the contents before and after it, and what it does to the run."""

from dataclasses import dataclass

from ...engine.project import SavedRun
from ...engine.training import Change
from ..contents import Contents


@dataclass(frozen=True)
class Follow:
    """Go on with the new contents if the run can, and otherwise start a new one."""


@dataclass(frozen=True)
class Restart:
    """Start a new run."""


@dataclass(frozen=True, eq=False)
class Restore:
    """Take up another run."""

    run: SavedRun


@dataclass(frozen=True, eq=False)
class ChangeNetwork:
    change: Change
    sets_settings: bool = False  # The new contents describe the network only once it is changed.


@dataclass(frozen=True)
class LeaveRun:
    """For pins, test rows and the threshold, on which training does not depend."""


RunAction = Follow | Restart | Restore | ChangeNetwork | LeaveRun


@dataclass(frozen=True, eq=False)
class Edit:
    before: Contents
    after: Contents
    action: RunAction
    past_cycle: int | None  # Made while rewound to this cycle, it gives up all later ones.
    key: object  # The edits of one drag share theirs.


def replaces_run(action: RunAction) -> bool:
    return isinstance(action, Restart | Restore)

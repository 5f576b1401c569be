"""What the training thread tells the window."""

from dataclasses import dataclass, field
from typing import Literal

from ...engine.training import Snapshot
from .findings import RunFindings


@dataclass(frozen=True)
class Problem:
    """Why there is no run to train."""

    kind: Literal["nothing-to-learn", "refused", "fault"]
    text: str


@dataclass(frozen=True, eq=False)
class Report:
    ticket: int = 0  # The last command obeyed, which tells a report that is already out of date.
    run_number: int = 0
    revision: int = 0  # Rises whenever the run would save differently.
    snapshot: Snapshot | None = None  # The cycle to show.
    latest: Snapshot | None = None  # The run's newest cycle: the same, unless it is rewound.
    findings: RunFindings = field(default_factory=RunFindings)
    has_trained: bool = False  # Even if the run is waiting for a problem to be mended.
    is_running: bool = False
    is_hurried: bool = False  # It runs too fast for each cycle to be shown.
    is_ready: bool = False  # The kernels are loaded, so outputs can be worked out.
    problem: Problem | None = None
    news: str = ""  # Something that happened since the last report.
    failure: Exception | None = None  # A fault of the program's own.

    @property
    def is_rewound(self) -> bool:
        return self.snapshot is not self.latest

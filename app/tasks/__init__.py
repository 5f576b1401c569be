"""Long work off the GUI thread."""

from .lagging import Lagging
from .task import Cancelled, Task, result_of
from .waiting import ProgressDialog, run_task

__all__ = ["Cancelled", "Lagging", "ProgressDialog", "Task", "result_of", "run_task"]

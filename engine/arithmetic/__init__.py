"""One sample's part in the next cycle, worked out by the kernels and written up."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .blocks import Block, Equation, Listing, Title, Words
    from .gradient import mean_gradient
    from .order import Step, steps_of
    from .phrasing import Phrasing
    from .steps import markdown, place_blocks, place_title, step_blocks, step_title
    from .worked import Worked, work_out
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "Block",
    "Equation",
    "Listing",
    "Phrasing",
    "Step",
    "Title",
    "Words",
    "Worked",
    "markdown",
    "mean_gradient",
    "place_blocks",
    "place_title",
    "step_blocks",
    "step_title",
    "steps_of",
    "work_out",
]

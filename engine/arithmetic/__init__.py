"""One sample's part in the next cycle, worked out by the kernels and written up."""

from .blocks import Block, Equation, Listing, Title, Words
from .gradient import mean_gradient
from .phrasing import Phrasing
from .steps import Step, markdown, place_blocks, place_title, step_blocks, step_title, steps_of
from .worked import Worked, work_out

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

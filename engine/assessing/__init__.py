"""Judging a run on rows that chose neither its weights nor its stopping point."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from ..training.assessment import Assessment
    from .assessor import (
        assessment_of,
        attach,
        held_out_answers,
        held_out_scores,
        outlook_for,
        spare_threads,
    )
    from .outlook import TOO_ALIKE, Obstacle, Outlook, plain_obstacle
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "TOO_ALIKE",
    "Assessment",
    "Obstacle",
    "Outlook",
    "assessment_of",
    "attach",
    "held_out_answers",
    "held_out_scores",
    "outlook_for",
    "plain_obstacle",
    "spare_threads",
]

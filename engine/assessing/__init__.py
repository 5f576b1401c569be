"""Judging a run on rows that chose neither its weights nor its stopping point."""

from ..training.assessment import Assessment
from .assessor import (
    Outlook,
    assessment_of,
    attach,
    held_out_answers,
    held_out_scores,
    outlook_for,
    spare_threads,
)
from .obstacles import TOO_ALIKE, Obstacle, plain_obstacle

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

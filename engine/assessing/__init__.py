"""Judging a run on rows that chose neither its weights nor its stopping point."""

from .assessor import Outlook, assessment_of, attach, held_out_answers, held_out_scores, outlook_for
from .obstacles import Obstacle

__all__ = [
    "Obstacle",
    "Outlook",
    "assessment_of",
    "attach",
    "held_out_answers",
    "held_out_scores",
    "outlook_for",
]

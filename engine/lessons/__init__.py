"""Lessons: text files of steps, whose goals are checked against a run."""

from .by_hand import Arithmetic, Quantity
from .catalogue import Listing, lessons, open_lesson
from .goals import Goal, Standing
from .hand_in import write_hand_in
from .lesson import Choice, Lesson, Step, Target
from .lines import number_in, texts_of
from .locks import EVERYTHING, USUAL_VIEWS, Views
from .reading import parse_lesson
from .records import DONE, OPEN, SHOWN, SKIPPED, Record, RecordFolder, StepRecord, Try
from .wording import as_html, spelled
from .worksheet import TRIES_BEFORE_THE_ANSWER, Worksheet, reply_to
from .writing import save_as_lesson

__all__ = [
    "DONE",
    "EVERYTHING",
    "OPEN",
    "SHOWN",
    "SKIPPED",
    "TRIES_BEFORE_THE_ANSWER",
    "USUAL_VIEWS",
    "Arithmetic",
    "Choice",
    "Goal",
    "Lesson",
    "Listing",
    "Quantity",
    "Record",
    "RecordFolder",
    "Standing",
    "Step",
    "StepRecord",
    "Target",
    "Try",
    "Views",
    "Worksheet",
    "as_html",
    "lessons",
    "number_in",
    "open_lesson",
    "parse_lesson",
    "reply_to",
    "save_as_lesson",
    "spelled",
    "texts_of",
    "write_hand_in",
]

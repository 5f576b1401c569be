"""Lessons: text files of steps, whose goals are checked against a run."""

from .catalogue import Listing, lessons, open_lesson
from .drawing import start_of
from .goals import Goal, Standing
from .hand_in import write_hand_in
from .lesson import Choice, Lesson, Step, Target
from .lines import number_in, plain, texts_of
from .locks import EVERYTHING
from .quantities import Quantity
from .reading import parse_lesson
from .records import DONE, OPEN, SHOWN, SKIPPED, Record, RecordFolder, StepRecord, Try
from .replies import reply_to
from .views import USUAL_VIEWS
from .wording import as_html, spelled
from .worksheet import TRIES_BEFORE_THE_ANSWER, Worksheet
from .writing import save_as_lesson

__all__ = [
    "DONE",
    "EVERYTHING",
    "OPEN",
    "SHOWN",
    "SKIPPED",
    "TRIES_BEFORE_THE_ANSWER",
    "USUAL_VIEWS",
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
    "Worksheet",
    "as_html",
    "lessons",
    "number_in",
    "open_lesson",
    "parse_lesson",
    "plain",
    "reply_to",
    "save_as_lesson",
    "spelled",
    "start_of",
    "texts_of",
    "write_hand_in",
]

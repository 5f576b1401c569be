"""A model as a workbook of live formulas.

Formulas hold references and never a user's text, so none grows with the network or comes near
Excel's limit of 8,192 characters.
"""

from typing import BinaryIO

from ..workbook import new_book
from .plan import Plan
from .workbook_arithmetic import add_arithmetic
from .workbook_front import add_front
from .workbook_layout import Layout
from .workbook_reading import add_reading
from .workbook_sample import WorkedSample


def write(plan: Plan, stream: BinaryIO) -> None:
    layout, sample = Layout(plan), WorkedSample.of(plan)
    with new_book(stream) as book:
        add_front(book, layout, sample)
        add_reading(book, layout, sample)
        add_arithmetic(book, layout, sample)

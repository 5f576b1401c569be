"""A model as a workbook of live formulas.

Formulas hold references and never a user's text, so none grows with the network or comes near
Excel's limit of 8,192 characters.
"""

from typing import BinaryIO

from ...sheet_writer import new_book
from ..plan import Plan
from .addresses import Addresses
from .front import add_front
from .layers import add_arithmetic
from .reading import add_reading
from .sample import WorkedSample


def write(plan: Plan, stream: BinaryIO) -> None:
    plan.check_fits("A workbook")
    addresses, sample = Addresses(plan), WorkedSample.of(plan)
    with new_book(stream) as book:
        add_front(book, addresses, sample)
        add_reading(book, addresses, sample)
        add_arithmetic(book, addresses, sample)

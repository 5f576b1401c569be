"""A model as a workbook of live formulas.

Formulas hold references and never a user's text, so none grows with the network or comes near
Excel's limit of 8,192 characters.
"""

from typing import BinaryIO

from ...language import in_english, tr
from ...sheet_writer import new_book
from ..plan import ExportPlan
from .addresses import Addresses
from .columns import add_columns
from .front import add_front
from .intervals import add_intervals
from .layers import add_arithmetic
from .many_rows import ManyRows
from .sample import WorkedSample


def write(plan: ExportPlan, stream: BinaryIO) -> None:
    plan.check_fits(tr("A workbook"))
    addresses, sample = Addresses(plan), WorkedSample.of(plan)
    many = ManyRows(addresses, sample)
    with in_english(), new_book(stream) as book:
        add_front(book, addresses, sample, many.count)
        if many.count:
            many.add_sheet(book)
        add_columns(book, addresses, sample)
        add_arithmetic(book, addresses, sample)
        add_intervals(book, addresses, sample)
        if many.count:
            many.add_working(book)

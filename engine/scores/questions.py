"""The ways in which a table's standards are read as a choice among classes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers, Mask
from ..encoding import CategoryCode, Encoder, NumberCode
from ..encoding.encoder import spans
from ..table import Table
from ..table.cells import format_number
from .measures import ClassScore

OTHER_CLASS = "(other)"


@dataclass(frozen=True)
class Question:
    name: str
    classes: tuple[str, ...]
    truth: Callable[[Table, Integers], Integers]  # −1 for a class that training never met.
    answer: Callable[[Floats], Integers]  # From all the encoded outputs.
    votes: Callable[[Floats], Floats]  # From the same: its own, on a scale of 0 to 1.
    takes_threshold: bool = False

    def score(self, truth: Integers, outputs: Floats) -> ClassScore:
        names = self.classes + (OTHER_CLASS,) * bool(truth.min() < 0)
        answers, votes = self.answer(outputs), self.votes(outputs)
        return ClassScore(
            self.name, names, truth % len(names), answers, votes, self.takes_threshold
        )


def class_questions(encoder: Encoder, table: Table, training: Integers) -> Iterator[Question]:
    columns = table.in_role("standard")
    if encoder.is_joined:
        yield Question(
            "Class",
            tuple(column.name for column in columns),
            lambda source, rows: _the_one(encoder.encode_standards(source, rows)),
            lambda outputs: outputs.argmax(axis=1),
            lambda outputs: outputs,
        )
        return
    for code, column, span in zip(
        encoder.standards, columns, spans(encoder.standards), strict=True
    ):
        if isinstance(code, CategoryCode):
            yield _category_question(code, column.name, span)
        elif (cells := column.numbers[training]).max() == 1:
            for low in (0, -1):
                if np.isin(cells, (low, 1)).all():
                    yield _yes_or_no_question(code, column.name, span, low)
                    break


def _the_one(flags: Floats | Mask) -> Integers:
    """Where each row's single 1 is among its 0s, or −1 if the row is not like that."""
    is_plain = ((flags == 1).sum(axis=1) == 1) & ((flags == 0).sum(axis=1) == flags.shape[1] - 1)
    return np.where(is_plain, flags.argmax(axis=1), -1)


def _category_question(code: CategoryCode, name: str, span: slice) -> Question:
    return Question(
        name,
        code.classes,
        lambda source, rows: code.indices(source.column(code.column_id), rows),
        lambda outputs: code.decode(outputs[:, span]),
        lambda outputs: outputs[:, span],
        code.takes_threshold,
    )


def _yes_or_no_question(code: NumberCode, name: str, span: slice, low: int) -> Question:
    middle = (low + 1) / 2
    return Question(
        name,
        (format_number(low), "1"),
        lambda source, rows: _the_one(
            source.column(code.column_id).numbers[rows, None] == (low, 1)
        ),
        lambda outputs: (code.decode(outputs[:, span]) > middle).astype(int),
        lambda outputs: (code.decode(outputs[:, span])[:, None] - low) / (1 - low),
        code.takes_threshold,
    )

"""Rows on which a prediction is only a guess, because training met nothing like them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Integers
from ..encoding import CategoryCode, Encoder
from ..language import tr
from ..messages import listed, quoted, row_numbers, sentences, with_semicolons
from ..table import Column, Table
from ..table.outputs import name_beside
from .schema import Range, Schema


class Doubt(NamedTuple):
    rows: Integers
    remark: str  # A few words, to stand beside each of those rows.
    finding: str
    advice: str = ""

    @property
    def sentence(self) -> str:
        return sentences(
            tr("{finding} in {rows}.", finding=self.finding, rows=row_numbers(self.rows + 1)),
            self.advice,
        )

    @property
    def sentence_for_one(self) -> str:
        """Where there is no other row to tell it from."""
        return sentences(tr("{sentence}.", sentence=self.finding), self.advice)


def doubts_about(schema: Schema, encoder: Encoder, table: Table) -> Iterator[Doubt]:
    """`table` has the columns that a question gives. A derived input is judged by its sources."""
    columns = [table.column(head.id) for head in schema.given]
    for head, column, code in zip(schema.given, columns, encoder.given, strict=True):
        if isinstance(code, CategoryCode):
            yield from _unmet(head, column, code)
        else:
            yield from _beyond(column, schema.ranges.get(head.id))
    is_blank = np.ones(len(table), bool)
    for column in columns:
        if is_blank.any():
            is_blank &= column.missing
    # A lone category may have learned what its missing cell means.
    is_learned = all(code.has_missing_class for code in encoder.given)
    if len(rows := np.flatnonzero(is_blank)) and not is_learned:
        yield Doubt(
            rows,
            tr("no input is given"),
            tr("No input is given"),
            tr("The answer is only a typical one."),
        )


def without_sequences(schema: Schema, table: Table) -> Iterator[Doubt]:
    """For a network with feedback, which learned sequences but is asked rows without any."""
    if (head := schema.heads.sequence) is not None and table.sequence is None and len(table) > 1:
        finding = tr(
            "There is no column {name}, so the memory goes on from the row before",
            name=quoted(head.name),
        )
        yield Doubt(np.arange(1, len(table)), tr("follows the row before"), finding)


def caution_column(doubts: list[Doubt], count: int, beside: list[Column]) -> Column:
    """For each row, all that is doubtful about it."""
    texts, between = [""] * count, with_semicolons(["", ""])
    for doubt in doubts:
        for row in doubt.rows.tolist():
            texts[row] += between * bool(texts[row]) + doubt.remark
    name = name_beside("caution", {column.name for column in beside})
    return Column.of_words(name, texts, "ignored", "text")


def _beyond(column: Column, met: Range | None) -> Iterator[Doubt]:
    numbers, name = column.numbers, quoted(column.name)
    is_beyond = (numbers < met.low) | (numbers > met.high) if met else ~np.isnan(numbers)
    if not len(rows := np.flatnonzero(is_beyond)):
        return
    if met is None:
        yield Doubt(
            rows,
            tr("{name} was empty in training", name=column.name),
            tr("{name} was empty in training, but is given", name=name),
        )
        return
    spell = column.notation.spell if column.kind == "date" else column.notation.spell_rounded
    low, high = map(spell, (met.low, met.high))
    hint = ""
    if column.notation.shows_percent and (numbers[rows] > 1).any():
        hint = tr("For five percent, write 5% or 0.05.")
    yield Doubt(
        rows,
        tr("{name} is outside the training range", name=column.name),
        tr(
            "{name} is outside the training range of {low} to {high}", name=name, low=low, high=high
        ),
        hint,
    )


def _unmet(head: Column, column: Column, code: CategoryCode) -> Iterator[Doubt]:
    met = {"", *head.labels} & {"", *code.classes}
    rows = np.flatnonzero(np.array([label not in met for label in column.labels])[column.codes])
    if not len(rows):
        return
    words = list(dict.fromkeys(column.texts(rows[:1000])))
    advice = tr("Since training never met that, it counts as a blend of the others.")
    if max(code.shares) == 1:
        only = quoted(code.name_of(int(np.argmax(code.shares))))
        advice = tr("Since training never met that, it counts as {name}.", name=only)
    yield Doubt(
        rows,
        tr("training never met this {name}", name=column.name),
        tr("{name} has {words}", name=quoted(column.name), words=listed(words, 3)),
        advice,
    )

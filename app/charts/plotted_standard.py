"""What a map or a curve is of: one standard, read either as classes or as a number."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.encoding import CategoryCode, Code, NumberCode, spans
from ...engine.language import tr
from ...engine.responses import padded_range
from ...engine.table import Column, Notation
from .axes import Axis


@dataclass(frozen=True)
class PlottedStandard:
    name: str
    codes: tuple[Code, ...]  # Several, where 0/1 standards together name a class.
    outputs: slice
    classes: tuple[str, ...]  # Empty for a number, which runs from `low` to `high`.
    low: float = 0.0
    high: float = 1.0
    notation: Notation = field(default_factory=Notation)
    middle: float = 0.5  # The number that is neither orange nor blue.
    is_flag: bool = False  # Its only numbers are 0 and 1.
    threshold: float | None = None  # If it has two classes, and one is set.

    @classmethod
    def all_of(cls, model: Model, table: Table) -> list[Self]:
        codes, columns = model.encoder.standards, table.in_role("standard")
        if model.encoder.is_joined:
            return [cls(tr("Class"), codes, slice(None), tuple(column.name for column in columns))]
        standards = (
            cls(column.name, (code,), span, code.classes)
            if isinstance(code, CategoryCode)
            else cls._of_number(code, column, span)
            for code, column, span in zip(codes, columns, spans(codes), strict=True)
        )
        return [
            replace(each, threshold=model.threshold) if each.codes[0].takes_threshold else each
            for each in standards
        ]

    @classmethod
    def _of_number(cls, code: NumberCode, column: Column, outputs: slice) -> Self:
        numbers, (low, high) = column.numbers, padded_range(column.numbers, 0)
        # Scaled round its mean, an output's colour is that of its sign.
        middle, margin = float(code.decode(np.zeros((1, 1)))[0]), (high - low) / 100
        if code.is_as_typed or not low + margin < middle < high - margin:
            middle = (low + high) / 2
        is_flag = (low, high) == (0, 1) and not ((numbers > 0) & (numbers < 1)).any()
        return cls(column.name, (code,), outputs, (), low, high, column.notation, middle, is_flag)

    def axis(self, margin: float) -> Axis:
        """For a number."""
        ends = padded_range(np.array([self.low, self.high]), margin)
        return Axis(self.name, *ends, notation=self.notation)

    def answers(self, outputs: Floats) -> Floats:
        """(samples, classes) of strengths, or (samples, 1) of numbers in the user's units."""
        code, own = self.codes[0], np.nan_to_num(outputs[:, self.outputs])
        if len(self.codes) > 1:
            return own
        return code.strengths(own) if isinstance(code, CategoryCode) else code.decode(own)[:, None]

    def chosen(self, answer: Floats) -> int:
        """The class that one sample's `answers` name. With a threshold, also for 0s and 1s."""
        return int(answer[-1] > self.threshold if self.threshold else answer.argmax())

    def output_shades(self, outputs: Floats) -> Floats:
        """For its own outputs: a lone one from −1 to 1, and each of several from 0 to 1."""
        answers = self.answers(outputs)
        if self.threshold:  # The colours meet where the answer changes.
            return np.interp(answers[:, -1:], (0, self.threshold, 1), (-1, 0, 1))
        if not self.classes:
            return self.shades(answers)
        own = np.nan_to_num(outputs[:, self.outputs])
        return np.clip(own, 0, 1) if own.shape[1] > 1 else np.clip(2 * own - 1, -1, 1)

    def truths(self, table: Table) -> Floats:
        """Each row's class or number, and NaN where it has none."""
        code, column = self.codes[0], table.column(self.codes[0].column_id)
        if len(self.codes) > 1:
            flags = np.array(
                [table.column(each.column_id).as_kind("number").numbers for each in self.codes]
            )
            return np.where(np.isnan(flags).any(axis=0), np.nan, flags.argmax(axis=0))
        if isinstance(code, CategoryCode):
            places = code.indices(column, slice(None))
            return np.where(places < 0, np.nan, places)
        return column.numbers

    def cells_for(self, value: float) -> dict[int, str]:
        """What to type in each standard's column, by its id, for this class or number."""
        ids = [code.column_id for code in self.codes]
        if len(ids) > 1:
            return {column_id: str(int(place == value)) for place, column_id in enumerate(ids)}
        return {ids[0]: self.classes[int(value)] if self.classes else self.notation.spell(value)}

    def shades(self, numbers: Floats) -> Floats:
        """−1 at the lowest standard and 1 at the highest."""
        return np.interp(numbers, (self.low, self.middle, self.high), (-1, 0, 1))

"""How one column becomes numbers for the network. Each is fitted to the training rows alone."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, Integers, Rows
from ..formulas import evaluate
from ..grammar import MAX_MAGNITUDE
from ..language import tr, tr_as
from ..limits import MAX_CATEGORIES, check_limit
from ..messages import quoted
from ..table import DAY, Column, label_order

CYCLES = ("month", "weekday", "hour")
RAMP = "(min(max(x, low), high) - low) / (high - low) - 0.5"
LARGEST_LOG = round(math.log(MAX_MAGNITUDE))


@dataclass(frozen=True)
class NumberCode:
    """encoded = (cell − offset) / scale, where a missing cell counts as `fill`."""

    column_id: int
    fill: float
    offset: float = 0.0
    scale: float = 1.0
    is_flag: bool = False  # A standard of 0 or 1, which a sigmoid suits.
    marks_gaps: bool = False  # An input with a second number, which is 1 where it is missing.
    # A standard that is learned as log(cell + log_shift), and never answered below zero.
    log_shift: float | None = None
    takes_threshold: bool = False  # A standard of 0 or 1, whatever its output's activation.
    knots: tuple[float, ...] = ()  # An input has one more number, a RAMP, between each two.

    @property
    def ramps(self) -> list[tuple[float, float]]:
        return list(itertools.pairwise(self.knots))

    @property
    def width(self) -> int:
        return 1 + self.marks_gaps + max(len(self.knots) - 1, 0)

    @property
    def is_as_typed(self) -> bool:
        return (self.offset, self.scale, self.log_shift) == (0, 1, None)

    @property
    def has_classes(self) -> bool:
        """For a standard: it is 0 or 1, and so no amount."""
        return self.takes_threshold or self.is_flag

    @property
    def has_missing_class(self) -> bool:
        return False

    def encode(self, column: Column, rows: Rows, out: Floats) -> None:
        cells = column.numbers[rows]
        gaps = np.isnan(cells)
        cells = np.where(gaps, self.fill, cells) if gaps.any() else cells
        out[:, 0] = self.scaled(cells)
        if self.marks_gaps:
            out[:, 1] = gaps
        if self.knots:
            ends = np.array(self.knots)[:, None]
            out[:, 1 + self.marks_gaps :] = evaluate(RAMP, x=cells, low=ends[:-1], high=ends[1:]).T

    def scaled(self, cells: Floats) -> Floats:
        if self.log_shift is not None:
            cells = np.log(np.maximum(cells + self.log_shift, self.log_shift or 1 / MAX_MAGNITUDE))
        return (cells - self.offset) / self.scale

    def decode(self, outputs: Floats, threshold: float | None = None) -> Floats:
        """With a threshold, a standard of 0 or 1 is answered with one of them, not a chance."""
        if threshold and self.takes_threshold:
            return (outputs[:, 0] > threshold).astype(np.float64)
        values = outputs[:, 0] * self.scale + self.offset
        if self.log_shift is None:
            return values
        return np.maximum(np.exp(np.minimum(values, LARGEST_LOG)) - self.log_shift, 0)


@dataclass(frozen=True)
class CategoryCode:
    """Up to two classes take one number, 0 or 1; more take one number each.

    If training rows lacked the cell, "" is a class like the others. A cell that is none of the
    classes counts as a blend of them, by their `shares`, and so never as any one.
    """

    column_id: int
    classes: tuple[str, ...]
    shares: tuple[float, ...]

    @classmethod
    def fit(cls, column: Column, rows: Rows) -> Self:
        counts = np.bincount(column.codes[rows], minlength=1)
        used = np.flatnonzero(counts).tolist()
        count = len(used) - bool(counts[0])
        check_limit(
            count,
            MAX_CATEGORIES,
            tr_as("what is too large", "Column {name}", name=quoted(column.name)),
            tr_as("limited", "categories"),
        )
        codes = sorted(used, key=lambda code: label_order(column.labels[code]))
        shares = counts[codes] / counts.sum()
        return cls(column.id, tuple(column.labels[code] for code in codes), tuple(shares.tolist()))

    @property
    def width(self) -> int:
        return len(self.classes) if len(self.classes) > 2 else 1

    @property
    def takes_threshold(self) -> bool:
        return len(self.classes) == 2

    @property
    def has_classes(self) -> bool:
        return True

    @property
    def has_missing_class(self) -> bool:
        """Training met blank cells, such as no holiday, and learned what they mean."""
        return "" in self.classes

    @property
    def neuron_classes(self) -> range:
        """The class that each neuron stands for. A lone neuron means the second."""
        return range(self.width) if self.width > 1 else range(1, 2)

    @property
    def blend(self) -> list[float]:
        """The neurons' values for a cell that is none of the classes."""
        return [(*self.shares, 0.0)[place] for place in self.neuron_classes]

    def name_of(self, place: int) -> str:
        return self.classes[place] or tr("(missing)")

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.classes)}

    def indices(self, column: Column, rows: Rows) -> Integers:
        """Each cell's place among the classes, or −1."""
        return np.array([self.places.get(label, -1) for label in column.labels])[column.codes[rows]]

    def encode(self, column: Column, rows: Rows, out: Floats) -> None:
        self.encode_places(self.indices(column, rows), out)

    def encode_places(self, places: Integers, out: Floats) -> None:
        out[...] = places[:, None] == np.array(self.neuron_classes)
        out[places < 0] = self.blend

    def strengths(self, outputs: Floats) -> Floats:
        """(samples, classes): how strongly the network votes for each. Softmax gives chances."""
        if self.width > 1:
            return outputs
        return np.hstack([1 - outputs, outputs])[:, : len(self.classes)]

    def chances(self, outputs: Floats) -> Floats:
        """The strengths as shares of 1, which those of other activations are not by themselves."""
        strengths = np.maximum(self.strengths(outputs), 1e-300)
        return strengths / strengths.sum(axis=1, keepdims=True)

    def decode(self, outputs: Floats, threshold: float | None = None) -> Integers:
        if threshold and self.takes_threshold:
            return (outputs[:, 0] > threshold).astype(np.int64)
        return self.strengths(outputs).argmax(axis=1)


@dataclass(frozen=True)
class DateCode(NumberCode):
    """An input's trend, and its place on the circle of each cycle, as a sine and a cosine."""

    cycles: tuple[str, ...] = ()  # Of CYCLES, in that order.

    @property
    def width(self) -> int:
        return 1 + 2 * len(self.cycles)

    def encode(self, column: Column, rows: Rows, out: Floats) -> None:
        seconds = np.nan_to_num(column.numbers[rows], nan=self.fill)
        out[:, 0] = self.scaled(seconds)
        for place, cycle in enumerate(self.cycles):
            angles = 2 * np.pi * turns(seconds, cycle)
            out[:, 1 + 2 * place], out[:, 2 + 2 * place] = np.sin(angles), np.cos(angles)


def turns(seconds: Floats, cycle: str) -> Floats:
    """From 0 to 1 round the cycle, which begins in January, on Monday or at midnight."""
    days = (seconds // DAY).astype(np.int64)
    if cycle == "month":
        return days.astype("M8[D]").astype("M8[M]").astype(np.int64) % 12 / 12
    return (days + 3) % 7 / 7 if cycle == "weekday" else seconds % DAY / DAY


Code = NumberCode | CategoryCode

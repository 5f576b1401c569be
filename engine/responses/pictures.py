"""Inputs that form a picture, and turning pen strokes into such inputs."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..encoding import NumberCode
from ..model import Model
from ..table import Table

_FEWEST_PIXELS = 49
_BLANK_SHARE = 0.8  # Of a picture's pixels, at least so many are blank in some sample.
_SEGMENT_NAMES = (
    ("top", "upperright", "lowerright", "bottom", "lowerleft", "upperleft", "middle"),
    tuple("abcdefg"),
)
_MOST_MEASURED = 500
_FINE_SIDE = 96  # Strokes are inked at about this many points a side, and then averaged.


def picture_side(model: Model) -> int:
    """8 for 64 numbers that share a blank value, and 0 where the inputs are no square picture."""
    codes = model.encoder.inputs
    side = math.isqrt(len(codes))
    if not side * side == len(codes) >= _FEWEST_PIXELS:
        return 0
    if model.encoder.given != codes or not all(isinstance(code, NumberCode) for code in codes):
        return 0
    ranges = model.schema.ranges.values()
    ends = Counter(end for each in ranges for end in {each.low, each.high})
    return side if max(ends.values(), default=0) >= _BLANK_SHARE * len(codes) else 0


def segment_places(model: Model) -> tuple[int, ...]:
    """The inputs for a seven-segment display's bars a to g, or nothing if they are not those."""
    if not len(model.schema.inputs) == model.encoder.input_count == len(model.encoder.given) == 7:
        return ()
    names = [re.sub(r"[\W_]|seg(ment)?", "", each.name.lower()) for each in model.schema.inputs]
    ranges = [model.schema.ranges.get(each.id) for each in model.schema.inputs]
    if not all(each and {each.low, each.high} <= {0, 1} for each in ranges):
        return ()
    return next(
        (tuple(map(names.index, bars)) for bars in _SEGMENT_NAMES if set(bars) == set(names)), ()
    )


@dataclass(frozen=True)
class Handwriting:
    """How a table's pictures are drawn. Lengths are in pixels, and pairs are across and down."""

    side: int
    blank: float
    full: float
    centre: tuple[float, float]  # Of the ink.
    size: float  # The usual longer side of the inked part.
    widest: float
    pen: float

    @classmethod
    def of(cls, table: Table, side: int) -> Self:
        step = len(table) // _MOST_MEASURED + 1
        cells = np.column_stack([column.numbers[::step] for column in table.in_role("input")])
        known = cells[~np.isnan(cells)]
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        # Dark ink on white paper has the high value as its blank.
        blank, full = (high, low) if (known == high).sum() > (known == low).sum() else (low, high)
        full += full == blank
        inks = np.nan_to_num((cells - blank) / (full - blank)).reshape(-1, side, side)
        inks = inks[inks.any(axis=(1, 2))]
        if not len(inks):
            return cls(side, blank, full, (side / 2, side / 2), side * 0.8, side * 0.8, side / 8)
        width, height = (inks.max(axis=axis).sum(axis=1) for axis in (1, 2))
        # A stroke's area is half its outline times its width.
        slopes = (np.diff(np.pad(inks, [(0, 0), (1, 1), (1, 1)]), axis=axis) for axis in (1, 2))
        outline = np.hypot(next(slopes)[:, :, 1:], next(slopes)[:, 1:]).sum(axis=(1, 2))
        return cls(
            side,
            blank,
            full,
            _centre_of(inks.mean(axis=0)),
            float(np.median(np.maximum(width, height))),
            float(np.quantile(width, 0.75)),
            float(np.median(2 * inks.sum(axis=(1, 2)) / outline)),
        )

    def inks(self, cells: Floats) -> Floats:
        """From 0 for blank to 1 for full."""
        return np.clip(np.nan_to_num((cells - self.blank) / (self.full - self.blank)), 0, 1)

    def cells(self, strokes: Sequence[Floats]) -> Floats:
        """The inputs for strokes of any size, anywhere. Each is (points, 2), with y downwards."""
        if not strokes:
            return np.full(self.side**2, self.blank)
        every = np.concatenate(strokes)
        extent = np.maximum(np.ptp(every, axis=0), 1e-9)
        gain = max(self.size - self.pen, 1) / extent.max()
        gains = np.array([min(gain, max(self.widest - self.pen, 1) / extent[0]), gain])
        middle = every.min(axis=0) + extent / 2
        placed = [(stroke - middle) * gains + self.side / 2 for stroke in strokes]
        room = np.maximum((self.side - extent * gains - self.pen) / 2, 0)
        shift = np.clip(np.subtract(self.centre, _centre_of(self._inked(placed))), -room, room)
        inks = self._inked([stroke + shift for stroke in placed])
        return self.blank + inks.ravel() * (self.full - self.blank)

    def _inked(self, strokes: Sequence[Floats]) -> Floats:
        from PIL import Image, ImageDraw  # Not needed to start.

        fine = math.ceil(_FINE_SIDE / self.side)
        image = Image.new("L", (self.side * fine, self.side * fine))
        draw, radius = ImageDraw.Draw(image), self.pen * fine / 2
        for stroke in strokes:
            points = (stroke * fine - 0.5).tolist()
            draw.line(list(map(tuple, points)), 255, round(2 * radius))
            for x, y in points:
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
        return np.asarray(image.reduce(fine)) / 255


def _centre_of(inks: Floats) -> tuple[float, float]:
    places, total = np.arange(len(inks)) + 0.5, inks.sum() or 1
    return float(inks.sum(axis=0) @ places / total), float(inks.sum(axis=1) @ places / total)

"""Charts as inline SVG."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..messages import is_wide
from .axes import Axis
from .markup import Html, clipped, tag

FULL, HALF, THIRD = 680, 330, 214  # Widths, such that a unit is a pixel on A4.
# The classes of resources/page.css. A number counts round the colours of classes.
Ink = Literal["main", "plain", "guide", "training", "validation"] | int

_CLASS_COLOURS = 8
_LETTER, _LINE = 5.9, 15
_MOST_DOTS, _OUTERMOST, _MOST_CORNERS = 1_500, 5, 1_400


class Chart:
    """What is added later lies on top. A `label` gives it a place in the key."""

    def __init__(self, x: Axis, y: Axis, width: int = HALF, height: int = 200) -> None:
        self._x, self._y, self._width = x, y, width
        self._y_ticks = y.ticks(max(height // 32, 6))
        widest = max((_letters(text) for _, text in self._y_ticks), default=0)
        self._left, self._right = 8 + _LETTER * widest + _LINE * bool(y.title), width - 14
        self._top, self._bottom = 6, 6 + height
        self._marks: list[Html] = []
        self._key: list[tuple[str, str]] = []

    def line(self, x: ArrayLike, y: ArrayLike, ink: Ink = "main", label: str = "") -> None:
        """It has a gap wherever a value is missing."""
        across, up = self._place(x, y)
        if len(up) > _MOST_CORNERS:
            across, up = _extremes(across, up)
        is_known = np.isfinite(across + up)
        moves = np.where(np.r_[False, is_known[:-1]], "L", "M")
        steps = zip(moves[is_known], across[is_known], up[is_known], strict=True)
        self._add("line", "".join(f"{m}{a:.1f} {b:.1f}" for m, a, b in steps), ink, label)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, ink: Ink = "main", label: str = ""
    ) -> None:
        across, up = self._place(np.r_[x, np.flip(x)], np.r_[low, np.flip(high)])
        corners = (f"{a:.1f} {b:.1f}" for a, b in zip(across, up, strict=True) if a + b == a + b)
        self._add("band", f"M{'L'.join(corners)}z", ink, label)

    def dots(self, x: ArrayLike, y: ArrayLike, ink: Ink = "main", label: str = "") -> None:
        """Of very many, the outermost and a random choice of the rest.

        One beyond the axes is an arrowhead at their edge.
        """
        points = np.column_stack(self._place(x, y))
        shares = np.column_stack([self._x.shares(x), self._y.shares(y)])
        ways = ((shares > 1).astype(float) - (shares < 0)) * (1, -1)
        is_known, is_out = np.isfinite(points).all(axis=1), ways.any(axis=1)
        arrows = np.unique(np.hstack([points.round(), ways])[is_known & is_out], axis=0)
        points = points[is_known & ~is_out]
        if len(points) > _MOST_DOTS:
            points = _some(points)
        size = 3 if len(points) <= 30 else 2.2 if len(points) <= 400 else 1.6
        marks = [tag("circle", cx=a, cy=b, r=size) for a, b in points.tolist()]
        marks += [_arrowhead(*each) for each in arrows.tolist()]
        kind = "dots" if len(points) > 30 else "points"
        self._marks.append(tag("g", marks, class_=f"{kind} {_class_of(ink)}"))
        self._key += [(f"line {_class_of(ink)}", label)] * bool(label)

    def whiskers(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, ink: Ink = "main") -> None:
        gaps = np.full(np.shape(x), np.nan)
        self.line(np.repeat(x, 3), np.column_stack([low, high, gaps]).ravel(), ink)

    def svg(self, description: str, names: Sequence[str] = ()) -> Html:
        """`description` is for those who cannot see it. `names` stand at 0, 1, 2 and so on."""
        parts = [*self._y_axis(), *self._x_axis(names), *self._marks]
        height = self._bottom + 22 + _LINE * bool(self._x.title)
        box = f"0 0 {self._width} {height}"
        return tag("svg", parts, viewBox=box, role="img", aria_label=description, class_="chart")

    def key(self) -> Html | None:
        """Apart from the picture, since several charts may share one."""

        def entry(kind: str, label: str) -> Html:
            shape = "M0 5h16" if kind.startswith("line") else "M0 1h16v8H0z"
            swatch = tag("svg", tag("path", d=shape, class_=kind), viewBox="0 0 16 10")
            return tag("span", swatch, clipped(label, 60))

        return tag("p", (entry(*each) for each in self._key), class_="key") if self._key else None

    def _add(self, kind: str, shape: str, ink: Ink, label: str) -> None:
        if any(map(str.isdigit, shape)):
            self._marks.append(tag("path", d=shape, class_=f"{kind} {_class_of(ink)}"))
            self._key += [(f"{kind} {_class_of(ink)}", label)] * bool(label)

    def _place(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        across, up = np.clip(self._x.shares(x), 0, 1), np.clip(self._y.shares(y), 0, 1)
        return (
            self._left + across * (self._right - self._left),
            self._bottom - up * (self._bottom - self._top),
        )

    def _y_axis(self) -> list[Html]:
        parts = []
        for value, text in self._y_ticks:
            up = float(self._place(self._x.low, value)[1])
            parts.append(tag("path", d=f"M{self._left:.1f} {up:.1f}H{self._right}", class_="grid"))
            parts.append(tag("text", text, x=self._left - 5, y=up + 3.5, text_anchor="end"))
        if title := self._y.title:
            turn = f"translate(10 {(self._top + self._bottom) / 2})rotate(-90)"
            text = _fitted(title, self._bottom - self._top)
            parts.append(tag("text", text, transform=turn, text_anchor="middle"))
        return parts

    def _x_axis(self, names: Sequence[str]) -> list[Html]:
        room, bottom = self._right - self._left, self._bottom
        ticks = [(float(at), _fitted(name, room / len(names) - 3)) for at, name in enumerate(names)]
        for most in range(min(int(room // 36), 10), 0, -1) if not names else ():
            ticks = self._x.ticks(most)
            widest = max((_letters(text) for _, text in ticks), default=0)
            if (widest * _LETTER + 8) * (len(ticks) - 0.5) <= room:
                break
        parts = [tag("path", d=f"M{self._left:.1f} {bottom}H{self._right}", class_="edge")]
        for value, text in ticks:
            across = float(self._place(value, self._y.low)[0])
            middle = min(across, self._width - _letters(text) * _LETTER / 2)
            parts.append(tag("path", d=f"M{across:.1f} {bottom}v3", class_="edge"))
            parts.append(tag("text", text, x=middle, y=bottom + 15, text_anchor="middle"))
        if title := self._x.title:
            middle = self._left + room / 2
            text = _fitted(title, room)
            parts.append(tag("text", text, x=middle, y=bottom + 31, text_anchor="middle"))
        return parts


def _arrowhead(x: float, y: float, across: float, down: float) -> Html:
    turn = math.degrees(math.atan2(down, across))
    return tag("path", d="M4 0l-8 4v-8z", transform=f"translate({x:g} {y:g})rotate({turn:g})")


def _class_of(ink: Ink) -> str:
    return f"c{ink % _CLASS_COLOURS}" if isinstance(ink, int) else ink


def _letters(text: str) -> float:
    """Its width, in usual letters."""
    return sum(1.8 if is_wide(letter) else 1 + 0.2 * letter.isupper() for letter in text)


def _fitted(text: str, room: float) -> str:
    most = int(room / _LETTER)
    while most > 2 and _letters(clipped(text, most)) * _LETTER > room:
        most -= 1
    return clipped(text, max(most, 2))


def _some(points: Floats) -> Floats:
    kept = [np.random.default_rng(0).choice(len(points), _MOST_DOTS, replace=False)]
    for direction in ((1, 0), (0, 1), (1, 1), (1, -1)):
        order = np.argpartition(points @ direction, (_OUTERMOST, -_OUTERMOST))
        kept += [order[:_OUTERMOST], order[-_OUTERMOST:]]
    return points[np.unique(np.concatenate(kept))]


def _extremes(across: Floats, up: Floats) -> tuple[Floats, Floats]:
    """The highest and the lowest corner of each stretch, so that no spike is lost."""
    size = -(-2 * len(up) // _MOST_CORNERS)
    blocks = np.pad(up, (0, -len(up) % size), "edge").reshape(-1, size)
    is_gap = np.isnan(blocks)
    ends = np.where(is_gap, np.inf, blocks).argmin(1), np.where(is_gap, -np.inf, blocks).argmax(1)
    kept = np.unique(np.minimum(np.array(ends) + size * np.arange(len(blocks)), len(up) - 1))
    return across[kept], up[kept]

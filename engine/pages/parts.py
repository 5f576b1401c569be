"""What a page is made of. resources/page.css gives each its look."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from ..arrays import Floats, Integers
from ..messages import sentences
from .markup import Content, Html, clipped, tag

_LONG_TABLE = 14  # Rows. A shorter one is not split between two sheets.


def section(title: str, *content: Content, level: int = 2) -> Html:
    return tag("section", tag(f"h{level}", title), content)


def paragraph(*texts: str | None) -> Html:
    return tag("p", sentences(*texts))


def note(*texts: str | None) -> Html:
    return tag("p", sentences(*texts), class_="note")


def bullets(items: Iterable[Content]) -> Html:
    return tag("ul", (tag("li", item) for item in items))


def callout(title: str, texts: Sequence[str]) -> Html | None:
    return tag("aside", tag("strong", title), bullets(texts)) if texts else None


def cards(entries: Iterable[tuple[str, str, str]]) -> Html:
    """Each has a label, a large figure and a line below. The first leads."""
    return tag(
        "div",
        (
            tag("div", tag("span", label), tag("b", value), tag("span", line))
            for label, value, line in entries
        ),
        class_="cards",
    )


def facts(pairs: Iterable[tuple[str, str]]) -> Html:
    return tag("dl", (tag("div", tag("dt", name), tag("dd", value)) for name, value in pairs))


def table(
    heads: Sequence[str],
    rows: Sequence[Sequence[Content]],
    words: Collection[int] = (0,),
    leading: Collection[int] = (),
) -> Html:
    """The columns of `words` are set left, and the rest are figures. `leading` rows stand out."""

    def cells(name: str, row: Sequence[Content]) -> Iterable[Html]:
        return (tag(name, c, class_=None if at in words else "n") for at, c in enumerate(row))

    body = (
        tag("tr", cells("td", row), class_="lead" if at in leading else None)
        for at, row in enumerate(rows)
    )
    length = "long" if len(rows) > _LONG_TABLE else None
    return tag(
        "table", tag("thead", tag("tr", cells("th", heads))), tag("tbody", body), class_=length
    )


def heat_table(names: Sequence[str], counts: Integers, rows_are: str, columns_are: str) -> Html:
    """Each cell is shaded by its share of its row: blue on the diagonal, and orange off it."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    most = max(4, 72 // len(names))

    def cell(row: int, column: int) -> Html:
        if not (count := counts[row, column]):
            return tag("td", "·", class_="none")
        rgb = "31 122 224" if row == column else "242 131 15"
        strength = 0.1 + 0.5 * shares[row, column] ** 0.7
        return tag("td", f"{count:,}", style=f"background:rgb({rgb}/{strength:.2f})")

    head = (
        tag("tr", tag("td"), tag("th", columns_are, colspan=len(names), class_="over")),
        tag("tr", tag("th", rows_are, class_="over"), (tag("th", clipped(n, most)) for n in names)),
    )
    body = (
        tag("tr", tag("th", clipped(name, 30)), (cell(row, at) for at in range(len(names))))
        for row, name in enumerate(names)
    )
    return tag("table", tag("thead", head), tag("tbody", body), class_="heat")


def bar(share: float) -> Html:
    return tag("span", tag("i", style=f"width:{max(0.0, min(share, 1.0)):.1%}"), class_="bar")


def sparks(heights: Floats) -> Html:
    """A histogram the size of a word."""
    tops, width = 16 * heights / (heights.max() or 1), min(90 / len(heights), 15)
    shape = "".join(
        f"M{at * width:.1f} 16v-{max(top, 0.7):.1f}h{0.85 * width:.1f}V16z"
        for at, top in enumerate(tops)
        if top
    )
    return tag(
        "svg", tag("path", d=shape), viewBox="0 0 90 16", class_="sparks", aria_hidden="true"
    )


def figure(title: str, picture: Content, caption: str = "") -> Html:
    words = tag("figcaption", tag("b", title), tag("span", caption) if caption else None)
    return tag("figure", words, tag("div", picture))


def figures(each: Sequence[Html], across: int) -> Html | None:
    """In rows, so that a sheet ends between two of them."""
    rows = (each[first : first + across] for first in range(0, len(each), across))
    return (
        tag("div", (tag("div", row, class_=f"across-{across}") for row in rows)) if each else None
    )

"""Elements in which every plain string stays text."""

import html
import re
from collections.abc import Iterable
from typing import TypeAlias

# Control codes, halves of surrogate pairs, and marks that would reverse the words around them.
_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class Html(str):
    """Markup. Joining it to a string gives a string, which is escaped like any other."""


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(name: str, /, *content: Content, **attributes: str | float | None) -> Html:
    """`class_` stands for class, and `_` for `-`. None is left out."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{pairs}>{_markup(content)}</{name}>")


def clipped(text: str, most: int) -> str:
    line = " ".join(text.split())
    return f"{line[: most - 1]}…" if len(line) > most else line


def _markup(content: Content) -> str:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return html.escape(_UNFIT.sub("", content), quote=False)
    return "".join(map(_markup, content or ()))


def _value(value: str | float) -> str:
    return html.escape(_UNFIT.sub("", value)) if isinstance(value, str) else f"{round(value, 1):g}"

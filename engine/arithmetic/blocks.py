"""A write-up as a list of blocks, and its Markdown. Users' names never stand in an equation."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..messages import is_wide


class Title(NamedTuple):
    text: str
    level: int = 3


class Words(NamedTuple):
    text: str


class Equation(NamedTuple):
    """left = the rule = the same with the numbers put in = the result. Powers are ^(…)."""

    left: str
    rights: Sequence[str]


class Listing(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]  # A name, and then numbers.


Block = Title | Words | Equation | Listing


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)).replace("\n```\n\n```\n", "\n\n") + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Title(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Words(text):
            return _escaped(text)
        case Equation(left, rights):
            indent = " " * sum(1 + is_wide(each) for each in left)
            return f"```\n{left} = " + f"\n{indent} = ".join(rights) + "\n```"
        case Listing(header, rows):
            lines = [list(map(_escaped, header)), ["---", *["---:"] * (len(header) - 1)]]
            lines += [[_escaped(name), *numbers] for name, *numbers in rows]
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&#~$])", r"\\\1", " ".join(text.split()))

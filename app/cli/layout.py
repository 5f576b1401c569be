"""Text in a terminal's columns, of which a Chinese character takes two."""

import re
import textwrap
from collections.abc import Sequence

from ...engine.messages import is_wide

_CHINESE = "\u2e80-\u9fff\uff00-\uffef"
# A line may break at a space or beside any Chinese character, but punctuation stays with its word.
_PIECE = rf" ?[（“「]*(?:[^ “”{_CHINESE}]+|\S)[，。、；：！？）”」]*"


def width_of(text: str) -> int:
    return sum(2 if is_wide(letter) else 1 for letter in text)


def padded(text: str, width: int, to_right: bool = False) -> str:
    spaces = " " * (width - width_of(text))
    return spaces + text if to_right else text + spaces


def aligned(rows: Sequence[Sequence[str]], has_numbers: bool = False) -> list[str]:
    """With numbers, all columns but the first are set to the right."""
    widths = [max(map(width_of, cells)) for cells in zip(*rows, strict=True)]
    to_right = [has_numbers and place > 0 for place in range(len(widths))]
    return ["  ".join(map(padded, row, widths, to_right)).rstrip() for row in rows]


def wrapped(text: str, width: int) -> list[str]:
    text = " ".join(text.split())
    if width_of(text) == len(text):
        return textwrap.wrap(text, width)
    first, *pieces = re.findall(_PIECE, text)
    lines = [first]
    for piece in pieces:
        if width_of(lines[-1] + piece) > width:
            lines.append(piece.lstrip())
        else:
            lines[-1] += piece
    return lines

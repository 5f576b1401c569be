"""Pieces of one-line messages: a user's text, lists, counts and row numbers."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from .language import tr, tr_as, tr_count

if TYPE_CHECKING:
    from .arrays import Integers


def is_wide(letter: str) -> bool:
    """Whether it takes the room of two, as a Chinese character does."""
    return unicodedata.east_asian_width(letter) in ("W", "F")


def quoted(text: str) -> str:
    """A user's text, made fit for a message of one line."""
    line = " ".join(text.split())
    return tr("'{text}'", text=f"{line[:39]}…" if len(line) > 40 else line)


def listed(texts: Sequence[str], most: int = 8) -> str:
    """Several of a user's texts, made fit for a message of one line."""
    shown = with_commas(map(quoted, texts[:most]))
    rest = len(texts) - most
    return tr("{items} and {rest:,} more", items=shown, rest=rest) if rest > 0 else shown


def with_commas(items: Iterable[str]) -> str:
    return tr_as("between the items of a list", ", ").join(items)


def with_and(items: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return tr("{items} and {last}", items=with_commas(items[:-1]), last=items[-1])


def with_semicolons(clauses: Iterable[str]) -> str:
    return tr_as("between clauses", "; ").join(clauses)


def sentences(*texts: str | None) -> str:
    """One after another, but for any that are empty. A wide full stop brings its own space."""
    return re.sub("(?<=[。！？]) ", "", " ".join(filter(None, texts)))


def counted(count: int, noun: str) -> str:
    """The noun is a literal, from which both forms are extracted."""
    return tr_count(*count_forms(noun), count)


def count_forms(noun: str) -> tuple[str, str]:
    return f"{{count:,}} {noun}", f"{{count:,}} {noun}s"


def row_numbers(numbers: "Integers", most: int = 12) -> str:
    """Such as "rows 2, 3, 7–12 and 40 more". The numbers are in order."""
    import numpy as np  # --help does without it.

    starts = np.flatnonzero(np.diff(numbers, prepend=-2) != 1)[: most + 1].tolist()
    runs = [numbers[first:end] for first, end in itertools.pairwise([*starts, len(numbers)])][:most]
    parts = [
        part
        for run in runs
        for part in ([f"{run[0]}–{run[-1]}"] if len(run) > 5 else map(str, run.tolist()))
    ]
    rest = len(numbers) - sum(map(len, runs))
    shown = with_commas(parts) if rest else with_and(parts)
    rows = tr_count("row {numbers}", "rows {numbers}", len(numbers), numbers=shown)
    return tr_as("rows", "{items} and {rest:,} more", items=rows, rest=rest) if rest else rows

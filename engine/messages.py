"""Pieces of one-line messages: a user's text, lists, counts and row numbers."""

import itertools
from collections.abc import Sequence

import numpy as np

from .arrays import Integers


def quoted(text: str) -> str:
    """A user's text, made fit for a message of one line."""
    line = " ".join(text.split())
    return f"'{line[:39]}…'" if len(line) > 40 else f"'{line}'"


def listed(texts: Sequence[str], most: int = 8) -> str:
    """Several of a user's texts, made fit for a message of one line."""
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def numbered(noun: str, numbers: Integers, most: int = 12) -> str:
    """Such as "rows 2, 3, 7–12 and 40 more". The numbers are in order."""
    starts = np.flatnonzero(np.diff(numbers, prepend=-2) != 1)[: most + 1].tolist()
    runs = [numbers[first:end] for first, end in itertools.pairwise([*starts, len(numbers)])][:most]
    parts = [
        part
        for run in runs
        for part in ([f"{run[0]}–{run[-1]}"] if len(run) > 5 else map(str, run.tolist()))
    ]
    if rest := len(numbers) - sum(map(len, runs)):
        parts.append(f"{rest:,} more")
    return f"{noun}{'s' * (len(numbers) > 1)} " + " and ".join(
        filter(None, [", ".join(parts[:-1]), parts[-1]])
    )

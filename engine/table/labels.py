"""The words of a column: their codes, their order, and the numbers that they may be."""

import math
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from ..arrays import Integers
from ..errors import InputError
from .notation import Notation


def label_order(label: str) -> tuple[bool, float, str]:
    """A sort key that puts "2" before "10", both before words, and the missing class last."""
    number = number_or_inf(label, Notation())
    return not label, math.inf if math.isnan(number) else number, label


def number_or_inf(label: str, notation: Notation) -> float:
    with suppress(InputError):
        return notation.number(label)
    return math.inf


def code_words(words: Iterable[str], labels: tuple[str, ...]) -> tuple[Integers, tuple[str, ...]]:
    """The code of each word, and the labels with any new words added at the end."""
    known = {label: code for code, label in enumerate(labels)}
    codes = np.fromiter((known.setdefault(word, len(known)) for word in words), np.int32)
    return codes, tuple(known)

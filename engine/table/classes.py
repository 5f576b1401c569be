"""Which words are one class."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ..grammar import class_key, classes_by_key
from .column import Column
from .notation import Notation

_WHOLE = re.compile(r"^(-?\d+)[.,]0{0,2}$")  # 7.0 is the class 7.


def spelling_key(word: str) -> str:
    """What samples of one class share. In symbols such as "a" and "Aa", case counts."""
    plain = " ".join(unicodedata.normalize("NFKC", word).split())
    folded = plain.casefold().removesuffix(".")
    return folded if len(folded) > 2 or folded == "no" else plain


def with_one_spelling(column: Column) -> Column:
    """A category in which "Male" and "male" are one class, spelled the commoner way."""
    counts = np.bincount(column.codes, minlength=len(column.labels))
    keys, chosen = list(map(spelling_key, column.labels)), {}
    for code in np.argsort(-counts, kind="stable").tolist():
        chosen.setdefault(keys[code], column.labels[code])
    return column if len(chosen) == len(keys) else column.relabelled(map(chosen.__getitem__, keys))


class KnownClasses:
    def __init__(self, classes: Iterable[str], notation: Notation) -> None:
        self._classes, self._notation = set(classes), notation
        self._added: dict[str, str] = {}

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return classes_by_key(self._classes)

    def asked(self, word: str) -> str:
        """The class that a question means: "" if it is missing, and the word if there is none."""
        word = word.strip()
        if word in self._classes:
            return word
        found = self.alike(word)
        return _WHOLE.sub(r"\1", word) if found is None else found

    def alike(self, word: str) -> str | None:
        """What a word means that is not exactly a class."""
        return "" if self._notation.is_missing(word) else self._by_key.get(class_key(word))

    def entered(self, word: str) -> str:
        """The same for a sample, which may bring a new class: "a" beside "A" is one."""
        word, found = word.strip(), self.asked(word)
        is_symbol = word.casefold() == found.casefold() and spelling_key(word) != spelling_key(
            found
        )
        if (found in self._classes or not found) and not is_symbol:
            return found
        new = word if is_symbol else found
        return self._added.setdefault(spelling_key(new), new)

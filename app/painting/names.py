"""Names in little room: they wrap first, then lose what they share, and only then are cut."""

import functools
import itertools
import unicodedata
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF

from ...engine.messages import is_wide

Metrics = QFontMetrics | QFontMetricsF

_JOINERS = " _-/."
_OPENING = ("Ps", "Pi")  # Unicode's categories of brackets and quotation marks.


@functools.lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """Parted after spaces, underscores and the like, in camel case, and round Chinese characters.

    They add up to the name.
    """
    breaks = [at for at in range(1, len(name)) if _is_break(name, at)]
    return tuple(name[start:end] for start, end in itertools.pairwise([0, *breaks, len(name)]))


def wrapped(name: str, metrics: Metrics, width: float, most_lines: int = 2) -> list[str]:
    """A line that is still too long loses its middle, since names differ most at their ends."""
    lines = _lines(name, metrics, width, most_lines)
    return [
        line
        if metrics.horizontalAdvance(line) <= width
        else metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, int(width))
        for line in lines
    ]


def narrowest(name: str, metrics: Metrics, most_lines: int = 2) -> float:
    """The least width at which `wrapped` cuts nothing."""
    low, high = 0, int(metrics.horizontalAdvance(name)) + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if _fits(name, metrics, middle, most_lines) else (middle, high)
    return high


def shortened(
    names: Sequence[str], metrics: Metrics, width: float, most_lines: int = 1
) -> list[str]:
    """The names as they are, or the `distinct_parts` of each family of which one does not fit."""
    result, parts = list(names), distinct_parts(names)
    for family in _families(names):
        if not all(_fits(names[at], metrics, width, most_lines) for at in family):
            for at in family:
                result[at] = parts[at]
    return result


def distinct_parts(names: Sequence[str]) -> list[str]:
    """Without the first and last words that a family shares, as in Iris-setosa and Iris-virginica.

    A family has the same first word, or else the same last one. Where it is not all of the names,
    an ellipsis stands for what was lost. Names that differed still differ.
    """
    result, families = list(names), _families(names)
    for family in families:
        parted = [words(names[at]) for at in family]
        spare = min(map(len, parted)) - 1  # Each keeps a word.
        head = _shared_count(parted, spare)
        tail = _shared_count([each[::-1] for each in parted], spare - head)
        mark = "…" * (len(family) < len(names))
        for at, each in zip(family, parted, strict=True):
            kept = "".join(each[head : len(each) - tail]).rstrip(_JOINERS)
            result[at] = mark * bool(head) + kept + mark * bool(tail)
    counts = Counter(result)
    for family in families:
        if any(counts[result[at]] > 1 for at in family):
            for at in family:
                result[at] = names[at]
    return result


def _is_break(name: str, at: int) -> bool:
    before, letter, after = name[at - 1], name[at], name[at + 1 : at + 2]
    if before in " _":
        return letter not in " _" and bool(name[:at].strip(_JOINERS))
    if is_wide(before) or is_wide(letter):  # Punctuation stays with its word.
        may_start = letter.isalnum() or unicodedata.category(letter) in _OPENING
        return may_start and unicodedata.category(before) not in _OPENING
    if before in _JOINERS:  # But not within −1.5, 1/2 or 2024-05.
        return at > 1 and name[at - 2].isalpha() and letter.isalnum()
    if letter.isdigit():  # As in pixel12, but not in x1 or CO2.
        return at > 2 and name[at - 2 : at].isalpha() and before.islower()
    return letter.isupper() and (before.islower() or (before.isalnum() and after.islower()))


def _lines(name: str, metrics: Metrics, width: float, most_lines: int) -> list[str]:
    if metrics.horizontalAdvance(name) <= width:
        return [name]
    lines = [""]
    for word in words(name):
        is_full = lines[-1] and metrics.horizontalAdvance((lines[-1] + word).rstrip()) > width
        if is_full and len(lines) < most_lines:
            lines.append(word)
        else:
            lines[-1] += word
    return [line.rstrip() for line in lines]


def _fits(name: str, metrics: Metrics, width: float, most_lines: int) -> bool:
    lines = _lines(name, metrics, width, most_lines)
    return all(metrics.horizontalAdvance(line) <= width for line in lines)


def _families(names: Sequence[str]) -> list[list[int]]:
    """The places of the names in each family of two or more."""
    parted = {at: each for at, name in enumerate(names) if len(each := words(name)) > 1}
    families: list[list[int]] = []
    for end in (0, -1):
        by_word: dict[str, list[int]] = {}
        for at, each in parted.items():
            by_word.setdefault(each[end], []).append(at)
        families += [family for family in by_word.values() if len(family) > 1]
        parted = {at: parted[at] for at, *others in by_word.values() if not others}
    return families


def _shared_count(parted: list[tuple[str, ...]], most: int) -> int:
    """One Chinese character is seldom a word, so it stays."""
    alike = (len(set(each)) == 1 for each in zip(*parted, strict=False))
    count = min(sum(itertools.takewhile(bool, alike)), most)
    return 0 if count == 1 and len(parted[0][0]) == 1 and is_wide(parted[0][0]) else count

"""A lesson's text as entries. Each begins with `Keyword:`, and goes on in indented lines."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import InputError
from ..language import tr
from ..messages import listed, quoted, sentences
from ..table import parse_number

FORMAT = 1
MOST_BYTES = 5_000_000
MOST_ENTRIES = 5_000
LONGEST_TEXT = 2_000
LONGEST_WEIGHTS = 300_000  # Characters, in the whole lesson.

HEAD = ("lesson format", "title", "about", "minutes")
COLUMN_CHOICES = (
    *("standard", "ignore", "category", "number"),
    *("time", "sequence", "group", "known ahead"),
)
SAMPLES = ("example", "samples", *COLUMN_CHOICES, "derive")
SETUP = (*SAMPLES, "set", "weights")
LASTING = ("show", "lock", "allow", "speed", "row")
CHOICES = ("choice", "right", "wrong")
OF_A_STEP = (
    *("text", "point at", "goal", *CHOICES, "reply"),
    *("answer", "work out", "hint", "explain"),
)
KEYWORDS = (*HEAD, *SETUP, *LASTING, "step", *OF_A_STEP)
# What a student reads, and so what is translated. `Wrong` is a number in a step with an `Answer`.
WORDED = ("title", "about", "step", "text", *CHOICES, "reply", "hint", "explain")

_PLURALS = {"standards": "standard", "weight": "weights", "goals": "goal", "hints": "hint"}
_COMMENT = "#", "＃"
_ENTRY = re.compile(r"([^:：]{1,40})[:：](.*)")
# Word processors and Chinese keyboards put these in unasked.
_AS_TYPED = str.maketrans("−–—‘’“”「」。、", '---\'\'"""".,')
_WIDE = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
_UNSPACED = re.compile(f"(?<={_WIDE})\\n(?={_WIDE})")  # Chinese lines join without a space.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f\u200b\ufeff\ud800-\udfff]")


class LessonFault(InputError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(tr("Line {line}: {cause}", line=line, cause=cause))
        self.line = line


class Entry(NamedTuple):
    keyword: str
    line: int
    lines: tuple[str, ...]  # From the keyword's own on, so that each one's number is known.

    @property
    def text(self) -> str:
        """Lines are joined, and an empty one parts two paragraphs."""
        paragraphs = re.split(r"\n{2,}", "\n".join(self.lines).strip())
        return "\n".join(
            re.sub(r"[ \t\n\xa0]+", " ", _UNSPACED.sub("", each)) for each in paragraphs
        )

    def items(self, separators: str = ";") -> Iterator[tuple[int, str]]:
        """The parts of a list, each with its line."""
        for at, line in enumerate(self.lines, self.line):
            parts = re.split(f"[{separators}]", plain(line))
            yield from ((at, part.strip()) for part in parts if part.strip())


def entries_of(text: str) -> list[Entry]:
    if text.lstrip("\ufeff").startswith("{\\rtf"):
        raise LessonFault(1, tr("This is rich text. In TextEdit, choose Format > Make Plain Text."))
    found: list[tuple[str, int, list[str]]] = []
    for number, line in enumerate(re.split("\r\n|[\n\r\u2028\u2029]", text), 1):
        line = _UNSEEN.sub("", line)
        if line.startswith(_COMMENT) or not line.strip() or (found and line[0].isspace()):
            if found:
                found[-1][2].append("" if line.startswith(_COMMENT) else line.strip(" \xa0\u3000"))
            continue
        with at_line(number):
            if not (match := _ENTRY.match(line)):
                raise InputError(
                    tr(
                        "Begin the line with a keyword and a colon, such as 'Text:'. "
                        "To go on with the line above, begin it with a space."
                    )
                )
            keyword = word(match[1])
            keyword = one_of(_PLURALS.get(keyword, keyword), KEYWORDS, tr("keyword"))
            if len(found) == MOST_ENTRIES:
                raise InputError(tr("A lesson can have up to {most:,} entries.", most=MOST_ENTRIES))
        found.append((keyword, number, [match[2].strip()]))
    entries = [Entry(keyword, number, tuple(lines)) for keyword, number, lines in found]
    of_weights = 0
    for entry in entries:
        if not (size := len(entry.text.strip())):
            raise LessonFault(entry.line, tr("Nothing follows the colon."))
        if size > LONGEST_TEXT and entry.keyword not in ("samples", "weights"):
            raise LessonFault(
                entry.line, tr("An entry can have up to {most:,} characters.", most=LONGEST_TEXT)
            )
        if (of_weights := of_weights + size * (entry.keyword == "weights")) > LONGEST_WEIGHTS:
            fault = tr("A lesson's weights can take up to {most:,} characters.")
            raise LessonFault(entry.line, fault.format(most=LONGEST_WEIGHTS))
    return entries


def texts_of(text: str) -> list[tuple[int, str]]:
    """All that a translator would translate, with its lines."""
    return [(entry.line, entry.text) for entry in entries_of(text) if is_worded(entry)]


def is_worded(entry: Entry) -> bool:
    return entry.keyword in WORDED and any(map(str.isalpha, entry.text))


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except LessonFault:
        raise
    except InputError as error:
        raise LessonFault(line, str(error)) from None


def plain(text: str) -> str:
    """As a plain keyboard would have typed it. A power keeps its raised digit."""
    parts = (unicodedata.normalize("NFKC", part) for part in text.split("²"))
    return " ".join("²".join(parts).translate(_AS_TYPED).split())


def word(text: str) -> str:
    return plain(text).strip("'\". ").casefold().replace("_", " ")


def one_of(text: str, known: Iterable[str], noun: str) -> str:
    if (wanted := word(text)) in (known := list(known)):
        return wanted
    fault = tr("There is no {kind} {text}.", kind=noun, text=quoted(text))
    if alike := difflib.get_close_matches(wanted[:60], known, 1, 0.7):
        raise InputError(sentences(fault, tr("Did you mean {name}?", name=quoted(alike[0]))))
    raise InputError(sentences(fault, tr("Choose from {names}.", names=listed(known, 14))))


def number_in(text: str) -> float:
    """With a decimal point or a decimal comma. 90% is 0.9."""
    cell = plain(text).strip("'\" ").removesuffix(".")
    try:
        number = parse_number(cell.removesuffix("%").strip())
    except InputError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(tr("{text} is not a number.", text=quoted(text)))
    return number / 100 if cell.endswith("%") else number


def with_tolerance(text: str) -> tuple[str, float | None]:
    """Parts "0.5 within 0.01"."""
    first, *rest = re.split(r"(?i),? ?(?:\bwithin\b|±|\+/?-)", plain(text), maxsplit=1)
    if (tolerance := number_in(rest[0]) if rest else None) and tolerance < 0:
        raise InputError(tr("A tolerance cannot be negative."))
    return first.strip(), tolerance

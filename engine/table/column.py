"""One column of samples."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Integers, Mask, Rows
from ..errors import InputError
from ..grammar import MAX_MAGNITUDE
from ..language import tr
from ..messages import quoted
from .cells import format_number
from .counted_times import counted_times
from .date_forms import zone_offset
from .date_spelling import ISO_DAY, iso_pattern
from .derivation import Derivation
from .labels import code_words, number_or_inf
from .notation import Notation
from .sequences import Sequences

Kind = Literal["number", "category", "text", "date"]
Role = Literal["input", "standard", "ignored", "time", "sequence", "group"]
KINDS: tuple[Kind, ...] = get_args(Kind)
ROLES: tuple[Role, ...] = get_args(Role)
# No answer depends on these, so a later file may have anything in them, or lack them.
UNASKED: tuple[Role, ...] = ("ignored", "group")


def _new_id() -> int:
    """At random, so that no column from another process, such as a pickled one, has it too."""
    return 1 + secrets.randbits(52)


def _is_frozen(values: ArrayLike) -> bool:
    """Whether they are a stretch of an array that nobody can write to."""
    if not isinstance(values, np.ndarray) or not isinstance(whole := values.base, np.ndarray):
        return False
    return values.flags.c_contiguous and whole.flags.owndata and not whole.flags.writeable


@dataclass(frozen=True, eq=False)
class Column:
    """A cell holds `numbers[row]`, or where that is NaN the word `labels[codes[row]]`.

    `labels[0]` is "", the missing cell. Category and text columns hold only words. A word in a
    number column is a stray: it is kept and pointed out, and the column cannot be trained on.

    A date column is like a number column. Its numbers are seconds since 1970 on the clock where
    they were written, and the word beside a number is that clock's zone.
    """

    name: str
    kind: Kind
    role: Role
    numbers: Floats
    codes: Integers
    labels: tuple[str, ...] = ("",)
    notation: Notation = field(default_factory=Notation)
    id: int = field(default_factory=_new_id)
    derivation: Derivation | None = None  # Then its table works out its cells.
    # Its own numbers and its sources', as they were then. While they are, nothing is to be done.
    worked_from: tuple[Floats, ...] = field(default=(), repr=False)
    # Of a series' input: whether its future is known, like a holiday's, or only its past.
    known_ahead: bool = False

    def __post_init__(self) -> None:
        # Tables, undo steps and the training thread all share these arrays.
        self.numbers.flags.writeable = self.codes.flags.writeable = False

    @classmethod
    def of_numbers(cls, name: str, values: ArrayLike, role: Role = "input") -> Self:
        numbers = np.array(values, dtype=np.float64, copy=None if _is_frozen(values) else True)
        low, high = (pick.reduce(numbers, axis=None, initial=0) for pick in (np.fmin, np.fmax))
        if max(-low, high) > MAX_MAGNITUDE:
            row = int(np.argmax(np.abs(numbers) > MAX_MAGNITUDE))
            fault = tr(
                "{text} is larger than the limit of {limit:g}.",
                text=f"{numbers[row]:g}",
                limit=MAX_MAGNITUDE,
            )
            raise InputError(at_cell(row, name, fault))
        return cls(name, "number", role, numbers, np.zeros(len(numbers), np.int32))

    @classmethod
    def of_times(
        cls, name: str, seconds: ArrayLike, role: Role = "input", pattern: str = ISO_DAY
    ) -> Self:
        column = cls.of_numbers(name, seconds, role)
        return replace(column, kind="date", notation=Notation(dates=pattern))

    @classmethod
    def of_words(
        cls, name: str, words: Iterable[str], role: Role = "input", kind: Kind = "category"
    ) -> Self:
        codes, labels = code_words(words, ("",))
        column = cls(name, "category", role, np.full(len(codes), np.nan), codes, labels)
        return column.as_kind(kind)

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def holds_numbers(self) -> bool:
        """Whether its cells are in `numbers`, as amounts and times are, or else words."""
        return self.kind in ("number", "date")

    @property
    def instants(self) -> Floats:
        """Times that can be compared, though they were written in several zones."""
        zoned = self.codes[(self.codes > 0) & ~np.isnan(self.numbers)]
        if not len(zoned):
            return self.numbers
        offsets = np.array(list(map(zone_offset, self.labels)))
        offsets[0] = offsets[zoned[-1]]
        return self.numbers - offsets[self.codes]

    @cached_property
    def sequences(self) -> Sequences:
        """Rows with the same cell. Those with none are together too."""
        places = np.unique(self.numbers, return_inverse=True)[1] if self.holds_numbers else 0
        return Sequences.of(places * len(self.labels) + self.codes)

    @property
    def source_ids(self) -> tuple[int, ...]:
        return self.derivation.sources if self.derivation else ()

    @property
    def why_read_only(self) -> str | None:
        if not self.derivation:
            return None
        name, formula = quoted(self.name), quoted(self.derivation.text)
        if self.derivation.text == self.name:
            return tr("{name} is derived, so it changes only with its sources.", name=name)
        return tr(
            "{name} is derived as {formula}, so it changes only with its sources.",
            name=name,
            formula=formula,
        )

    @property
    def missing(self) -> Mask:
        return np.isnan(self.numbers) & (self.codes == 0)

    @property
    def known_numbers(self) -> Floats:
        return self.numbers[~np.isnan(self.numbers)]

    @cached_property
    def stray_rows(self) -> Integers:
        """Rows of a number or date column that hold a word instead."""
        has_words = self.holds_numbers and self.labels[1:]
        return np.flatnonzero((self.codes > 0) & np.isnan(self.numbers) if has_words else [])

    def describe_stray(self, row: int) -> str:
        try:
            self.notation.number(text := self.text(row))
        except InputError as error:
            return at_cell(row, self.name, str(error))
        wording = (
            tr("{text} is not written like the column's other dates.")
            if self.kind == "date"
            else tr("{text} is not written like the column's other numbers.")
        )
        return at_cell(row, self.name, wording.format(text=quoted(text)))

    @cached_property
    def used_labels(self) -> tuple[str, ...]:
        """Words that were typed over stay among the labels."""
        counts = np.bincount(self.codes, minlength=1)
        return tuple(self.labels[code] for code in np.flatnonzero(counts).tolist() if code)

    def text(self, row: int) -> str:
        """The cell as it would be typed into this column."""
        if self.kind == "date":
            return self.notation.spell(self.numbers[row]) + self.labels[self.codes[row]]
        return self.labels[self.codes[row]] or self.notation.spell(self.numbers[row])

    def texts(self, rows: Rows = slice(None)) -> list[str]:
        """The cells for other programs: bare numbers with a decimal point."""
        cells = zip(self.codes[rows].tolist(), self.numbers[rows].tolist(), strict=True)
        if self.kind == "date":
            return [self.notation.spell(number) + self.labels[code] for code, number in cells]
        return [self.labels[code] or format_number(number) for code, number in cells]

    def take(self, rows: Rows) -> Self:
        return replace(self, numbers=self.numbers[rows], codes=self.codes[rows])

    def with_blanks(self, at: int, count: int) -> Self:
        return replace(
            self,
            numbers=np.insert(self.numbers, at, np.full(count, np.nan)),
            codes=np.insert(self.codes, at, np.zeros(count, np.int32)),
        )

    def followed_by(self, other: "Column") -> Self:
        numbers = np.concatenate([self.numbers, other.numbers])
        codes = np.concatenate([self.codes, other.codes + len(self.labels)])
        return replace(self, numbers=numbers, codes=codes).relabelled((*self.labels, *other.labels))

    def relabelled(self, labels: Iterable[str]) -> Self:
        """With each label replaced. Those that now agree become one, and "" is missing."""
        new_codes, merged = code_words(labels, ("",))
        return replace(self, codes=new_codes[self.codes], labels=merged)

    def with_words_read(self) -> Self:
        """A number column, in which each word that is a number has become it."""
        if len(self.labels) == 1:
            return replace(self, kind="number")
        values = np.array([number_or_inf(label, self.notation) for label in self.labels])
        is_stray = np.isinf(values)[self.codes]
        numbers = np.where((self.codes > 0) & ~is_stray, values[self.codes], self.numbers)
        return replace(self, kind="number", numbers=numbers, codes=self.codes * is_stray)

    def as_kind(self, kind: Kind) -> Self:
        """The same cells as another kind. Text cannot be learned from, so it is ignored."""
        role = "ignored" if kind == "text" else self.role
        role = "input" if (kind, role) == ("category", "time") else role
        if kind == self.kind or not (self.holds_numbers or kind in ("number", "date")):
            return replace(self, kind=kind, role=role)
        if kind == "date":
            return self.as_dates()
        if self.kind == "date":
            words = Column.of_words(self.name, self.texts())
            cells = {"numbers": words.numbers, "codes": words.codes, "labels": words.labels}
            notation = replace(self.notation, dates="")
            return replace(self, kind="category", notation=notation, **cells).as_kind(kind)
        if kind == "number":
            return self.with_words_read()
        values, places = np.unique(self.numbers, return_inverse=True)
        value_codes, labels = code_words(map(self.notation.spell, values.tolist()), self.labels)
        codes = np.where(self.codes, self.codes, value_codes[places])
        numbers = np.full(len(self), np.nan)
        return replace(self, kind=kind, role=role, numbers=numbers, codes=codes, labels=labels)

    def as_dates(self, order: str | None = None, like: str = "") -> Self:
        """The cells read afresh as dates, in that order of day and month or the one they show.

        `like` is the pattern to keep, whose order holds where the cells show none.
        """
        if self.kind == "number" and (seconds := counted_times(self.numbers)) is not None:
            pattern = like or iso_pattern(seconds)
            notation = Notation(missing=self.notation.missing, dates=pattern)
            return replace(self, kind="date", numbers=seconds, notation=notation)
        words = self.as_kind("category")
        notation = Notation(self.notation.decimal, missing=self.notation.missing, dates=like)
        # Only those in use have a say in the order.
        used, places = np.unique(words.codes, return_inverse=True)
        times = notation.times((words.labels[code] for code in used.tolist()), order)
        cells = {"numbers": times.seconds[places], "codes": times.codes[places]}
        notation = replace(notation, dates=like or times.pattern)
        return replace(self, kind="date", labels=times.labels, notation=notation, **cells)

    def as_role(self, role: Role) -> Self:
        """The same cells in another role. Text in use, or a date to learn, becomes a category."""
        if self.kind == "date" and role == "standard":
            return self.as_kind("category").as_role(role)
        kind = "category" if self.kind == "text" and role != "ignored" else self.kind
        return replace(self, role=role, kind=kind)

    def as_plain(self) -> Self:
        """The same cells, no longer derived."""
        return replace(self, derivation=None, worked_from=())


def at_cell(row: int, name: str, fault: str) -> str:
    return tr("Row {row}, column {name}: {fault}", row=row + 1, name=quoted(name), fault=fault)


def learned_mark(columns: Iterable[Column]) -> str | None:
    """The decimal mark of these columns' source, if it showed one."""
    return next((c.notation.decimal for c in columns if c.notation.decimal), None)

"""What can be chosen about a reading, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..errors import InputError
from ..language import tr, tr_as
from ..messages import quoted, with_commas
from ..progress import Progress
from ..table import DATE_ORDERS, Column, Table
from ..table.role_notes import notes_true_of

SPACES = " "

# Each maps an option's value to its name on screen.
FORMATS = {
    "text": tr("Delimited text"),
    "workbook": tr("Workbook (xlsx, xls, ods)"),
    "sqlite": tr("SQLite database"),
    "parquet": "Parquet",
    "arff": "Weka ARFF",
    "fann": tr("FANN training data"),
    "libsvm": "libsvm",
}
# The formats that do not say which way their samples run.
TRANSPOSABLE = ("text", "workbook")
SEPARATORS = {
    ",": tr_as("a character", "Comma"),
    ";": tr_as("a character", "Semicolon"),
    "\t": tr_as("a character", "Tab"),
    SPACES: tr_as("a character", "Spaces"),
    "|": tr_as("a character", "Bar"),
}
DECIMALS = {".": tr_as("a character", "Point"), ",": tr_as("a character", "Comma")}
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": tr("Western European (Windows-1252)"),
    "cp1250": tr("Central European (Windows-1250)"),
    "cp1251": tr("Cyrillic (Windows-1251)"),
    "koi8-r": tr("Cyrillic (KOI8-R)"),
    "cp1253": tr("Greek (Windows-1253)"),
    "cp1254": tr("Turkish (Windows-1254)"),
    "cp1255": tr("Hebrew (Windows-1255)"),
    "cp1256": tr("Arabic (Windows-1256)"),
    "cp1257": tr("Baltic (Windows-1257)"),
    "cp874": tr("Thai (Windows-874)"),
    "gb18030": tr("Simplified Chinese (GBK, GB18030)"),
    "big5hkscs": tr("Traditional Chinese (Big5)"),
    "cp932": tr("Japanese (Shift JIS)"),
    "euc_jis_2004": tr("Japanese (EUC)"),
    "cp949": tr("Korean (Windows-949)"),
    "mac-roman": tr("Western European (old Mac)"),
}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Whatever is None is guessed."""

    format: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    # Lines, or rows of a sheet, above the table.
    skip_rows: int | None = None
    # A workbook's sheet or a database's table.
    sheet: str | None = None
    # Words to take as missing cells, beside the usual ones.
    missing: tuple[str, ...] = ()
    # Whether each column of the file is a sample. A header is then its first column.
    transpose: bool = False
    # Codes such as -200, and classes such as NA, that are real data.
    not_missing: tuple[str, ...] = ()
    # Which of day, month and year comes first in a date such as 01/02/03.
    dates: str | None = None

    def __post_init__(self) -> None:
        for name in ("missing", "not_missing"):
            words = getattr(self, name)
            words = [words] if isinstance(words, str | int | float) else words or ()
            object.__setattr__(self, name, tuple(map(str, words)))
        if self.format is not None and self.format not in FORMATS:
            raise InputError(
                tr(
                    "The format {text} is none of {formats}.",
                    text=quoted(self.format),
                    formats=with_commas(FORMATS),
                )
            )
        if self.decimal is not None and self.decimal not in DECIMALS:
            raise InputError(
                tr("The decimal mark is '.' or ',', not {mark}.", mark=quoted(self.decimal))
            )
        if self.dates is not None and self.dates not in DATE_ORDERS:
            raise InputError(
                tr(
                    "The order of dates is dmy, mdy or ymd, not {text}.",
                    text=quoted(str(self.dates)),
                )
            )
        if (mark := self.separator) is not None and not (
            mark == "\t" or (len(mark) == 1 and " " <= mark <= "~" and mark != '"')
        ):
            raise InputError(
                tr("The separator must be one plain character, not {text}.", text=quoted(mark))
            )
        if self.skip_rows is not None and self.skip_rows < 0:
            raise InputError(tr("The number of rows to skip cannot be negative."))


@dataclass(frozen=True)
class Reading:
    table: Table
    # Every guess filled in, and None for what does not apply to the format.
    options: ReadOptions
    sheets: tuple[str, ...] = ()
    # Sentences on whatever was skipped, ignored or assumed.
    notes: tuple[str, ...] = ()
    # Those of the notes that are about the guess of the standard.
    standard_notes: tuple[str, ...] = ()
    # Where that guess is a toss-up, the names of the candidates, the chosen one first.
    candidates: tuple[str, ...] = ()
    # Numbers that were taken, unasked, as codes for a missing cell.
    codes: tuple[str, ...] = ()
    # Whether the cells of some column do not show which is the day and which the month.
    doubts_dates: bool = False

    def as_chosen(self, table: Table) -> "Reading":
        """With this table, which has the user's own choices, and only the notes true of it."""
        guessed, chosen = ([c.id for c in t.in_role("standard")] for t in (self.table, table))
        reading = self if guessed == chosen else self.without_standard_guess()
        return replace(reading, table=table, notes=tuple(notes_true_of(table, reading.notes)))

    def without_standard_guess(self) -> "Reading":
        """For when the user has chosen the standard, and the guess no longer matters."""
        notes = tuple(note for note in self.notes if note not in self.standard_notes)
        return replace(self, notes=notes, standard_notes=(), candidates=())


@dataclass(frozen=True)
class Request:
    """What each format's reader is asked."""

    options: ReadOptions
    progress: Progress
    # The columns that the file should match, if any. Their names give its header away.
    expected: Sequence[Column] = ()

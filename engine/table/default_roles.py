"""The default role of each column."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from ..limits import MAX_CATEGORIES
from .column import Column
from .date_forms import is_date
from .names import CLASS_WORDS, REMARK_WORDS, names_classes, words_in
from .role_notes import RoleNote, WhyIgnored, ignoring_note
from .table import Table
from .traits import (
    MIN_ROWS_TO_TELL,
    are_steps,
    counts_rows,
    is_mostly_empty,
    present,
    whole_numbers,
)

MAX_WHOLE_CLASSES = 10
MIN_ROWS_PER_CLASS = 5

_IDENTIFIER_WORDS = {"id", "uuid", "guid", "identifier"}
_IDENTIFIER_ENDINGS = ("编号", "序号", "学号", "編號", "番号")
# These also name measurements (NO, body mass index), so the values have to agree.
_COUNTER_WORDS = {"no", "nr", "index", "idx", "row", "rownames", "serial", "obs", "#", "№", "n°"}
_NUMBERING_WORDS = {"number", "num", "sample", "case", "record", "observation"}
_NAME_WORDS = {"name", "names", "surname", "firstname", "lastname", "email", "姓名", "名称"}
_LEARNED_WORDS = CLASS_WORDS | {"target", "category", "output", "standard", "y"}
_DATE_WORDS = {"date", "datetime", "timestamp", "datum", "fecha", "日期", "дата"}


def with_unfit_ignored(
    table: Table, notes: list[str], kept: Collection[Column] = (), has_names: bool = True
) -> Table:
    """Ignore the inputs that a network should not learn from, other than those to be `kept`."""
    inputs = table.in_role("input")
    reasons: dict[Column, WhyIgnored] = {
        c: reason for c in inputs if c not in kept and (reason := _reason_to_ignore(c))
    }
    # With one other column, 1, 2, 3… is the x of a curve.
    if not has_names and len(inputs) - len(reasons) > 2 and counts_rows(inputs[0]):
        reasons = {inputs[0]: "counter", **reasons}
    for reason in dict.fromkeys(reasons.values()):
        columns = [column for column in reasons if reasons[column] == reason]
        notes.append(RoleNote.of(columns, "ignored", partial(ignoring_note, reason=reason)))
    return table.with_columns(
        *(c.as_role("ignored") if c.holds_numbers else c.as_kind("text") for c in reasons)
    )


def with_default_standard(table: Table, notes: list[str] | None = None) -> Table:
    if table.in_role("standard"):
        return table
    from .standard_guess import guess_standard

    guess = guess_standard(table)
    if notes is not None:
        notes += guess.notes
    return table.with_columns(*as_standards(guess.standards, table.is_series))


def as_standard(column: Column) -> Column:
    """The column as a standard. Whole numbers that recur are classes, if few or so named."""
    column = column.as_role("standard")
    if column.kind == "number" and not len(column.stray_rows):
        numbers = whole_numbers(column)
        distinct, rows = len(np.unique(numbers)), len(numbers)
        are_named = names_classes(column.name) and 2 <= distinct <= min(MAX_CATEGORIES, rows // 2)
        if are_named or _are_classes(distinct, rows):
            return column.as_kind("category")
    return column


def as_standards(columns: Sequence[Column], in_series: bool = False) -> list[Column]:
    """Like `as_standard`, but several 0/1 columns stay numbers, as they may be one class."""
    if in_series:
        return [column.as_role("standard") for column in columns]
    flags = [c for c in columns if c.kind == "number" and np.isin(present(c), (0, 1)).all()]
    return [
        c.as_role("standard") if len(flags) > 1 and c in flags else as_standard(c) for c in columns
    ]


def names_an_identifier(name: str) -> bool:
    words = words_in(name)
    return name.endswith(_IDENTIFIER_ENDINGS) or bool(_IDENTIFIER_WORDS & {words[0], words[-1]})


def _reason_to_ignore(column: Column) -> WhyIgnored | None:
    if len(column) and column.missing.all():
        return "empty"
    words = words_in(column.name)
    if column.kind != "date" and _is_identifier(column, words):
        return "identifier"
    if holds_dates(column):
        return "dates"
    if column.kind == "text":
        return "text"
    # A full column named "note" holds marks or music.
    are_remarks = words[-1] in REMARK_WORDS and (words[-1] != "note" or is_mostly_empty(column))
    if column.kind == "category" and are_remarks:
        return "remarks"
    if column.kind == "category" and _holds_names(column, words):
        return "names"
    return None


def _is_identifier(column: Column, words: list[str]) -> bool:
    named = names_an_identifier(column.name)
    counter = bool(_COUNTER_WORDS & {words[-1], "".join(words)}) or words[0] == "unnamed"
    numbering = words[-1] in _NUMBERING_WORDS and words != ["number"]
    if not (named or counter or numbering):
        return False
    values = present(column)
    distinct = len(np.unique(values))
    all_differ = distinct == len(values)
    if named:
        # A "class_id" with a few values is a label, and "id" may be a column of a truth table.
        are_classes = names_classes(column.name) or _are_classes(distinct, len(values))
        return all_differ or (distinct > 2 and not are_classes)
    if column.kind != "number":
        return all_differ
    if not len(whole_numbers(column)):
        return False
    if words[0] == "unnamed" or (counter and (len(words) == 1 or words[-1] != "index")):
        return all_differ
    return len(values) > 2 and are_steps(np.sort(values))


def holds_dates(column: Column) -> bool:
    """Whether or not they have been read as dates."""
    if column.kind == "date":
        return True
    words = words_in(column.name)
    if column.kind == "number":
        # Serial days, 20240131 or seconds since 1970; "sales to date" is none of them.
        named = words[-1] in _DATE_WORDS and "to" not in words
        return named and bool((present(column) > 10_000).all())
    sample = column.labels[1:51]
    return 2 * sum(map(is_date, sample)) > len(sample)


def _holds_names(column: Column, words: list[str]) -> bool:
    counts = np.bincount(column.codes, minlength=1)[1:]
    distinct, rows = int(np.count_nonzero(counts)), int(counts.sum())
    if distinct > MAX_CATEGORIES:
        return True
    # An alphabet with one sample a letter is a classic task.
    if words[-1] in _LEARNED_WORDS or all(len(label) <= 1 for label in column.labels):
        return False
    if words[-1] in _NAME_WORDS and not _LEARNED_WORDS.intersection(words):
        return distinct > 2 and 2 * distinct > rows
    return distinct == rows >= MIN_ROWS_TO_TELL or (distinct > 20 and 2 * distinct > rows)


def _are_classes(distinct: int, rows: int) -> bool:
    return 2 <= distinct <= MAX_WHOLE_CLASSES and rows >= MIN_ROWS_PER_CLASS * distinct

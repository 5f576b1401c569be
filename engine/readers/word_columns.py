"""Columns of words: which of them stand for a missing cell, and which are one class."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from ..grammar import ERROR_WORDS
from ..language import tr
from ..messages import counted, listed, quoted
from ..table import Column
from ..table.arrow import Texts, are_among, as_list, as_mask, pc, texts_of
from ..table.classes import with_one_spelling
from ..table.escaping import unescape_formula


def as_written(name: str, texts: Texts, may_be_escaped: bool) -> Column:
    encoded = texts.dictionary_encode()
    words = encoded.dictionary
    present = as_mask(pc.not_equal(words, ""))
    codes = (np.cumsum(present) * present).astype(np.int32)[encoded.indices.to_numpy()]
    labels = ("", *as_list(words.filter(present)))
    column = Column(name, "category", "input", np.full(len(codes), np.nan), codes, labels)
    if may_be_escaped and pc.any(pc.starts_with(words, "'")).as_py():
        return column.relabelled(map(unescape_formula, labels))
    return column


def without_missing_words(
    column: Column, texts: Texts, not_missing: Sequence[str], notes: list[str]
) -> Column:
    """`texts` are the column's cells."""
    labels, notation = texts_of(column.labels), column.notation
    is_missing = are_among(labels, notation.missing_words)
    if notation.missing_numbers and column.kind == "category":
        is_missing = np.array(list(map(notation.is_missing, column.labels)))
    if not is_missing[1:].any():
        return column
    is_missing &= ~are_among(labels, map(str.lower, not_missing))
    others = list(itertools.compress(column.labels, ~is_missing))
    if "NA" in column.labels and "NA" not in notation.missing and _are_initials(others):
        is_missing[column.labels.index("NA")] = False
        notes.append(
            tr("In column {name}, took 'NA' as a class, like the others.", name=quoted(column.name))
        )
    if any(label.startswith("#") for label in labels.filter(is_missing).to_pylist()):
        note_errors(column.name, texts, notes)
    return column.relabelled(as_list(pc.if_else(is_missing, "", labels)))


def with_spellings_merged(column: Column, notes: list[str]) -> Column:
    merged = with_one_spelling(column)
    if merged is not column:
        row = int(np.argmax(~np.isin(column.labels, merged.labels)[column.codes]))
        notes.append(
            tr(
                "In column {name}, took {text} as {other}.",
                name=quoted(column.name),
                text=quoted(column.text(row)),
                other=quoted(merged.text(row)),
            )
        )
    return merged


def note_errors(name: str, texts: Texts, notes: list[str]) -> None:
    """A spreadsheet's, such as #DIV/0!."""
    if len(errors := texts.filter(are_among(texts, ERROR_WORDS))):
        notes.append(
            tr(
                "In column {name}, took {texts} as missing ({cells}).",
                name=quoted(name),
                texts=listed(as_list(errors.unique()), 3),
                cells=counted(len(errors), "cell"),
            )
        )


def _are_initials(labels: Sequence[str]) -> bool:
    """Whether these are like EU and AS, among which NA is North America or Namibia."""
    return len(labels) > 1 and all(re.fullmatch("[A-Z]{2}", label) for label in labels)

"""Which rows go together: by their inputs, their sequence or group, or their classes."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Integers
from ..table import Column, Table

_LARGEST_JOINED_SHARE = 0.2
_SCARCE_ROWS, _SCARCE_RATIO = 10, 4
_ROWS_AT_ONCE = 2**14  # They stay within the processor's cache.


def first_with_same_inputs(table: Table, rows: Integers) -> Integers:
    """For each of these rows, the place among them of the first that has the same inputs."""
    return first_alike(table.in_role("input"), rows)


def first_that_goes_with(table: Table, rows: Integers) -> Integers:
    """The same for the rows that no split may part: a group's, a sequence's, and any copies."""
    are_sequences = has_sequences(table)
    alike = (_first_in_same_sequence if are_sequences else first_with_same_inputs)(table, rows)
    if table.group is None or not len(rows):
        return alike
    # A row with no group is one by itself.
    keys = np.where(table.group.missing[rows], -1 - alike, table.group.sequences.of_row[rows])
    grouped = _first_with_key(keys)
    joined = _joined(grouped, alike)
    # Coarse inputs repeat by chance, and would chain all the groups into one.
    largest = max(np.bincount(grouped).max(), _LARGEST_JOINED_SHARE * len(rows))
    return joined if are_sequences or np.bincount(joined).max() <= largest else grouped


def _joined(one: Integers, other: Integers) -> Integers:
    """The first of all the rows that are linked, in any number of steps, by either."""
    first_of = one.copy()
    while len(links := np.flatnonzero(first_of != first_of[other])):
        ends = first_of[links], first_of[other[links]]
        np.minimum.at(first_of, np.maximum(*ends), np.minimum(*ends))
        while not np.array_equal(further := first_of[first_of], first_of):
            first_of = further
    return first_of


def _first_in_same_sequence(table: Table, rows: Integers) -> Integers:
    """Sequences that are just alike count as one."""
    sequences = table.sequences
    keys = _hashes(table.in_role("input"), sequences.order)
    _mix(keys, sequences.steps[sequences.order].astype(np.uint64) + np.uint64(1))
    return _first_with_key(np.add.reduceat(keys, sequences.starts[:-1])[sequences.of_row[rows]])


def has_sequences(table: Table) -> bool:
    """More than one."""
    return table.sequence is not None and len(table.sequences) > 1


def class_numbers(table: Table, rows: Integers) -> Integers:
    """A number for each row's combination of classes. Amounts make no difference."""
    standards = table.in_role("standard")
    if (joined := joined_classes(standards, rows)) is not None:
        return joined
    columns = [c for c in standards if c.kind != "number" or np.isin(c.numbers[rows], (0, 1)).all()]
    return first_alike(columns, rows) if columns else np.zeros(len(rows), np.int32)


def classes_to_deal_by(table: Table, rows: Integers) -> Integers:
    """The same, but all alike unless a class is so scarce that a fold might go without it."""
    classes = class_numbers(table, rows)
    counts = np.unique(classes, return_counts=True)[1]
    is_scarce = counts.min() < _SCARCE_ROWS or counts.max() >= _SCARCE_RATIO * counts.min()
    return classes if is_scarce else np.zeros_like(classes)


def firsts_among(first_of: Integers) -> Integers:
    return np.flatnonzero(first_of == np.arange(len(first_of), dtype=np.int32)).astype(np.int32)


def first_alike(columns: Sequence[Column], rows: Integers) -> Integers:
    return _first_with_key(_hashes(columns, rows))


def _first_with_key(keys: Integers) -> Integers:
    # np.unique would take twice the memory, which for a narrow table is more than its samples.
    order = np.argsort(keys).astype(np.int32)
    keys.sort()
    is_start = np.concatenate([[True], keys[1:] != keys[:-1]])[: len(order)]
    del keys
    first_of = np.empty(len(order), np.int32)
    firsts = np.minimum.reduceat(order, np.flatnonzero(is_start))
    first_of[order] = firsts[np.cumsum(is_start, dtype=np.int32) - 1]
    return first_of


def joined_classes(standards: Sequence[Column], rows: Integers) -> Integers | None:
    """Which standard holds each row's 1, if they are all 0/1 with exactly one 1 in every row."""
    if len(standards) < 2:
        return None
    cells = [column.take(rows) for column in standards]
    if any(column.kind != "number" and _words(column) != {"0", "1"} for column in cells):
        return None
    flags = np.array([column.as_kind("number").numbers for column in cells])
    is_one_hot = ((flags == 0) | (flags == 1)).all() and (flags.sum(axis=0) == 1).all()
    return flags.argmax(axis=0) if is_one_hot else None


def _words(column: Column) -> set[str]:
    return {column.labels[code] for code in np.unique(column.codes)}


def _hashes(columns: Sequence[Column], rows: Integers) -> Integers:
    """64 bits for each row's cells."""
    keys = np.zeros(len(rows), np.uint64)
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        own, some = keys[first : first + _ROWS_AT_ONCE], rows[first : first + _ROWS_AT_ONCE]
        some = some.astype(np.intp)  # Or each column would convert them again.
        for column in columns:
            if column.holds_numbers:
                _mix(own, (column.numbers[some] + 0.0).view(np.uint64))  # Adding 0 makes −0 into 0.
            else:
                _mix(own, column.codes[some].astype(np.uint64))
    return keys


def _mix(keys: np.ndarray, bits: np.ndarray) -> None:
    keys ^= bits
    keys ^= keys >> np.uint64(32)
    keys *= np.uint64(0x9E3779B97F4A7C15)
    keys ^= keys >> np.uint64(29)

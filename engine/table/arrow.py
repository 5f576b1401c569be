"""Arrow's string arrays, whose loops run in C++ and let go of the GIL."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow
import pyarrow.compute
import pyarrow.csv
from numpy.typing import NDArray

from ..arrays import Mask

# Arrow makes most of its functions at import, so a type checker cannot see them.
pa: Any = pyarrow
pc: Any = pyarrow.compute
# An Arrow array of strings: the cells of one column.
Texts = Any
# For work on several columns at once.
THREADS = min(4, pa.cpu_count())


def texts_of(cells: Sequence[str]) -> Texts:
    try:
        return pa.array(cells, pa.string())
    except UnicodeEncodeError:  # Half of a surrogate pair is no text.
        return pa.array([cell.encode(errors="replace") for cell in cells], pa.string())


def as_list(texts: Texts) -> list[str]:
    return texts.to_numpy(zero_copy_only=False).tolist()


def as_mask(flags: Any) -> Mask:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matches(texts: Texts, pattern: str) -> Mask:
    """Which cells match from end to end. The pattern is in the syntax of RE2."""
    return as_mask(pc.match_substring_regex(texts, f"^(?:{pattern})$"))


def are_among(texts: Texts, words: Iterable[str]) -> Mask:
    """In any letter case. The words are in lower case."""
    return as_mask(pc.is_in(pc.utf8_lower(texts), texts_of(list(words))))


def blank(texts: Texts) -> Mask:
    return pc.binary_length(texts).to_numpy() == 0


def bytes_of(texts: Texts) -> NDArray[np.uint8]:
    """The UTF-8 of all cells in a row. A look at it is far cheaper than one at each cell."""
    data = texts.buffers()[2]
    return np.frombuffer(data or b"", np.uint8)


def ends_of(texts: Texts) -> NDArray[np.int32]:
    """Where among those bytes the first cell begins, and each cell ends."""
    return np.frombuffer(texts.buffers()[1], np.int32)[texts.offset :][: len(texts) + 1]


def texts_from(ends: NDArray[np.int32], data: NDArray[np.uint8]) -> Texts:
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(ends) - 1, buffers)


def holds(texts: Texts, mark: str) -> bool:
    """False only if no cell has this character."""
    return bool((bytes_of(texts) == mark.encode()[-1]).any())


def with_decimal_points(texts: Texts) -> Texts:
    """The cells with a point for each comma."""
    return _with_bytes(texts, bytes_of(texts) + _steps_at(texts, ","))


def with_decimal_commas(texts: Texts) -> Texts:
    return _with_bytes(texts, bytes_of(texts) - _steps_at(texts, "."))


def _steps_at(texts: Texts, mark: str) -> NDArray[np.uint8]:
    return (bytes_of(texts) == ord(mark)).view(np.uint8) * np.uint8(ord(".") - ord(","))


def _with_bytes(texts: Texts, data: NDArray[np.uint8]) -> Texts:
    buffers = [*texts.buffers()[:2], pa.py_buffer(data)]
    return pa.Array.from_buffers(texts.type, len(texts), buffers, offset=texts.offset)


def ends_in_digit(texts: Texts) -> Mask:
    ends = ends_of(texts)
    if not len(data := bytes_of(texts)):
        return np.zeros(len(texts), bool)
    last = data[ends[1:] - 1]
    return (ends[1:] > ends[:-1]) & (last >= ord("0")) & (last <= ord("9"))


def with_nulls(texts: Texts, nulls: Mask) -> Texts:
    """Cells that have no nulls yet, with these made null. Nothing is copied."""
    valid = np.packbits(np.r_[np.zeros(texts.offset, bool), ~nulls], bitorder="little")
    buffers = [pa.py_buffer(valid), *texts.buffers()[1:]]
    return pa.Array.from_buffers(texts.type, len(texts), buffers, offset=texts.offset)

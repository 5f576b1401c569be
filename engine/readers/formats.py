"""Telling a file's format from its content, since an extension such as .data does not."""

import itertools
import re

from .records import numbered_lines

_SIGNATURES = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"SQLite format 3\0": "sqlite",
    # With the first byte of a page, since PAR1 could also be the name of a column.
    b"PAR1\x15": "parquet",
}
_FANN_COUNTS = re.compile(r"(\d{1,12})\s+([1-9]\d{0,8})\s+([1-9]\d{0,8})")
_LIBSVM_PAIR = re.compile(r"(\d{1,9}|qid):[-+.\deE]+")
_TIME_OF_DAY = re.compile(r"[012]?\d:[0-5]\d")
_LINES_TO_TELL = 50


def binary_format(start: bytes) -> str | None:
    return next((name for mark, name in _SIGNATURES.items() if start.startswith(mark)), None)


def text_format(text: str) -> str:
    first = next((line for _, line in numbered_lines(text) if not line.startswith("%")), "")
    if re.match(r"@(relation|attribute)\s", first, re.IGNORECASE):
        return "arff"
    return "fann" if _is_fann(text) else "libsvm" if _is_libsvm(text) else "text"


def fann_counts(line: str) -> tuple[int, int, int] | None:
    """Samples, inputs and outputs, if this is the first line of a FANN file."""
    found = _FANN_COUNTS.fullmatch(line)
    return found and (int(found[1]), int(found[2]), int(found[3]))


def _is_fann(text: str) -> bool:
    lines = (line for _, line in numbered_lines(text))
    if not (counts := fann_counts(next(lines, ""))):
        return False
    samples, inputs, outputs = counts
    owed = samples * (inputs + outputs)
    counted = (len(line.split()) for line in lines)
    lengths = list(itertools.islice(counted, 2))
    # A plain table of three whole numbers begins in the same way, and a short one may add up.
    is_like_table = set(lengths) == {3}
    if not is_like_table and lengths in ([inputs, outputs], [inputs + outputs] * 2):
        return True
    if 2 * owed > len(text) or (is_like_table and samples < 4 and not inputs == outputs == 3):
        return False
    total = sum(lengths)
    while total <= owed and (length := next(counted, 0)):
        total += length
    return total == owed > 0


def _is_libsvm(text: str) -> bool:
    """Whether the first lines are each a label and pairs such as 3:0.5, and no timetable."""
    pairs = []
    for _, line in itertools.islice(numbered_lines(text), _LINES_TO_TELL):
        cells = line[:1000].partition("#")[0].split()[:20]
        if cells and re.fullmatch(r"[-+.,\deE]+", cells[0]):
            del cells[0]
        if not all(map(_LIBSVM_PAIR.fullmatch, cells)):
            return False
        pairs += [cells] if cells else []
    are_dense = all([pair[:2] for pair in row[:2]] == ["1:", "2:"] for row in pairs)
    are_times = all(_TIME_OF_DAY.fullmatch(pair) for row in pairs for pair in row)
    return bool(pairs) and (are_dense or not are_times)

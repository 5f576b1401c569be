"""Finding the table among a file's first rows: the titles above it, and its header."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..language import tr, tr_count
from ..messages import quoted
from ..table.cells import is_missing
from ..table.choices import name_key
from .headers import ROWS, Header, Row, are_values, is_header, read_header
from .options import Request
from .orange import read_orange_header
from .single_cells import is_numeral, is_value

# How far down a header of several rows is looked for.
_TOP_ROWS = 5


@dataclass(frozen=True)
class TableLayout:
    skip_rows: int
    header: Header | None
    # Places among the rows given: of the table's top row, and of its first sample.
    top: int
    first_sample: int
    notes: list[str]

    @property
    def names(self) -> Row | None:
        return self.header and self.header.names


def find_layout(rows: Sequence[Row], lines: Sequence[int], request: Request) -> TableLayout:
    """`rows` are the first non-blank rows, trimmed, below any skipped; `lines` count from 1."""
    options, top = request.options, 0
    named = _row_with_expected_names(rows, lines, request)
    if options.skip_rows is not None:
        skip_rows = options.skip_rows
    else:
        top = _count_titles(rows, lines, request) if named is None else named
        skip_rows = lines[top] - 1
    notes = []
    if top or options.skip_rows:
        notes.append(skipping_note(skip_rows, rows[0] if top else None))

    declared = read_orange_header(rows[top:], lines[top:])
    has_header = options.header
    if has_header is None and request.expected:
        has_header = named == top or declared is not None
    elif has_header is None:
        has_header = declared is not None or is_header(rows[top], rows[top + 1 :])
        if has_header and 2 * sum(map(is_value, rows[top])) > len(rows[top]):
            notes.append(
                tr(
                    "Took the numbers of line {line:,} as the names of the columns.",
                    line=lines[top],
                )
            )
    if not has_header:
        return TableLayout(skip_rows, None, top, top, notes)
    header = declared or read_header(rows[top:], lines[top:])
    return TableLayout(skip_rows, header, top, top + header.height, notes + header.notes)


def skipping_note(count: int, first: Row | None) -> str:
    """`first` is the first of the lines, if they were not asked to be skipped."""
    if first is None:
        return tr_count(
            "Skipped {count:,} line above the table.",
            "Skipped {count:,} lines above the table.",
            count,
        )
    return tr_count(
        "Skipped {count:,} line above the table, from {text} on.",
        "Skipped {count:,} lines above the table, from {text} on.",
        count,
        text=quoted(" ".join(first)),
    )


def may_be_other_header(rows: Sequence[Row]) -> bool:
    """Whether a first row that has none of the expected names is still words over numbers."""
    return len(rows) > 1 and not any(map(is_value, rows[0])) and are_values(rows[1])


def _count_titles(rows: Sequence[Row], lines: Sequence[int], request: Request) -> int:
    for top in range(len(rows) - 1):
        rest = rows[top:], lines[top:]
        if read_orange_header(*rest) or not _is_title(*rest) or _may_be_wanted(*rest, request):
            return top
    return len(rows) - 1


def _row_with_expected_names(
    rows: Sequence[Row], lines: Sequence[int], request: Request
) -> int | None:
    """The row that names most of the expected columns, if any row names one."""
    names = {name_key(column.name) for column in request.expected}
    if not names:
        return None
    inputs = {name_key(column.name) for column in request.expected if column.role == "input"}
    # A column may share its name with a value, as "1" or "yes" do.
    labels = {label for c in request.expected if c.kind == "category" for label in c.labels}
    counts, is_below_samples = [], False
    for at, row in enumerate(rows[:ROWS]):
        cells = read_header(rows[at:], lines[at:]).names if at < _TOP_ROWS else row
        keys = {cell: name_key(cell.removeprefix("# ")) for cell in cells}
        found = {cell for cell in cells if keys[cell] in names}
        telling = any(cell not in labels and not is_value(cell) for cell in found)
        complete = len(found) > 1 and inputs <= set(keys.values()) and not is_below_samples
        counts.append(len(found) if telling or complete else 0)
        is_below_samples = is_below_samples or all(map(is_value, row))
    return counts.index(max(counts)) if any(counts) else None


def _may_be_wanted(rows: Sequence[Row], lines: Sequence[int], request: Request) -> bool:
    """Where each row is owed a prediction, only a comment or a line set apart is a title."""
    row = rows[0]
    if not request.expected or row[0].startswith("#"):
        return False
    is_label = any("".join(row) in column.labels for column in request.expected)
    set_apart = len(row) < len(rows[-1]) or lines[1] > lines[0] + 1
    return _filled(row) > 1 or is_label or not set_apart


def _is_title(rows: Sequence[Row], lines: Sequence[int]) -> bool:
    """Whether the first of these rows stands above the table."""
    row, below = rows[0], rows[1:]
    cells = [cell for cell in row if cell]
    # A first cell that recurs further down is a category, and so the row is a sample.
    at = row.index(cells[0])
    recurs = any(other[at : at + 1] == cells[:1] for other in below[1:])
    if is_numeral(cells[0]) or (recurs and len(row) == len(below[-1])):
        return False
    usual = Counter(map(_filled, below[len(below) // 2 :])).most_common(1)[0][0]
    full = next(at for at, r in enumerate(below) if _filled(r) >= max(usual - 1, min(usual, 2)))
    top, body = below[full], below[full + 1 :]
    comment = cells[0].startswith(("#", "%", "//")) and len(cells[0]) > 1
    set_apart = lines[1] > lines[0] + 1
    if _has_later_header(below, full):
        return len(cells) < usual or len(row) != len(below[-1])
    if body and is_header(top, body):
        if comment or len(cells) < _filled(top) or len(row) != len(top):
            return True
        # Among columns of words alone, any first row may pass for a header.
        return set_apart and any(map(is_value, body[0]))
    # Above a table with no header, a short row may be a sample with cells missing.
    if comment or cells[0] == "#":
        return len(cells) - (cells[0] == "#") != usual
    lone = len(cells) == 1 < usual and not recurs and not is_missing(cells[0])
    return lone and (set_apart or len(row) == 1 or is_value(top[0]))


def _has_later_header(below: Sequence[Row], full: int) -> bool:
    """Whether a header comes further down, after lines such as "Exported,2024-01-31"."""
    width = len(below[-1])
    top = next(at for at, row in enumerate(below) if len(row) == width)
    body = below[top + 1 :]
    return top > full and bool(body) and is_header(below[top], body)


def _filled(row: Row) -> int:
    return len(row) - row.count("")

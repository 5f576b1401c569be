"""Delimited text: comma, semicolon, tab, bar or runs of spaces."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..errors import InputError
from ..language import tr
from ..limits import MAX_COLUMNS
from ..messages import counted
from ..progress import Progress
from ..table.arrow import Texts
from ..table.escaping import unescape_formula
from .grid import Grid, gather_columns
from .layout import TableLayout, find_layout, may_be_other_header
from .options import SPACES, ReadOptions, Request
from .records import (
    Record,
    fitted,
    guess_separator,
    numbered_lines,
    read_head,
    read_records,
    usual_width,
)
from .regular_rows import read_regular_rows
from .rows import DOUBLE_SPACED, grid_of_rows, is_double_spaced
from .single_cells import is_value
from .transposing import check_width, is_transposed, transposed

_MAX_LINE = 200 * MAX_COLUMNS
# What begins a comment, or fences a table in Markdown.
_REMARKS = ("#", "```")
# Where an empty line or a comment begins.
_GAP, _OLD_MAC_GAP = re.compile(r"\n[\n\r#]"), re.compile(r"\r[\r#]")
# Cells that begin like a comment: "#12", and a spreadsheet's errors.
_NOT_A_COMMENT = re.compile(r"#(\d+|[A-Z/0_]+[!?]|[Nn]/[Aa]|#*)")


def read_delimited(text: str, request: Request) -> Grid:
    options = request.options
    skipped = options.skip_rows or 0
    # Such as a file of JSON. Cutting it up, once for each separator, would take long.
    if len(text) > _MAX_LINE and not re.search(r"[\r\n]", text[:_MAX_LINE]):
        raise InputError(
            tr("Line 1 is longer than the limit of {limit:,} characters.", limit=_MAX_LINE)
        )
    separator = options.separator or guess_separator(text, skipped)
    head = read_head(text, separator, skipped)
    if not head:
        # An unclosed quotation mark is the one other cause, and this names it.
        for _ in read_records(text, separator, skipped):
            pass
        raise InputError(tr("There are no rows to read."))
    rows = [record.cells for record in head]
    guessed = ReadOptions("text", options.encoding, separator, options.decimal)
    if is_transposed(rows, request):
        records = read_records(text, separator, skipped)
        lines = ((r.line, [cell.strip() for cell in r.cells]) for r in records)
        return grid_of_rows(transposed(lines, request), guessed, request)
    check_width(usual_width(rows))
    layout = find_layout(rows, [record.line for record in head], request)
    samples, notes = head[layout.first_sample :], layout.notes
    width = usual_width([record.cells for record in samples])
    names = layout.names and _fit_names(layout.names, samples, separator)
    width = len(names) if names else width

    above = _last_line_above_samples(head, layout, request)
    columns = None
    if not request.expected or _has_no_gaps(text, samples, above):
        columns = _regular_columns(text, samples, separator, width, request.progress)
    if columns is None:
        records = read_records(text, separator, above)
        is_row = _rule_for_empty_lines(text, head, layout, width, request)
        records = (r for r in records if not _is_empty_line(r, text) or is_row(r.line))
        is_comment = _rule_for_comments(samples, width)
        checked = _checked_rows(records, separator, width, len(text), is_comment, request, notes)
        columns = gather_columns(checked, width)
    guessed = replace(guessed, header=bool(names), skip_rows=layout.skip_rows)
    grid = Grid(columns, names, guessed, notes)
    if layout.header:
        grid.kinds, grid.roles = layout.header.kinds, layout.header.roles
    return grid


def _last_line_above_samples(head: list[Record], layout: TableLayout, request: Request) -> int:
    if layout.header:
        return max(layout.header.last_line, head[layout.first_sample - 1].last_line)
    if not request.expected or may_be_other_header([r.cells for r in head[layout.top :]]):
        return layout.skip_rows
    # A spreadsheet pads a title to the table's width, and likewise the empty rows below it.
    if layout.top and len(head[layout.top - 1].cells) == len(head[layout.top].cells) > 1:
        return layout.skip_rows
    # Blank rows above the first sample are owed a prediction too.
    return head[layout.top - 1].last_line if layout.top else request.options.skip_rows or 0


def _has_no_gaps(text: str, samples: list[Record], above: int) -> bool:
    """Whether the fast way, which starts at the first sample and skips empty lines, loses none."""
    if not samples or samples[0].line != above + 1:
        return False
    gap = _GAP if "\n" in text else _OLD_MAC_GAP
    found = gap.search(text, samples[0].start)
    return not found or text[found.start() :].isspace()


def _is_empty_line(record: Record, text: str) -> bool:
    """A line with a separator or a pair of quotation marks is a row, though a blank one."""
    cells = record.cells
    return len(cells) < 2 and not "".join(cells).strip() and text[record.start] != '"'


def _rule_for_empty_lines(
    text: str, head: list[Record], layout: TableLayout, width: int, request: Request
) -> Callable[[int], bool]:
    """Says whether the empty line of this number is a row."""
    if not request.expected:
        return lambda line: False
    top = head[layout.top]
    # The mark stands for a next row, so that an empty line below the last counts too.
    ending = "." if re.search(r"\S[ \t]*(\r{0,2}\n){2}\Z", text[-50:]) else ""
    filled = (line for line, _ in numbered_lines(text + ending))
    if is_double_spaced(itertools.dropwhile(lambda line: line < top.line, filled)):
        layout.notes.append(DOUBLE_SPACED)
        return lambda line: False
    return lambda line: line > top.line or (width == 1 and not layout.top)


def _rule_for_comments(samples: list[Record], width: int) -> Callable[[str], bool]:
    """Says whether a line of full length, whose first cell begins with "#", is a comment."""
    firsts = [record.cells[0] for record in samples if not record.cells[0].startswith("#")]
    if 2 * sum(map(is_value, firsts)) > len(firsts):
        return lambda cell: not _NOT_A_COMMENT.fullmatch(cell.strip())
    return lambda cell: width == 1 and cell.startswith("# ")


def _fit_names(names: list[str], samples: list[Record], separator: str) -> list[str]:
    """The header with one name for each column of the samples, where its difference is benign."""
    rows = [record.cells for record in samples]
    width = usual_width(rows) or len(names)
    # numpy writes its header as a comment.
    if names[0] == "#" and len(names) == width + 1:
        names = names[1:]
    names = [unescape_formula(name) for name in (names[0].removeprefix("# "), *names[1:])]
    # R leaves out the name of its column of row numbers.
    numbered = [row[0] for row in rows] == [str(at + 1) for at in range(len(rows))]
    if len(names) == width - 1 and numbered and len(rows) > 2 and all(row[-1] for row in rows):
        return ["", *names]
    if len(names) < width and not any(any(row[len(names) :]) for row in rows):
        return names
    return fitted(names, width, separator)


def _regular_columns(
    text: str, samples: list[Record], separator: str, width: int, progress: Progress
) -> list[Texts] | None:
    if separator == SPACES or not samples or any(r.cells[0].startswith(_REMARKS) for r in samples):
        return None
    # A separator at the end of every line makes one more, empty, column.
    spare = max(0, len(samples[0].cells) - width)
    return read_regular_rows(text, samples[0].start, separator, width, progress, spare=spare)


def _checked_rows(
    records: Iterator[Record],
    separator: str,
    width: int,
    size: int,
    is_comment: Callable[[str], bool],
    request: Request,
    notes: list[str],
) -> Iterator[list[str]]:
    """Rows of exactly `width` cells. Adds to `notes` whatever it had to skip or mend."""
    comments, aligned, joined = [], [], []
    for cells, line, start, last_line in records:
        if line % 500 == 0:
            request.progress(start / size)
        if last_line > line:
            joined.append(line)
        if len(cells) == width:
            if cells[0].startswith("#") and is_comment(cells[0]):
                comments.append(line)
                continue
        elif not "".join(cells).strip():
            cells = [""] * width
        else:
            row = fitted(cells, width, separator)
            if len(row) != width and cells[0].startswith(_REMARKS):
                comments.append(line)
                continue
            if len(row) != width:
                raise InputError(
                    tr(
                        "Line {line:,} has {cells}, but the table has {columns}.",
                        line=line,
                        cells=counted(len(cells), "cell"),
                        columns=counted(width, "column"),
                    )
                )
            if row != cells[:width]:
                aligned.append(line)
            cells = row
        yield cells
    for lines, wording in (
        (comments, tr("Skipped a comment at {lines}.")),
        (aligned, tr("Took doubled tabs as one separator at {lines}.")),
        (joined, tr("Read a quoted cell that runs over several lines at {lines}.")),
    ):
        if lines:
            notes.append(wording.format(lines=_first_and_others(lines)))


def _first_and_others(lines: list[int]) -> str:
    if len(lines) == 1:
        return tr("line {line:,}", line=lines[0])
    return tr("line {line:,} and {rest:,} more", line=lines[0], rest=len(lines) - 1)

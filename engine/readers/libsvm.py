"""libsvm's format: a label, then index:value for each input that is not 0."""

import re
from collections.abc import Iterator

from ..errors import InputError
from ..language import tr
from ..limits import check_table_size
from ..messages import quoted
from ..progress import Progress
from .grid import Grid, gather_columns
from .options import ReadOptions, Request
from .records import numbered_lines


def read_libsvm(text: str, request: Request) -> Grid:
    # A later file may never mention some of the inputs that were learned from.
    learned = (c.name for c in request.expected if c.role == "input")
    indexes = {int(name[1:]) for name in learned if re.fullmatch(r"x\d{1,9}", name, re.ASCII)}
    count = 0
    for _, values in _read_samples(text, lambda fraction: request.progress(fraction / 2)):
        indexes.update(values)
        count += 1
        check_table_size(count, len(indexes))
    if not indexes:
        raise InputError(tr("A libsvm file has lines such as '1 1:0.5 3:2', and this has none."))
    inputs = range(min(*indexes, 1), max(indexes) + 1)
    check_table_size(count, 1 + len(inputs))

    def rows() -> Iterator[list[str]]:
        for label, values in _read_samples(text, lambda part: request.progress((1 + part) / 2)):
            row = [label] + ["0"] * len(inputs)
            for index, value in values.items():
                row[1 + index - inputs.start] = value
            yield row

    return Grid(
        gather_columns(rows(), 1 + len(inputs)),
        ["y", *(f"x{index}" for index in inputs)],
        ReadOptions("libsvm", request.options.encoding),
        kinds=dict.fromkeys(range(1 + len(inputs)), "number"),
        roles={0: "standard"},
    )


def _read_samples(text: str, progress: Progress) -> Iterator[tuple[str, dict[int, str]]]:
    for number, line in numbered_lines(text, progress):
        if not (cells := line.partition("#")[0].split()):
            continue
        label = "" if ":" in cells[0] else cells.pop(0)
        if "," in label:
            raise InputError(
                tr("Line {line:,}: a libsvm file with several labels cannot be read.", line=number)
            )
        values = {}
        for cell in cells:
            index, _, value = cell.partition(":")
            # A query's id groups rows for ranking, and is no input.
            if index == "qid":
                continue
            if not (value and index.isdecimal() and len(index) < 10):
                raise InputError(
                    tr(
                        "Line {line:,}: {text} is not libsvm's index:value.",
                        line=number,
                        text=quoted(cell),
                    )
                )
            if int(index) in values:
                raise InputError(
                    tr(
                        "Line {line:,} gives the libsvm index {index} twice.",
                        line=number,
                        index=index,
                    )
                )
            values[int(index)] = value
        yield label, values

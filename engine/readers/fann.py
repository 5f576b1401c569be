"""FANN training data: counts of samples, inputs and outputs, then each sample's numbers."""

import itertools
from collections.abc import Iterator

from ..errors import InputError
from ..language import tr
from ..limits import check_table_size
from ..messages import counted
from .formats import fann_counts
from .grid import Grid, gather_columns
from .options import ReadOptions, Request
from .records import numbered_lines


def read_fann(text: str, request: Request) -> Grid:
    """Line breaks mean nothing: the counts alone say where a sample ends."""
    lines = numbered_lines(text, request.progress)
    numbers = itertools.chain.from_iterable(line.split() for _, line in lines)
    if not (counts := fann_counts(" ".join(itertools.islice(numbers, 3)))):
        raise InputError(tr("A FANN file begins with its counts of samples, inputs and outputs."))
    samples, inputs, outputs = counts
    width = inputs + outputs
    check_table_size(samples, width)

    def rows() -> Iterator[list[str]]:
        while row := list(itertools.islice(numbers, width)):
            if len(row) < width:
                raise InputError(_describe_shortfall(text, inputs, outputs))
            yield row

    grid = Grid(
        gather_columns(rows(), width),
        None,
        ReadOptions("fann", request.options.encoding),
        kinds=dict.fromkeys(range(width), "number"),
        roles=dict.fromkeys(range(inputs, width), "standard"),
    )
    if len(grid) != samples:
        raise InputError(
            tr(
                "The first line promises {samples}, but {count:,} follow.",
                samples=counted(samples, "sample"),
                count=len(grid),
            )
        )
    return grid


def _describe_shortfall(text: str, inputs: int, outputs: int) -> str:
    """In a file that began in the usual layout, the first line to leave it is the likely cause."""
    lines = itertools.islice(numbered_lines(text), 1, None)
    owed = itertools.cycle(
        [(inputs, counted(inputs, "input")), (outputs, counted(outputs, "output"))]
    )
    for at, ((number, line), (count, promised)) in enumerate(zip(lines, owed, strict=False)):
        if (found := len(line.split())) != count:
            if at < 2:
                break
            return tr(
                "Line {line:,} has {numbers}, but the first line promises {promised}.",
                line=number,
                numbers=counted(found, "number"),
                promised=promised,
            )
    return tr("The file ends before the outputs of its last sample, or a number is missing above.")

"""`backproplab forecast`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine import InputError
from ...engine.language import tr
from ...engine.messages import sentences
from ...engine.model import NO_SERIES, SeriesModel, read_future
from ...engine.table import write_csv
from .models import open_model
from .reading import add_reading_arguments, options_from
from .terminal import about, remark


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help=tr("a saved project of a series"))
    parser.add_argument(
        "file", nargs="?", type=Path, help=tr("the future of the inputs that are known ahead")
    )
    parser.add_argument(
        "--steps", type=int, metavar="N", help=tr("by default the file's rows, or else the horizon")
    )
    parser.add_argument(
        "--interval",
        type=float,
        default=0.9,
        metavar="SHARE",
        help=tr("of the values that should lie between low and high; by default 0.9"),
    )
    add_reading_arguments(parser, columns=False)


def run(arguments: Namespace) -> int:
    model, notes = open_model(arguments.project), []
    if not isinstance(model, SeriesModel):
        problem = sentences(NO_SERIES, tr("Give train --time COL or --lags N."))
        raise InputError(about(arguments.project, problem))
    future, options = None, options_from(arguments)
    if arguments.file:
        future = read_future(arguments.file, model.ending, model.schema, options, notes)
    table = model.forecast_table(arguments.steps, future, arguments.interval, notes)
    remark(*notes)
    write_csv(table, sys.stdout)
    return 0

"""`backproplab predict`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine.language import in_english, tr
from ...engine.model import caution_column
from ...engine.readers import read_matched
from ...engine.table import beside, write_csv
from .models import open_model
from .reading import add_reading_arguments, options_from
from .terminal import progress_bar, remark


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help=tr("a saved project"))
    parser.add_argument("file", type=Path, help=tr("a data file; it may lack the standards"))
    parser.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="COL",
        help=tr("add this column of the file, as it is written; may be repeated"),
    )
    parser.add_argument("--chances", action="store_true", help=tr("add the chance of each class"))
    parser.add_argument(
        "--interval",
        type=float,
        metavar="SHARE",
        help=tr(
            "add a low and a high for each amount, which hold this share of new rows, such as 0.9"
        ),
    )
    parser.add_argument(
        "--cautions",
        action="store_true",
        help=tr("add a column that says what is doubtful in a row"),
    )
    add_reading_arguments(parser, columns=False)


def run(arguments: Namespace) -> int:
    model = open_model(arguments.project, arguments.interval)
    options, notes = options_from(arguments), []
    model.check_asks_rows()
    with progress_bar(tr("Reading")) as progress:
        read = read_matched(
            arguments.file, model.schema.columns, options, progress, notes, keep=arguments.keep
        )
    answers = model.answers(read.table, arguments.chances, interval=arguments.interval)
    if arguments.cautions:
        with in_english():  # Scripts read these cells.
            answers.append(caution_column(model.doubts(read.table), len(read.table), answers))
    remark(*notes, *(doubt.sentence for doubt in model.doubts(read.table)))
    write_csv(beside(read.written.columns, answers), sys.stdout)
    return 0

"""`backproplab explain`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine import explain, open_project
from ...engine.language import tr


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help=tr("a saved project"))
    parser.add_argument("--row", type=int, default=1, metavar="N", help=tr("the sample, from 1"))


def run(arguments: Namespace) -> int:
    text = explain(open_project(arguments.project).saved_run().resume(), arguments.row - 1)
    sys.stdout.write(text)
    return 0

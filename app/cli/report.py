"""`backproplab report`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine import open_project
from ...engine.language import tr
from ...engine.reports import write_report
from .terminal import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help=tr("a saved project"))
    parser.add_argument("out", type=Path, help=tr("the file to write, whose name ends in .html"))
    parser.add_argument("--title", default="", metavar="TEXT", help=tr("the report's heading"))
    parser.add_argument(
        "--force", action="store_true", help=tr("replace a file that is not an earlier report")
    )


def run(arguments: Namespace) -> int:
    project = open_project(arguments.project)
    with progress_bar(tr("Writing")) as progress:
        write_report(project, arguments.out, progress, title=arguments.title, force=arguments.force)
    return 0

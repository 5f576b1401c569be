"""`backproplab report`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine import open_project
from ...engine.reports import write_report
from .terminal import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help="a saved project")
    parser.add_argument("out", type=Path, help="the file to write, whose name ends in .html")
    parser.add_argument("--title", default="", metavar="TEXT", help="the report's heading")
    parser.add_argument(
        "--force", action="store_true", help="replace a file that is not an earlier report"
    )


def run(arguments: Namespace) -> int:
    project = open_project(arguments.project)
    with progress_bar("Writing") as progress:
        write_report(project, arguments.out, progress, title=arguments.title, force=arguments.force)
    return 0

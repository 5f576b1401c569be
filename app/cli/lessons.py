"""`backproplab lessons`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine.language import tr
from ...engine.lessons import lessons, open_lesson
from .layout import aligned


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        help=tr("a lesson file to check: its steps are listed instead"),
    )
    parser.epilog = tr("Give a name or a file to 'backproplab --lesson'.")


def run(arguments: Namespace) -> int:
    if arguments.file:
        for number, step in enumerate(open_lesson(str(arguments.file)).steps, 1):
            print(f"{number:3}  {' '.join(step.title.split())}")
        return 0
    rows = [
        (each.name, tr("{title}. {about}", title=each.title, about=each.about))
        for each in lessons()
    ]
    print(*aligned(rows), sep="\n")
    return 0

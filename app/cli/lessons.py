"""`backproplab lessons`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine.lessons import lessons, open_lesson


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, help="a lesson file to check: its steps are listed instead"
    )
    parser.epilog = "Give a name or a file to 'backproplab --lesson'."


def run(arguments: Namespace) -> int:
    if arguments.file:
        for number, step in enumerate(open_lesson(str(arguments.file)).steps, 1):
            print(f"{number:3}  {' '.join(step.title.split())}")
        return 0
    width = max(len(each.name) for each in lessons())
    for each in lessons():
        print(f"{each.name:{width}}  {each.title}. {each.about}")
    return 0

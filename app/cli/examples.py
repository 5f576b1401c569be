"""`backproplab examples`."""

from argparse import ArgumentParser, Namespace

from ...engine.examples import examples
from ...engine.language import tr, tr_stored
from .layout import aligned


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = tr("Give a name to --example, for the window or for train.")


def run(arguments: Namespace) -> int:
    rows = []
    for example in examples():
        description = tr_stored(example.notes.description)
        about = tr("{title}. {description}", title=example.title, description=description)
        rows.append((example.name, about))
    print(*aligned(rows), sep="\n")
    return 0

"""`backproplab export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine import InputError
from ...engine.exports import MODEL_FORMATS, export_model, write_weights
from .models import open_model
from .terminal import progress_bar

_KINDS = MODEL_FORMATS | {".csv": "the weights"}
_CHOICES = ", ".join(f"{extension} ({name})" for extension, name in _KINDS.items())


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help="a saved project")
    parser.add_argument("out", type=Path, help=f"the file to write: {_CHOICES}")
    parser.add_argument(
        "--force", action="store_true", help="replace a file that is not an earlier export"
    )
    parser.add_argument(
        "--cautions", action="store_true", help="give an ONNX model an output for doubtful inputs"
    )
    parser.add_argument(
        "--rows", type=int, metavar="N", help="how many rows a workbook answers at once"
    )


def run(arguments: Namespace) -> int:
    extension = arguments.out.suffix.lower()
    if extension not in _KINDS:
        raise InputError(f"Cannot write {arguments.out}: its name must end in one of {_CHOICES}.")
    model, out, force = open_model(arguments.project), arguments.out, arguments.force
    with progress_bar("Writing") as progress:
        if extension in MODEL_FORMATS:
            options = {"cautions": arguments.cautions, "rows": arguments.rows}
            export_model(model, out, progress, force=force, **options)
        else:
            write_weights(model, out, progress, force=force)
    return 0

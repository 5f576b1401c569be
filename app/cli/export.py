"""`backproplab export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...engine import InputError, open_project
from ...engine.advice import with_giveaways
from ...engine.exports import MODEL_FORMATS, export_model, write_weights
from ...engine.language import tr
from ...engine.messages import with_commas
from .models import trained_model
from .terminal import progress_bar, remark

_KINDS = MODEL_FORMATS | {".csv": tr("the weights")}
_CHOICES = with_commas(tr("{name} ({kind})", name=name, kind=kind) for name, kind in _KINDS.items())


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help=tr("a saved project"))
    parser.add_argument("out", type=Path, help=tr("the file to write: {choices}", choices=_CHOICES))
    parser.add_argument(
        "--force", action="store_true", help=tr("replace a file that is not an earlier export")
    )
    parser.add_argument(
        "--cautions",
        action="store_true",
        help=tr("give an ONNX model an output for doubtful inputs"),
    )
    parser.add_argument(
        "--rows", type=int, metavar="N", help=tr("how many rows a workbook answers at once")
    )


def run(arguments: Namespace) -> int:
    extension = arguments.out.suffix.lower()
    if extension not in _KINDS:
        raise InputError(
            tr(
                "Cannot write {path}: its name must end in one of {choices}.",
                path=arguments.out,
                choices=_CHOICES,
            )
        )
    project, out, force = open_project(arguments.project), arguments.out, arguments.force
    model = with_giveaways(trained_model(project, arguments.project), project.saved_run().stage)
    with progress_bar(tr("Writing")) as progress:
        if extension in MODEL_FORMATS:
            options = {"cautions": arguments.cautions, "rows": arguments.rows}
            export_model(model, out, progress, force=force, **options)
        else:
            write_weights(model, out, progress, force=force)
    remark(*filter(None, [model.warning]))
    return 0

"""The formats of an exported model, by extension."""

import importlib
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ..atomic import write_atomically
from ..errors import InputError
from ..language import tr
from ..messages import with_commas
from ..model import Model
from ..progress import Progress
from ..project import Project
from ..training.run import Run

# Each module has `write(plan, stream)`, and is imported with its libraries only when it is used.
_FORMATS = {
    ".py": (tr("Python module"), "python_source"),
    ".c": (tr("C source"), "c_source"),
    ".onnx": (tr("ONNX model"), "onnx_graph"),
    ".xlsx": (tr("Excel workbook"), "workbook"),
}
MODEL_FORMATS = {extension: name for extension, (name, _) in _FORMATS.items()}


def export_model(
    model: Model | Run | Project,
    path: str | PathLike[str],
    progress: Progress | None = None,
    *,
    force: bool = False,
    cautions: bool = False,
    rows: int | None = None,
) -> None:
    """The extension picks the format. `progress` gets the fraction done; raising cancels.

    Only with `force` is a file replaced that is no earlier export. `cautions` is for ONNX.
    `rows` is how many a workbook answers at once, if not as many as keep it quick.
    A run or a project has samples, in which inputs that give the answer away can be found.
    """
    from ..advice import with_giveaways
    from .plan import ExportPlan  # The window's menu needs only the formats' names.
    from .replacing import check_replaceable

    path = Path(path)
    if path.suffix.lower() not in _FORMATS:
        raise InputError(
            tr(
                "Cannot write {path}: a model's name ends in {extensions}.",
                path=path,
                extensions=with_commas(_FORMATS),
            )
        )
    check_replaceable(path, force)
    if not isinstance(model, Model):
        run = model.saved_run() if isinstance(model, Project) else model
        model = with_giveaways(run.model, run.stage)
    plan = replace(ExportPlan.of(model, progress), wants_doubts=cautions, many_rows=rows)
    _, module = _FORMATS[path.suffix.lower()]
    with write_atomically(path) as stream:
        plan.tally.report(0.0)
        importlib.import_module(f".{module}", __package__).write(plan, stream)
        plan.tally.report(1.0)

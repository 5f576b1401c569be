"""The report's sections in their order, and its file."""

import datetime
import os
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..exports.replacing import check_replaceable
from ..messages import counted
from ..pages import clipped, note, page, write_page
from ..progress import Progress, unwatched
from ..project import Project
from ..training.run import Run
from .data import data_section
from .evidence import Evidence
from .influence import influence_section
from .limits import limits_section
from .scores import scores_section
from .series import forecast_section
from .summary import summary
from .training import training_section

_LONG_TITLE = 60


def write_report(
    source: Run | Project,
    path: str | os.PathLike[str],
    progress: Progress = unwatched,
    *,
    title: str = "",
    force: bool = False,
) -> None:
    """Only with `force` is a file replaced that is no earlier report. `progress` may raise."""
    if not isinstance(source, Run | Project):
        raise InputError("A report is of a run or a project, since a model has no scores.")
    if (path := Path(path)).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write {path}: a report's name ends in .html.")
    if not os.path.isdir(path.parent):
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    check_replaceable(path, force)
    with np.errstate(all="ignore"):
        evidence = Evidence.of(
            source if isinstance(source, Project) else Project.of(source), progress
        )
        text = _page(evidence, title)
    progress(1.0)
    write_page(text, path)


def _page(evidence: Evidence, title: str) -> str:
    from importlib.metadata import version  # Too slow to load for every start.

    today = datetime.date.today()
    inputs = evidence.model.schema.given
    parts = [
        counted(evidence.row_count, "sample"),
        counted(len(inputs), "input") if inputs else "",
        f"{today.day} {today:%B %Y}",
    ]
    return page(
        "Model report",
        title.strip() or _title(evidence),
        " · ".join(filter(None, parts)),
        summary(evidence),
        forecast_section(evidence),
        scores_section(evidence),
        influence_section(evidence),
        limits_section(evidence),
        data_section(evidence),
        training_section(evidence),
        note(f"Made with Backprop Lab {version('backproplab')}."),
    )


def _title(evidence: Evidence) -> str:
    first, *others = (clipped(head.name, 60) for head in evidence.model.schema.standards)
    rest = "".join(f" and {name}" for name in others[:1])
    if len(others) > 1 or (others and len(first + rest) > _LONG_TITLE):
        rest = f" and {len(others):,} more"
    return f"{'Forecasting' if evidence.model.series else 'Predicting'} {first}{rest}"

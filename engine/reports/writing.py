"""The report's sections in their order, and its file."""

import datetime
import os
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..exports.replacing import check_replaceable
from ..language import LANGUAGE, tr
from ..messages import counted, with_and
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
        raise InputError(tr("A report is of a run or a project, since a model has no scores."))
    if (path := Path(path)).suffix.lower() not in (".html", ".htm"):
        raise InputError(tr("Cannot write {path}: a report's name ends in .html.", path=path))
    if not os.path.isdir(path.parent):
        raise InputError(
            tr("Cannot write {path}: there is no folder {folder}.", path=path, folder=path.parent)
        )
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

    inputs = evidence.model.schema.given
    parts = [
        counted(evidence.row_count, "sample"),
        counted(len(inputs), "input") if inputs else "",
        _date(datetime.date.today()),
    ]
    return page(
        tr("Model report"),
        title.strip() or _title(evidence),
        " · ".join(filter(None, parts)),
        summary(evidence),
        forecast_section(evidence),
        scores_section(evidence),
        influence_section(evidence),
        limits_section(evidence),
        data_section(evidence),
        training_section(evidence),
        note(tr("Made with Backprop Lab {version}.", version=version("backproplab"))),
    )


def _title(evidence: Evidence) -> str:
    first, *others = (clipped(head.name, 60) for head in evidence.model.schema.standards)
    names = with_and([first, *others[:1]])
    if len(others) > 1 or (others and len(names) > _LONG_TITLE):
        names = tr("{items} and {rest:,} more", items=first, rest=len(others))
    if evidence.model.series:
        return tr("Forecasting {names}", names=names)
    return tr("Predicting {names}", names=names)


def _date(date: datetime.date) -> str:
    """Only English names the month."""
    month = f"{date:%B}" if LANGUAGE == "en" else date.month
    return tr("{day} {month} {year}", day=date.day, month=month, year=date.year)

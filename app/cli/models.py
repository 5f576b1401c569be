"""Opening a project for its model."""

from pathlib import Path

from ...engine import InputError, Model, Project, open_project
from ...engine.language import tr
from ...engine.messages import sentences
from ...engine.model import UNTRAINED
from .assessing import assess_for_intervals
from .terminal import about, remark


def open_model(path: Path, interval: float | None = None) -> Model:
    """With an `interval`, one that can give it."""
    model = trained_model(project := open_project(path), path)
    if interval is None:
        return model
    model.check_asks_rows()
    model.check_gives_intervals(interval)
    if model.has_margins:
        return model
    run = project.saved_run().resume()
    assess_for_intervals(run, project.test)
    return run.model


def trained_model(project: Project, path: Path) -> Model:
    model = project.model
    if model.origin == "random":
        remedy = tr("Run 'backproplab train {path} --save {path}' first.", path=path)
        raise InputError(about(path, sentences(UNTRAINED, remedy)))
    remark(*model.cautions)
    return model

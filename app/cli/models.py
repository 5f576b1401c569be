"""Opening a project for its model."""

from pathlib import Path

from ...engine import InputError, Model, Project, open_project
from ...engine.model import UNTRAINED
from .terminal import remark


def open_model(path: Path) -> Model:
    return trained_model(open_project(path), path)


def trained_model(project: Project, path: Path) -> Model:
    model = project.model
    if model.origin == "random":
        raise InputError(f"{path}: {UNTRAINED} Run 'backproplab train {path} --save {path}' first.")
    remark(*model.cautions)
    return model

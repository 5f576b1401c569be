"""Saving and opening .bplab files. docs/projects.md gives the layout."""

import os
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..atomic import write_atomically
from ..errors import InputError
from ..language import tr
from ..progress import Progress, unwatched
from ..recipes.presets import recipe_settings
from ..settings import Settings
from ..table.table import Table
from .archive import ArchiveReader, ArchiveWriter, expect, require
from .assessments import read_assessment, write_assessment
from .limits import read_limits, write_limits
from .migrations import migrated
from .pins import Pin
from .project import Notes, Project
from .runs import read_history, read_run, write_history, write_run
from .saved_run import SavedRun
from .tables import read_table, write_table
from .without_samples import without_samples

FORMAT = "backproplab-project"
VERSION = 3

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    AttributeError,
    EOFError,
    LookupError,
    OverflowError,
    RuntimeError,  # zipfile's word for an encrypted member or an unknown compression.
    TypeError,
    ValueError,
)


def save_project(
    project: Project,
    path: str | os.PathLike[str],
    progress: Progress = unwatched,
) -> None:
    archive = ArchiveWriter()

    def write(run: SavedRun) -> dict[str, Any]:
        own = None if run.stage.table is project.table else write_table(run.stage.table, archive)
        assessment = write_assessment(run, project.test, archive)
        return write_run(run, archive) | {"table": own, "assessment": assessment}

    def write_pin(pin: Pin) -> dict[str, Any]:
        if pin.run:
            return {"run": write(pin.run)}
        history = write_history(pin.curves, archive)
        return {"run": None, "settings": asdict(pin.settings), "history": history}

    run = project.run
    if run and run.stage.table is not project.table:
        # It waits while the table cannot be trained on, and may hold cells that were deleted.
        run = without_samples(run)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "notes": asdict(project.notes),
        "settings": asdict(project.settings),
        "preset": project.preset and asdict(project.preset),
        "table": write_table(project.table, archive),
        "test": None if project.test is None else write_table(project.test, archive),
        "run": run and write(run),
        "pins": [write_pin(pin.within(project.table)) for pin in project.pins],
        "limits": write_limits(project.limits, project.table),
    }
    with write_atomically(Path(path)) as stream:
        archive.write(stream, document, progress)


def open_project(path: str | os.PathLike[str]) -> Project:
    try:
        with zipfile.ZipFile(path) as file:
            archive = ArchiveReader(file)
            document = archive.document()
            require(document["format"] == FORMAT, "format")
            if (version := expect(document["version"], int)) <= VERSION:
                return _read(migrated(document, version), archive)
    except OSError as error:
        raise InputError(
            tr("Cannot open {path}: {cause}.", path=path, cause=error.strerror or error)
        ) from error
    except _DAMAGE as error:
        cause = " ".join(str(error).split()).rstrip(".")[:200]
        raise InputError(
            tr(
                "{path} is damaged, or is not a Backprop Lab project ({cause}).",
                path=path,
                cause=cause,
            )
        ) from error
    raise InputError(
        tr(
            "{path} was saved by a newer Backprop Lab (format {version}; this one reads up to "
            "{newest}). Upgrade to open it.",
            path=path,
            version=version,
            newest=VERSION,
        )
    )


def _read(document: Any, archive: ArchiveReader) -> Project:
    ids: dict[int, int] = {}

    def optional_table(entry: Any) -> Table | None:
        return None if entry is None else read_table(entry, archive, ids)

    def read(entry: Any) -> SavedRun:
        own = optional_table(entry["table"])
        run = read_run(entry, archive, table if own is None else own)
        if assessment := entry.get("assessment"):
            return run.with_assessment(read_assessment(assessment, run, test, archive))
        return run

    def read_pin(entry: Any) -> Pin:
        if entry["run"]:
            return Pin.of(read(entry["run"]))
        return Pin(Settings().but(**entry["settings"]), read_history(entry["history"], archive))

    table = read_table(document["table"], archive, ids)
    test = optional_table(document["test"])
    run = read(document["run"]) if document["run"] else None
    pins = tuple(map(read_pin, document["pins"]))
    notes = Notes(**{k: expect(document["notes"][k], type(v)) for k, v in asdict(Notes()).items()})
    require(notes.speed >= 0, "speed")
    settings, preset = Settings().but(**document["settings"]), None
    if document["preset"]:
        preset = recipe_settings(table, settings.recipe).but(**document["preset"])
    limits = read_limits(document.get("limits", []), ids)
    return Project(table, settings, run, test, notes, pins, preset, limits)

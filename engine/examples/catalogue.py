"""Reading the examples' files."""

import csv
import functools
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...resources import FOLDER
from ..errors import InputError
from ..language import tr, tr_stored
from ..messages import quoted, with_commas
from ..project import Notes, Project
from ..recipes.presets import recipe_settings
from ..settings.declaration import Declaration
from ..settings.values import Number, Whole
from ..table import Role, Table
from ..table.build import column_of
from .patterns import draw
from .sequence_tasks import draw_sequences, draw_wave

FIRST_EXAMPLE = "xor"
COUNT = Declaration(tr("Count"), "Example", Whole(10, 100_000), tr("How many samples to draw."))
NOISE = Declaration(
    tr("Noise"), "Example", Number(0, 1), tr("How far samples stray from the pattern.")
)

_FOLDER = FOLDER / "examples"


@dataclass(frozen=True)
class Example:
    name: str
    notes: Notes
    group: str  # Its heading in the menu.
    count: int | None  # These two can be adjusted where the samples are drawn from a pattern.
    noise: float | None
    _file: dict[str, Any]

    @property
    def title(self) -> str:
        """As it is shown. Its notes, which are saved, stay in English."""
        return tr_stored(self.notes.title)

    def project(self, count: int | None = None, noise: float | None = None) -> Project:
        table = replace(self._table(count, noise), is_sketch="file" not in self._file)
        return Project(table, recipe_settings(table, **self._file["settings"]), notes=self.notes)

    def _table(self, count: int | None, noise: float | None) -> Table:
        file = self._file
        roles: dict[str, Role] = {}
        if "pattern" in file:
            drawn = draw(
                file["pattern"],
                COUNT.check(self.count if count is None else count),
                NOISE.check(self.noise if noise is None else noise),
            )
            columns = dict(zip(file["columns"], drawn, strict=True))
        elif (count, noise) != (None, None):
            raise InputError(
                tr("The example {name} has no count or noise to adjust.", name=quoted(self.name))
            )
        elif "task" in file:
            drawn = draw_sequences(file["task"], file["sequences"], file["lengths"])
            columns = dict(zip(file["columns"], drawn, strict=True))
            roles[file["columns"][0]] = "sequence"
        elif "period" in file:
            drawn = draw_wave(file["steps"], file["period"])
            columns = dict(zip(file["columns"], drawn, strict=True))
            roles[file["columns"][0]] = "time"
        elif "file" in file:
            columns = _read_classified(_FOLDER / file["file"])
        else:
            columns = dict(zip(file["columns"], zip(*file["rows"], strict=True), strict=True))
        return Table.of(
            column_of(
                name, cells, "standard" if name in file["standards"] else roles.get(name, "input")
            )
            for name, cells in columns.items()
        )


def _read_classified(path: Path) -> dict[str, Any]:
    """A CSV file with a header, whose columns hold numbers and then a class."""
    names, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    *inputs, classes = zip(*rows, strict=True)
    return dict(zip(names, [*np.array(inputs, np.float64), classes], strict=True))


@functools.cache
def examples() -> tuple[Example, ...]:
    """In the order of the menu."""
    paths = _FOLDER.glob("*.toml")
    files = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}
    return tuple(
        Example(
            name,
            Notes(file["title"], file["description"], float(file["speed"])),
            file["group"],
            file.get("count"),
            file.get("noise"),
            file,
        )
        for name, file in sorted(files.items(), key=lambda item: item[1]["order"])
    )


def find_example(name: str) -> Example:
    for example in examples():
        if example.name == name.lower():
            return example
    names = with_commas(example.name for example in examples())
    raise InputError(
        tr(
            "There is no example named {name}. Choose from: {names}.",
            name=quoted(name),
            names=names,
        )
    )

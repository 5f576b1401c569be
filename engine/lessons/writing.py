"""The start of a lesson, written from a project for a teacher to go on with."""

import csv
import io
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..atomic import write_atomically
from ..errors import InputError
from ..language import tr, tr_as, tr_stored
from ..network import Place
from ..project import Project
from ..recipes import recipe_settings
from ..table import Column, Table
from .lines import FORMAT, LONGEST_TEXT, MOST_BYTES
from .names import Names
from .reading import parse_lesson
from .setups import MOST_NAMED_WEIGHTS


def save_as_lesson(project: Project, path: str | os.PathLike[str], title: str = "") -> None:
    """With a byte-order mark, by which every editor knows UTF-8."""
    text = lesson_text(project, title or Path(path).stem)
    with write_atomically(Path(path)) as stream:
        stream.write(text.encode("utf-8-sig"))


def lesson_text(project: Project, title: str) -> str:
    """Its samples, its settings and any start weights that were set by hand. It is read back."""
    table, settings = project.table, project.settings
    if len(table) * len(table.in_use) > MOST_BYTES // 2:
        raise InputError(_too_large())
    head = [_entry("lesson format", FORMAT), _entry("title", _one_line(title) or tr("Untitled"))]
    head += (
        [f"About: {about}"] if (about := _one_line(tr_stored(project.notes.description))) else []
    )
    head += ["", *_samples(table), "", _entry("set", f"recipe = {settings.recipe}")]
    # What auto chooses may change with the release, and the lesson must not.
    usual = recipe_settings(table, settings.recipe).differences(recipe_settings(table, "textbook"))
    own = {*settings.differences(recipe_settings(table, settings.recipe)), "hidden", "seed"}
    own |= {*usual} if settings.recipe in ("auto", "committee") else set()
    head += [
        f"  {name.replace('_', ' ')} = {settings.text(name)}" for name in sorted(own - {"recipe"})
    ]
    head += [*_weights(project), f"Speed: {f'{s:g}' if (s := project.notes.speed) else 'fastest'}"]
    text = "\n".join([*head, *_first_steps(min(max(settings.cycles, 1), 10)), ""])
    if len(text.encode()) + 3 > MOST_BYTES:
        raise InputError(_too_large())
    try:
        again = parse_lesson(text).steps[0].setup.table
    except InputError as error:
        raise InputError(tr("This project cannot become a lesson. {fault}", fault=error)) from None
    if _outline(again) != _outline(table):
        raise InputError(
            tr("This project cannot become a lesson: its columns would be read back differently.")
        )
    return text


def _entry(keyword: str, text: object) -> str:
    return f"{keyword.capitalize()}: {text}"


def _first_steps(cycles: int) -> list[str]:
    """What a teacher and a student read is in the teacher's language."""
    return [
        "",
        "# "
        + tr("Each step has a title, a text, and one task at most: goals, choices or a number."),
        "# " + tr("Change these, and add your own. A line that begins with # is a comment."),
        "",
        _entry("step", tr_as("in a lesson", "Predict")),
        _entry("text", tr("Look at the samples. How well will this network learn them?")),
        _entry("lock", "everything"),
        _entry("choice", tr("Almost perfectly")),
        _entry("choice", tr("Only roughly")),
        "",
        _entry("step", tr("Try it")),
        _entry("text", tr("Press **Train**, and watch the loss.")),
        _entry("lock", "samples"),
        _entry("point at", "train"),
        _entry("goal", f"cycles at least {cycles}"),
        "# " + _entry("goal", "accuracy at least 90%"),
        "# " + _entry("goal", "hidden neurons at most 4"),
        _entry("hint", tr("Train is in the bar at the top.")),
        _entry("explain", tr("Say here why it went as it did.")),
    ]


def _too_large() -> str:
    return tr(
        "A lesson can have up to {most:,} bytes, and these samples need more.", most=MOST_BYTES
    )


def _outline(table: Table) -> tuple[int, list[tuple[str, str]]]:
    return len(table), sorted((column.role, column.kind) for column in table.in_use)


def _one_line(text: str) -> str:
    return " ".join(text.split())[:LONGEST_TEXT]


def _samples(table: Table) -> Iterator[str]:
    sources = {each for column in table.derived for each in column.source_ids}
    columns = [
        column
        for column in table.columns
        if column not in table.derived and (column.role != "ignored" or column.id in sources)
    ]
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(_one_line(column.name) for column in columns)
    writer.writerows(zip(*map(_cells, columns), strict=True))
    yield "Samples:"
    yield from (f"  {line}" for line in stream.getvalue().split("\n")[:-1])
    chosen = {
        **{role: [c for c in columns if c.role == role] for role in _ROLES},
        **{kind: [c for c in columns if c.kind == kind] for kind in ("number", "category")},
        "known ahead": [c for c in columns if c.known_ahead],
        "ignore": [c for c in columns if c.role == "ignored"],
    }
    for keyword, own in chosen.items():
        names = [c.name if _is_plain(c.name) else str(columns.index(c) + 1) for c in own]
        for first in range(0, len(names), 8):
            yield _entry(keyword, ", ".join(names[first : first + 8]))
    yield from (f"Derive: {column.name}" for column in table.derived if column.role == "input")


_ROLES = ("standard", "time", "sequence", "group")


def _cells(column: Column) -> list[str]:
    """Numbers in full, without a unit or a decimal comma."""
    if column.kind == "number":
        return ["" if np.isnan(n) else repr(n).removesuffix(".0") for n in column.numbers.tolist()]
    return [_one_line(text) for text in column.texts()]


def _is_plain(name: str) -> bool:
    return name[:1].isalpha() and len(name) < 40 and name.replace("_", "").isalnum()


def _weights(project: Project) -> Iterator[str]:
    if not (project.run and project.run.stage.is_start_given):
        return
    start = project.run.stage.start
    names, shape = Names(replace(project.run.model, network=start)), start.shape
    if shape.has_feedback or shape.count > MOST_NAMED_WEIGHTS:
        yield "# " + tr(
            "The weights that were set by hand are left out: a lesson cannot name them all."
        )
        return

    def name(layer: int, neuron: int) -> str:
        own = names.in_a_file(layer, neuron)
        return own if _is_plain(own) else names.by_number(layer, neuron)

    yield "Weights:"
    for layer in shape.layer_numbers:
        for at in range(shape.sizes[layer]):
            for source in range(shape.sizes[layer - 1]):
                value = start[Place(layer, at, source)]
                yield f"  {name(layer - 1, source)} to {name(layer, at)} = {value!r}"
            if shape.has_biases:
                yield f"  bias of {name(layer, at)} = {start[Place(layer, at)]!r}"

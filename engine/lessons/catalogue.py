"""The built-in lessons, and a teacher's own files."""

import functools
import hashlib
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...resources import FOLDER
from ..errors import InputError
from ..language import tr, tr_stored
from ..messages import quoted, with_commas
from ..progress import Progress
from .lesson import Lesson
from .lines import MOST_BYTES, entries_of
from .reading import parse_lesson


class Listing(NamedTuple):
    """A built-in lesson, before its samples are made."""

    name: str
    title: str
    about: str
    minutes: int
    path: Path


@functools.cache
def lessons() -> tuple[Listing, ...]:
    """In the order of the course, which is that of their files' numbers."""
    found = []
    for path in sorted((FOLDER / "lessons").glob("*.lesson")):
        head = {entry.keyword: entry.text for entry in entries_of(path.read_text(encoding="utf-8"))}
        name = path.stem.partition("-")[2]
        title, about = tr_stored(head["title"]), tr_stored(head["about"])
        found.append(Listing(name, title, about, int(head["minutes"]), path))
    return tuple(found)


def open_lesson(source: str | os.PathLike[str], progress: Progress | None = None) -> Lesson:
    """A built-in lesson by its name or number, or a file."""
    for number, each in enumerate(lessons(), 1):
        if isinstance(source, str) and source.lower() in (each.name, str(number)):
            text = each.path.read_text(encoding="utf-8")
            return replace(parse_lesson(text, each.name, tr_stored, progress), source=each.name)
    if not os.path.isfile(source):
        names = with_commas(each.name for each in lessons())
        raise InputError(
            tr(
                "There is no lesson or file named {name}. Choose from: {names}.",
                name=quoted(str(source)),
                names=names,
            )
        )
    path = Path(source)
    try:
        lesson = parse_lesson(_text_of(path), progress=progress)
    except InputError as error:
        raise InputError(tr("{file}: {fault}", file=path.name, fault=error)) from None
    # Progress follows a file to another folder, and outlives a mended sentence.
    key = hashlib.sha256(os.fsencode(path.stem) + lesson.fingerprint.encode()).hexdigest()
    return replace(lesson, name=f"file-{key[:16]}", source=str(path.absolute()))


def _text_of(path: Path) -> str:
    from ..readers.sources import decode_text  # With it come the readers of tables.

    try:
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(
            tr("Cannot read the file: {reason}.", reason=error.strerror or error)
        ) from error
    if len(data) > MOST_BYTES:
        raise InputError(tr("A lesson can have up to {most:,} bytes.", most=MOST_BYTES))
    try:
        return decode_text(data)[0]
    except InputError:
        raise InputError(tr("This is not plain text. Save it as text, in UTF-8.")) from None

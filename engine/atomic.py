"""Writing a file so that a failure, or a kill, leaves the old one whole."""

import io
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from .errors import InputError
from .language import tr

_DRAFT = ".backproplab-part"
_SECONDS_TO_ABANDON = 3600

Stamp = tuple[int, int]


def file_stamp(path: Path) -> Stamp | None:
    """Changes whenever the file is written. None if there is no such file."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes replace `path` only once all of them are on the disk."""
    target = Path(os.path.realpath(path))  # Saving through a link must not replace the link.
    draft = target.parent / f".{uuid.uuid4().hex}{_DRAFT}"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(tr("Cannot write {path}: the file is read-only.", path=path))
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
        _sweep(target.parent)
    except OSError as error:
        raise InputError(
            tr("Cannot write {path}: {cause}.", path=path, cause=error.strerror or error)
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _sweep(folder: Path) -> None:
    """Remove the drafts of saves that were killed long ago."""
    with suppress(OSError):
        for draft in folder.glob(f".*{_DRAFT}"):
            if time.time() - draft.stat().st_mtime > _SECONDS_TO_ABANDON:
                draft.unlink()


@contextmanager
def write_csv_text(path: Path) -> Iterator[TextIO]:
    """Without the byte-order mark that this adds, Excel reads the file in a local code page."""
    with write_atomically(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig", errors="replace", newline="")
        try:
            yield text
        finally:
            text.detach()

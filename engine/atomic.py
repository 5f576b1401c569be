"""Writing a file so that a failure, or a kill, leaves the old one whole."""

import errno
import io
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from .errors import InputError
from .language import tr

_DRAFT = ".backproplab-part"
_SECONDS_TO_ABANDON = 3600
# What Windows answers while another program has the file open: access denied, sharing violation,
# lock violation, and a mapped section.
_HELD = (5, 32, 33, 1224)
_SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4)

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
        if target.is_dir():  # Windows would answer as if it were held.
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        if not _once_free(lambda: draft.replace(target)):
            raise InputError(
                tr(
                    "Cannot write {path}: another program, such as Excel, has it open, or you may "
                    "not replace it. Close it there, or choose another name.",
                    path=path,
                )
            )
        _sweep(target.parent)
    except OSError as error:
        raise InputError(
            tr("Cannot write {path}: {cause}.", path=path, cause=error.strerror or error)
        ) from error
    finally:
        remove_file(draft)


def remove_file(path: Path) -> None:
    """If it is there, and can be removed."""
    with suppress(OSError):
        _once_free(path.unlink)


def _once_free(change: Callable[[], object]) -> bool:
    """False if the file stays held. A virus scanner holds each new one for a moment."""
    for seconds in (*_SECONDS_BETWEEN_TRIES, 0):
        try:
            change()
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
            time.sleep(seconds)
        else:
            return True
    return False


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

"""An export replaces only an earlier export, never a user's data or code."""

import zipfile
from collections.abc import Callable
from pathlib import Path

from ..errors import InputError
from ..language import tr
from ..pages import is_page

PRODUCER = "Backprop Lab"
_HEAD_BYTES = 2_000
_CSV_HEADERS = (
    *(b"layer,from,to,weight\r", b"member,share,layer,from,to,weight\r"),
    *(b"cycle,error,best error", b"first cycle,last cycle,"),
)


def check_replaceable(path: Path, force: bool) -> None:
    try:
        if force or not path.is_file() or not path.stat().st_size:
            return
        is_ours = _TESTS.get(path.suffix.lower(), _is_table)(path)
    except (OSError, KeyError, zipfile.BadZipFile):
        is_ours = False
    if not is_ours:
        raise InputError(
            tr(
                "{path} exists, and is not an earlier export. Choose another name, "
                "or replace it with --force (in Python, force=True).",
                path=path,
            )
        )


def _head(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(_HEAD_BYTES)


def _has_title(text: bytes) -> bool:
    return b"Neural network " in text and f" {PRODUCER}".encode() in text


def _is_source(path: Path) -> bool:
    return _has_title(_head(path).partition(b"\n")[0])


def _is_workbook(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive, archive.open("xl/worksheets/sheet1.xml") as sheet:
        return _has_title(sheet.read(2 * _HEAD_BYTES))


def _is_table(path: Path) -> bool:
    return _head(path).removeprefix(b"\xef\xbb\xbf").replace(b";", b",").startswith(_CSV_HEADERS)


_TESTS: dict[str, Callable[[Path], bool]] = {
    ".py": _is_source,
    ".c": _is_source,
    **dict.fromkeys((".html", ".htm"), lambda path: is_page(_head(path))),
    ".onnx": lambda path: PRODUCER.encode() in _head(path)[:64],
    ".xlsx": _is_workbook,
}

"""A zip file of one JSON document and the arrays that it names."""

import json
import zipfile
from typing import Any, BinaryIO

import numpy as np

from ..language import tr, tr_as
from ..limits import MAX_CELLS, check_limit
from ..progress import Progress

DOCUMENT = "project.json"
_MOST_BYTES = 80 * MAX_CELLS


class ArchiveWriter:
    def __init__(self) -> None:
        self._arrays: dict[str, np.ndarray] = {}

    def add(self, array: np.ndarray, dtype: str) -> str:
        """The name under which the document can refer to this array."""
        name = f"arrays/{len(self._arrays)}.{dtype}"
        self._arrays[name] = np.ascontiguousarray(array, np.dtype(dtype).newbyteorder("<"))
        return name

    def write(self, stream: BinaryIO, document: Any, progress: Progress) -> None:
        with zipfile.ZipFile(stream, "w") as archive:
            text = json.dumps(document, ensure_ascii=True, allow_nan=False)
            archive.writestr(DOCUMENT, text, zipfile.ZIP_DEFLATED, compresslevel=1)
            # Not compressed: measurements hardly shrink, and saving would take ten times as long.
            for done, (name, array) in enumerate(self._arrays.items()):
                progress(done / len(self._arrays))
                archive.writestr(name, array.tobytes())


class ArchiveReader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._bytes = archive, 0

    def document(self) -> Any:
        return json.loads(self._read(DOCUMENT))

    def array(self, name: str, dtype: str, *shape: int) -> np.ndarray:
        stored = np.frombuffer(self._read(name), np.dtype(dtype).newbyteorder("<"))
        return stored.astype(dtype, copy=False).reshape(shape)

    def _read(self, name: str) -> bytes:
        self._bytes += self._archive.getinfo(name).file_size
        check_limit(
            self._bytes, _MOST_BYTES, tr("Unpacked, the project"), tr_as("limited", "bytes")
        )
        return self._archive.read(name)


def expect(value: Any, kind: type) -> Any:
    """A value from the document, if it is of this type."""
    if kind is float and type(value) is int:
        return float(value)
    if type(value) is not kind:
        raise TypeError(f"found {type(value).__name__} in place of {kind.__name__}")
    return value


def require(condition: Any, what: str) -> None:
    if not condition:
        raise ValueError(f"invalid {what}")

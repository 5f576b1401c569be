"""Trials in other processes. The table goes to each once, and never comes back."""

import functools
import io
import pickle
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..table import Table
from .cluster import Cluster
from .trial import Outcome, Trial, try_one


@contextmanager
def shipped(table: Table, executor: Executor) -> Iterator[tuple[Any, Callable[[], bool]]]:
    """What stands for the table in each trial, and how a trial learns that it is given up."""
    if isinstance(executor, Cluster):
        with executor.sharing(table) as shared:
            yield shared
    elif isinstance(executor, ProcessPoolExecutor):
        with tempfile.TemporaryDirectory(prefix="backproplab-", ignore_cleanup_errors=True) as name:
            with (path := Path(name, "table")).open("wb") as stream:
                pickle.dump(table, stream, pickle.HIGHEST_PROTOCOL)
            yield path, functools.partial(_is_gone, path)
    else:  # Its workers may be anywhere, so each trial carries the table and runs to its end.
        yield table, bool


def try_elsewhere(source: Table | Path, trial: Trial, is_given_up: Callable[[], bool]) -> bytes:
    table = _read(source) if isinstance(source, Path) else source
    places = {id(each): place for place, each in enumerate(_known_to_both(table, trial))}

    class Packer(pickle.Pickler):
        def persistent_id(self, obj: Any) -> int | None:
            return places.get(id(obj))

    Packer(stream := io.BytesIO()).dump(try_one(table, trial, is_given_up))
    return stream.getvalue()


def unpacked(packed: bytes, table: Table, trial: Trial) -> Outcome:
    """It refers to this very table and trial, as a thread's outcome would."""
    known = _known_to_both(table, trial)

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, pid: Any) -> object:
            return known[pid]

    return Unpacker(io.BytesIO(packed)).load()


def _known_to_both(table: Table, trial: Trial) -> list[object]:
    return [table, trial, *table.columns]


@functools.lru_cache(1)
def _read(path: Path) -> Table:
    with path.open("rb") as stream:
        return pickle.load(stream)


def _is_gone(path: Path) -> bool:
    return not path.exists()

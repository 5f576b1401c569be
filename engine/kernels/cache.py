"""Keeping compiled kernels between starts. Whatever befalls the cache costs only time."""

import functools
import hashlib
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
import platformdirs
from numba.core import config as numba_config
from numba.core.compiler_lock import global_compiler_lock

from ..atomic import write_atomically
from ..errors import InputError

_SEAL = "seal"
_UNLIMITED = "\\\\?\\"

T = TypeVar("T")


@global_compiler_lock  # numba has one setting for the folder, which every thread shares.
def cached(name: str, build: Callable[[bool], T]) -> T:
    """`build` compiles one routine, and is told whether to use numba's cache."""
    config: Any = numba_config
    usual = config.CACHE_DIR
    root = Path(usual) if usual else platformdirs.user_cache_path("backproplab", appauthor=False)
    folder = _of_any_length(root) / f"kernels-{source_hash()}" / name
    try:
        # Damaged machine code would be run as it is, so it is checked before numba sees it.
        if not (is_whole := _is_sealed(folder)):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
        config.CACHE_DIR = str(folder)
        built = build(True)
    except Exception:  # Such as a full disk. A fault in the source comes again below.
        return build(False)
    finally:
        config.CACHE_DIR = usual
    if not (is_whole and _is_sealed(folder)):
        with suppress(OSError, InputError), write_atomically(folder / _SEAL) as stream:
            stream.write(_digest(folder))
    return built


@functools.cache
def source_hash() -> str:
    """Of all that goes into the kernels, since numba watches only one file for each."""
    engine = Path(__file__).parent.parent
    paths = [*(engine / "kernels").rglob("*.py"), *(engine / "network").glob("*.py")]
    sources = b"".join(path.read_bytes() for path in sorted([*paths, engine / "formulas.py"]))
    return hashlib.sha256(sources + numba.__version__.encode()).hexdigest()[:16]


def _of_any_length(folder: Path) -> Path:
    """numba's long names would pass Windows' usual limit of 260 characters."""
    name = os.path.abspath(folder)
    if sys.platform != "win32" or name.startswith(_UNLIMITED):
        return folder
    return Path(_UNLIMITED + (f"UNC{name[1:]}" if name.startswith("\\") else name))


def _is_sealed(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / _SEAL).read_bytes() == _digest(folder)
    return False


def _digest(folder: Path) -> bytes:
    files = sorted(folder.rglob("*.nb[ic]"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()

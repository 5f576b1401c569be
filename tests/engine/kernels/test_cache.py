"""Whatever befalls the cache of compiled kernels, they work."""

import os
import subprocess
import sys

import pytest

# One small routine, so that compiling it again and again is quick.
SCRIPT = """
import numpy as np
from backproplab.engine.kernels.source.machine.jit import routine

def double(count: int) -> int:
    return 2 * count

doubled = routine(double)
print(doubled.call(21), doubled.built.cache_hits)
"""


def answer_and_hits(folder, cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    done = subprocess.run(
        [sys.executable, folder / "script.py"], env=environment, capture_output=True, text=True
    )
    assert done.stderr == ""
    return done.stdout.split()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    return tmp_path


def test_a_damaged_cache_is_made_again(folder):
    assert answer_and_hits(folder, folder / "cache") == ["42", "0"]
    for pattern, damage in (
        ("*.nbi", lambda _: b""),
        ("*.nbc", lambda data: data.replace(b"ELF", b"elf") + b"!"),
    ):
        (path,) = (folder / "cache").rglob(pattern)
        path.write_bytes(damage(path.read_bytes()))
        assert answer_and_hits(folder, folder / "cache") == ["42", "0"]
    assert answer_and_hits(folder, folder / "cache") == ["42", "1"]


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    assert answer_and_hits(folder, folder / "script.py" / "cache") == ["42", "0"]
    assert [path.name for path in folder.iterdir()] == ["script.py"]

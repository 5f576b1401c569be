"""Replacing and removing files that another program holds, as Windows forbids."""

import sys
import threading

import pytest

from backproplab.engine.atomic import remove_file, write_atomically
from backproplab.engine.errors import InputError

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows holds open files")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "prices.csv").write_bytes(b"old")
    return tmp_path / "prices.csv"


def write(path):
    with write_atomically(path) as stream:
        stream.write(b"new")


def hold_briefly(path):
    threading.Timer(0.1, path.open("rb").close).start()


def test_a_file_that_is_held_for_a_moment_is_replaced_or_removed(path):
    hold_briefly(path)
    write(path)
    assert path.read_bytes() == b"new"
    hold_briefly(path)
    remove_file(path)
    assert not list(path.parent.iterdir())


@on_windows
def test_a_file_that_stays_held_is_kept_and_the_cause_is_named(path):
    with path.open("rb"), pytest.raises(InputError, match=r"prices\.csv: another program"):
        write(path)
    assert path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


def test_a_folder_is_not_taken_for_a_held_file(tmp_path):
    with pytest.raises(InputError, match="Is a directory"):
        write(tmp_path)

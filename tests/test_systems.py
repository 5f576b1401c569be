"""What differs between systems: installing, starting without a console, pipes and paths."""

import ast
import runpy
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from backproplab.app.cli import no_console
from backproplab.app.cli.main import main
from backproplab.engine import open_project, read_table

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize(
    ("version", "system", "machine", "cause"),
    [
        ((3, 9), "macosx-10.9-universal2", "arm64", "3.11 or later"),
        ((3, 13), "win-arm64", "ARM64", "needs the x64 build"),
        ((3, 13), "win32", "AMD64", "64-bit"),
        ((3, 14), "macosx-10.15-universal2", "x86_64", "Intel Mac"),
        ((3, 13), "win-amd64", "ARM64", None),
        ((3, 13), "macosx-10.13-universal2", "x86_64", None),
        ((3, 14), "macosx-10.15-universal2", "arm64", None),
        ((3, 14), "linux-x86_64", "x86_64", None),
    ],
)
def test_a_python_that_will_not_do_is_named(version, system, machine, cause):
    reason = runpy.run_path(str(ROOT / "run.py"))["unfit_python"](version, system, machine)
    assert cause in reason if cause else reason is None


def test_the_python_that_comes_with_a_mac_can_read_run_py():
    tree = ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 8))
    assert ast.unparse(tree.body[1]) == "from __future__ import annotations"


@pytest.mark.parametrize(
    ("system", "machine", "is_held"),
    [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)],
)
def test_numba_is_held_back_only_on_an_intel_mac(system, machine, is_held):
    where = {"sys_platform": system, "platform_machine": machine}
    ranges = [
        each.specifier
        for each in map(Requirement, PROJECT["dependencies"])
        if each.name == "numba" and (not each.marker or each.marker.evaluate(where))
    ]
    assert all("0.62.1" in each for each in ranges)
    assert all("0.63.0" in each for each in ranges) != is_held


def test_both_launchers_start_the_same_program():
    assert PROJECT["gui-scripts"]["backproplab-window"] == PROJECT["scripts"]["backproplab"]


def test_without_a_console_work_is_done_and_a_fault_is_shown(monkeypatch, tmp_path):
    shown = []
    monkeypatch.setattr(no_console, "show_in_box", lambda text, _: shown.append(text))
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["nowhere.csv"]) == 2
    assert "nowhere.csv is neither a file" in shown.pop()
    assert main(["--help"]) == 0
    assert "--lesson" in shown.pop()
    assert main(["train", "--example", "and", "--save", str(tmp_path / "a.bplab")]) == 0
    assert open_project(tmp_path / "a.bplab").run


def test_a_reader_that_has_seen_enough_is_no_fault():
    command = [sys.executable, "-m", "backproplab.app", "examples"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_database_opens_under_a_name_that_begins_like_a_share_s(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "价格 #1 %41&mode=rw.db")) as database:
        database.executescript("CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2), (3, 5);")
    start = "\\\\?\\" if sys.platform == "win32" else "/"
    assert [column.name for column in read_table(f"{start}{path}").columns] == ["a", "b"]

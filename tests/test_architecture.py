"""What may import what, and what the wheel holds."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = ("app", "engine", "resources")


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return {name.split(".")[0] for name in result.stderr.split()}


def test_neither_the_engine_nor_a_command_loads_qt():
    paths = [*(ROOT / "engine").rglob("*.py"), *(ROOT / "app/cli").glob("*.py")]
    names = [
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in paths
        if path.stem != "__init__"
    ]
    assert not modules_after("\n".join(f"import backproplab.{name}" for name in names)) & {
        "PySide6",
        "pyqtgraph",
    }


def test_the_window_opens_before_any_heavy_library_is_loaded():
    heavy = {"numba", "scipy", "pyarrow", "onnx", "PIL", "xlsxwriter", "chardet", "python_calamine"}
    assert not modules_after("import backproplab.app.launch") & heavy


@pytest.mark.parametrize(
    "view",
    ["arithmetic", "ask", "compare", "maps", "network", "plot", "results", "settings", "table"],
)
def test_no_view_knows_another(view):
    shared = (
        "from ..document",
        "from ...",
        *(
            f"from ..{name}"
            for name in ("charts", "number_text", "painting", "sheet", "tasks", "theme", "widgets")
        ),
    )
    for path in (ROOT / "app" / view).glob("*.py"):
        lines = path.read_text(encoding="utf-8").splitlines()
        assert all(line.startswith(shared) for line in lines if line.startswith("from ..")), path


def test_the_wheel_holds_every_file_and_nothing_else(tmp_path):
    source = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    expected = {
        f"backproplab/{p.relative_to(source).as_posix()}"
        for f in FOLDERS
        for p in (source / f).rglob("*.*")
    }
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, capture_output=True, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected

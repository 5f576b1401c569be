"""What may import what, and what the wheel holds."""

import ast
import importlib
import shutil
import subprocess
import sys
import zipfile
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = ("app", "engine", "resources")
VIEWS = (
    "arithmetic",
    "ask",
    "compare",
    "maps",
    "memory",
    "network",
    "plot",
    "results",
    "series",
    "settings",
    "table",
)
SHARED = (
    "charts",
    "document",
    "kind_names",
    "memo",
    "painting",
    "sheet",
    "spreadsheet",
    "tasks",
    "theme",
    "widgets",
)


def module_at(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_at(path) for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")}
PACKAGES = {module_at(path) for folder in FOLDERS for path in (ROOT / folder).rglob("__init__.py")}


def package_of(module):
    """A module at the top of app/ or engine/ stands for itself."""
    return module if module in PACKAGES or module.count(".") < 2 else module.rpartition(".")[0]


def exports_of(package):
    return getattr(importlib.import_module(f"backproplab.{package}".rstrip(".")), "__all__", ())


def imports_of(path):
    """Each module and name that a file imports, even in a function or under TYPE_CHECKING."""
    folders = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((each.name.removeprefix("backproplab."), "") for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = folders[: len(folders) + 1 - node.level] if node.level else ()
            module = ".".join(filter(None, (*base, node.module))).removeprefix("backproplab.")
            for name in (each.name for each in node.names):
                inner = f"{module}.{name}".lstrip(".")
                is_module = inner in MODULES and name not in exports_of(module)
                yield (inner, "") if is_module else (module, name)


def import_graph(folder, node_of):
    """What imports what inside a folder, with modules gathered into nodes by `node_of`."""
    graph = defaultdict(set)
    for path in (ROOT / folder).rglob("*.py"):
        node = node_of(module_at(path))
        inside = (module for module, _ in imports_of(path) if module.split(".")[0] == folder)
        graph[node] |= set(map(node_of, inside)) - {node}
    return dict(graph)


def cycles_in(graph):
    """Each group of nodes that can all be reached from each other."""

    def reached_from(start):
        reached, waiting = set(), [start]
        while waiting:
            new = graph.get(waiting.pop(), set()) - reached
            reached |= new
            waiting += new
        return reached

    reach = {node: reached_from(node) for node in graph}
    return {
        tuple(sorted(other for other in reach[node] if node in reach.get(other, ())))
        for node in graph
        if node in reach[node]
    }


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


@pytest.mark.parametrize(
    ("libraries", "home"),
    [
        (("sklearn", "engine.estimators"), "engine.estimators"),
        (("dask", "distributed"), "engine.trials"),
    ],
)
def test_an_optional_library_has_one_home(libraries, home):
    paths = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))
    users = (p for p in paths if any(module.startswith(libraries) for module, _ in imports_of(p)))
    assert {package_of(module_at(path)) for path in users} == {home}


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_knows_another(view):
    known = import_graph("app", lambda module: ".".join(module.split(".")[:2]))[f"app.{view}"]
    assert known <= {f"app.{name}" for name in SHARED}


@pytest.mark.parametrize("node_of", [str, package_of], ids=["modules", "packages"])
@pytest.mark.parametrize("folder", ["app", "engine"])
def test_there_is_no_import_cycle(folder, node_of):
    assert not cycles_in(import_graph(folder, node_of))


def test_a_cycle_is_found():
    graph = {"a": {"b"}, "b": {"c"}, "c": {"a", "d"}, "d": set(), "e": {"a"}}
    assert cycles_in(graph) == {("a", "b", "c")}


def test_the_app_uses_only_the_engines_public_names():
    def is_public(module, name):
        if module in PACKAGES:
            return name in exports_of(module)
        return module.count(".") == 1 and not name.startswith("_")

    hidden = {
        f"{module}.{name}"
        for path in (ROOT / "app").rglob("*.py")
        for module, name in imports_of(path)
        if module.split(".")[0] == "engine" and not is_public(module, name)
    }
    assert not hidden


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

"""What a start loads and says, and Ctrl+C at any moment, in the real program."""

import importlib
import os
import pkgutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from scripted import home_in

import backproplab.engine
from backproplab.app.training.run_worker import RunWorker

LIBRARIES = "numba scipy pyarrow pandas onnx PIL xlsxwriter openpyxl chardet python_calamine tqdm"
FEATURES = (
    "engine.api engine.finding engine.landscape engine.lessons engine.pages engine.reports "
    "engine.trials engine.exports.plan engine.arithmetic.steps app.files.import_dialog "
    "app.arithmetic app.ask app.compare "
    "app.memory app.results app.series app.lessons.session"
)
# Parts of packages that the first screen does use.
UNTIL_WANTED = (
    "engine.project.file engine.arithmetic.worked engine.assessing.assessor "
    "engine.training.assessment engine.advice.adviser engine.advice.giveaway engine.scores.scorer "
    "engine.scores.residuals engine.scores.horizon engine.model.series_model "
    "engine.model.forecaster engine.series.smoothing engine.responses.hidden_space "
    "engine.responses.importance engine.responses.limit engine.table.standard_guess "
    "engine.table.entering engine.readers.options statistics"
)
START = "from backproplab.app.__main__ import main\nsys.exit(main())"
# Runs `steps(window)` in the open window. Each `yield` lets its events go on for a moment.
IN_THE_WINDOW = """
from backproplab.app.system_check import load_system_icu
load_system_icu()
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
def begin(*_, run=QApplication.exec):
    window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
    going = steps(window)
    def go_on():
        if next(going, "end") != "end":
            QTimer.singleShot(10, go_on)
    go_on()
    return run()
QApplication.exec = begin
"""
ON_IMPORT = """
def heard(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        {deed}
sys.addaudithook(heard)
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1,2\n2,4\n3,7\n")
    homes = home_in(tmp_path)

    def start(before, *words):
        head = "import os, signal, sys\nsignal.signal(signal.SIGINT, signal.default_int_handler)"
        press = "def press(): signal.raise_signal(signal.SIGINT)"
        return subprocess.run(
            [sys.executable, "-c", "\n".join([head, press, before, START]), *words],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"},
            timeout=200,
        )

    return start


def loaded_among(names, done):
    loaded = {name.removeprefix("backproplab.") for name in done.stdout.split()}
    assert "app.cli.main" in loaded, done.stderr
    return loaded & set(names.split())


def test_the_window_is_built_without_heavy_libraries_or_other_features(start):
    steps = "def steps(window):\n print(*sys.modules, flush=True)\n os._exit(0)"
    done = start(steps + IN_THE_WINDOW)
    assert not loaded_among(
        f"{LIBRARIES} {FEATURES} {UNTIL_WANTED} numpy.ma logging.handlers", done
    )


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], "numpy PySide6"),
        (["inspect", "t.csv"], f"numba PySide6 engine.advice.adviser engine.arithmetic {FEATURES}"),
    ],
)
def test_a_command_loads_only_what_it_uses(start, words, unwanted):
    done = start("import atexit; atexit.register(lambda: print(*sys.modules))", *words)
    assert not loaded_among(unwanted, done)


def test_every_public_name_of_the_engine_is_found_and_is_no_module():
    folder = Path(backproplab.engine.__file__).parent
    names = [f".{each.name}" for each in pkgutil.iter_modules([folder]) if each.ispkg]
    for package in (importlib.import_module(n, "backproplab.engine") for n in [".", *names]):
        if hasattr(package, "__getattr__"):
            # Importing a module would hide a name that is spelt like it.
            assert not {m.name for m in pkgutil.iter_modules(package.__path__)} & {*package.__all__}
            assert not hasattr(package, "no_such_name")
        assert all(hasattr(package, name) and name in dir(package) for name in package.__all__)


def assert_quiet_end(done):
    assert (done.returncode, "Traceback" in done.stderr) == (130, False), done.stderr
    assert "Interrupt" not in done.stderr


@pytest.mark.parametrize(
    ("module", "words"),
    [
        ("backproplab.app.interrupts", []),
        ("numpy._core._multiarray_umath", []),
        ("shiboken6.Shiboken", []),
        ("backproplab.app.maps.panel", []),  # While the window is built.
        ("pyarrow.lib", ["inspect", "t.csv"]),
    ],
)
def test_ctrl_c_during_an_import_ends_quietly(start, module, words):
    assert_quiet_end(start(ON_IMPORT.format(module=module, deed="press()"), *words))


def test_ctrl_c_in_a_destructor_is_not_swallowed(start):
    setup = """
import time, backproplab.app.cli.examples as command
class Brief:
    def __del__(self):
        press()
def run(_):
    Brief()
    for _ in range(3000):
        time.sleep(0.01)
    print("went on")
command.run = run
"""
    assert_quiet_end(done := start(setup, "examples"))
    assert not done.stdout


def test_ctrl_c_cancels_a_dialog_and_closes_the_window(start):
    steps = """
def steps(window):
    while not QApplication.activeModalWidget():
        yield
    press()
"""
    assert_quiet_end(start(steps + IN_THE_WINDOW, "t.csv"))


def test_ctrl_c_closes_a_lesson(start):
    steps = """
def steps(window):
    while not window.lessons.away:
        yield
    press()
"""
    assert_quiet_end(start(steps + IN_THE_WINDOW, "--lesson", "xor"))


def test_ctrl_c_asks_about_unsaved_work(start):
    steps = """
def steps(window):
    cells = window.table.view.model()
    cells.setData(cells.index(0, 0), "0.5")
    for answer in ("Cancel", "&Don't Save"):
        press()
        while not (box := QApplication.activeModalWidget()):
            yield
        print(answer, window.isVisible(), flush=True)
        next(button for button in box.buttons() if button.text() == answer).click()
        for _ in range(5):
            yield
"""
    assert_quiet_end(done := start(steps + IN_THE_WINDOW))
    assert done.stdout.splitlines() == ["Cancel True", "&Don't Save True"]


def test_what_is_opened_while_kernels_compile_says_so(lab, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(RunWorker, "has_kernels", property(lambda _: compiled.is_set()))
    monkeypatch.setattr(RunWorker, "load_kernels", lambda _: compiled.wait(100))
    for name in ("moons", "circle"):  # The second waits behind the first, and has no report yet.
        lab.document.open(backproplab.engine.example(name))
    try:
        lab.wait(lambda: lab.document.training_thread.is_loading)
        lab.wait(lambda: "compiling" in lab.window.status.text())
        assert lab.document.snapshot is None
    finally:
        compiled.set()
    lab.settle()
    assert "compiling" not in lab.window.status.text()


def test_nothing_stale_is_shown_while_kernels_compile(lab, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(RunWorker, "has_kernels", property(lambda _: compiled.is_set()))
    monkeypatch.setattr(RunWorker, "load_kernels", lambda _: compiled.wait(100))
    lab.document.open(backproplab.engine.example("moons"))
    try:
        lab.wait(lambda: lab.document.training_thread.is_loading and lab.snapshot)
        lab.set_setting("hidden", 5)
        lab.press("F5")
        lab.window.grab()
        assert lab.window.network.view.scene is None
    finally:
        compiled.set()
    lab.wait(lambda: lab.snapshot and lab.snapshot.cycle)
    assert lab.snapshot.model.network.shape.hidden == (5,)

"""The jobs of features.py. Each takes the bench and a size, and times every route that it has."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSettings
from screen import wait, wait_until

from backproplab import engine
from backproplab.app.files.commands import project_for
from backproplab.engine.exports import export_model
from backproplab.engine.lessons import open_lesson
from backproplab.engine.responses import Sweep, response_curves
from backproplab.engine.table import with_choices

FEATURES = {}
UNASSESSED = "--assess", "off"
UNTIL_PAINTED = """
import builtins, os
usual = builtins.__import__  # As the program keeps it, where it is the one to import Qt.
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
builtins.__import__ = usual
def watch():
    if any(window.isExposed() for window in QApplication.topLevelWindows()):
        QApplication.processEvents()
        os._exit(0)
    QTimer.singleShot(1, watch)
QApplication.exec = lambda *_, run=QApplication.exec: (QTimer.singleShot(0, watch), run())
from backproplab.app.__main__ import main
main()
"""


def feature(title, size, unit="rows"):
    return lambda job: FEATURES.setdefault(job.__name__, (title, size, unit, job))


def reading(b, data):
    with b.in_window():
        b.window.files.open_path(data)
    b.command("inspect", data)
    with b.in_python():
        engine.giveaways(engine.read_table(data))


def training(b, data, page, **settings):
    table, flags = engine.read_table(data), [f"--{name}={each}" for name, each in settings.items()]
    with b.in_python():
        run = engine.train(table, **settings)
    b.open(engine.Project(table, run.stage.settings), page)
    with b.in_window():
        b.train_to_the_end()
    b.command("train", data, *flags, *UNASSESSED)


def editing(b, rows, change, *flags, command=None):
    """Of a trained run's table."""
    run, project = b.open_trained(rows=rows)
    with b.in_window():
        command() if command else b.document.edit_table("Edit", change(b.document.table))
    b.command("train", project, *flags, "--cycles", 0, *UNASSESSED)
    with b.in_python():
        engine.prepare(replace(engine.Project.of(run), table=change(run.stage.table)))


@feature("Start: first paint, `--help`, importing `train`", 0)
def start(b, _):
    b.process("window", "-c", UNTIL_PAINTED)
    b.command("--help")
    b.process("python", "-c", "from backproplab.engine import train")


@feature("Open a data file", 100_000)
def open_file(b, rows):
    reading(b, b.data(rows))


@feature("Open one with dates", 100_000)
def dates(b, rows):
    reading(b, b.data(rows, 3, "dates"))


@feature("Open one with a give-away", 10_000)
def giveaways(b, rows):
    reading(b, b.data(rows, kind="leak"))


@feature("Train `auto`, 5 cycles", 10_000)
def train(b, rows):
    training(b, b.data(rows), "results", cycles=5)


@feature("Train a committee, 20 cycles", 2_000)
def committee(b, rows):
    training(b, b.data(rows), "results", recipe="committee", cycles=20)


@feature("Train a GRU, 20 cycles", 2_000)
def feedback(b, rows):
    training(b, b.data(rows, kind="series"), "memory", feedback="gru", cycles=20)


@feature("Train on a series, and forecast", 1_000)
def forecast(b, rows):
    data = b.data(rows, kind="series")
    with b.in_python():
        engine.forecast(run := engine.train(engine.read_table(data)), 24)
    with b.in_window():
        b.window.files.open_path(data)
        b.document.run.set_speed(0)
        b.train_to_the_end()
    engine.save(run, project := b.new_path(".bplab"))
    b.command("forecast", project, "--steps", 24)


@feature("Edit a cell", 100_000)
def edit(b, rows):
    _, project = b.open_trained(rows=rows)
    cells = b.window.table.view.model()
    with b.in_window():
        cells.setData(cells.index(5, 1), "0.125")
    run = engine.open_project(project).run.resume()
    with b.in_python():
        run.change(b.document.table)


@feature("Sort by error, and scroll in 60 leaps", 100_000)
def scroll(b, rows):
    b.open_trained(rows=rows)
    panel, bar = b.window.table, b.window.table.view.verticalScrollBar()
    with b.in_window():
        panel.sort(panel.view.sheet.headings[-1], True)
        for leap in range(60):
            bar.setValue(leap * bar.maximum() // 60)
            wait(0.016)


@feature("Copy all, and paste it", 100_000)
def paste(b, rows):
    b.open_trained(rows=rows)
    panel = b.window.table
    with b.in_window():
        panel.view.select_block(0, 0, rows - 1, 19)
        panel.cells.copy.trigger()
        panel.view.go_to(0, 0)
        panel.cells.paste.trigger()


@feature("Save and reopen", 100_000)
def save(b, rows):
    run, _ = b.open_trained(rows=rows)
    with b.in_window():
        b.window.files.save_to(path := b.new_path(".bplab"))
        b.window.files.open_path(path)
    with b.in_python():
        engine.save(run, path)
        engine.open_project(path)


@feature("Append as many rows again", 10_000)
def append(b, rows):
    data = b.data(rows + 1)
    command = partial(b.window.files.append_rows, data)
    editing(b, rows, partial(engine.append_file, path=data), "--append", data, command=command)


@feature("Derive an input", 10_000)
def derive(b, rows):
    editing(b, rows, lambda table: engine.with_derived(table, "x1*x2"), "--derive", "x1*x2")


@feature("Split by groups of ten", 10_000)
def groups(b, rows):
    table = engine.read_table(data := b.data(rows, kind="groups"))
    b.open(project_for(table))
    with b.in_window():
        b.document.edit_table("Group", with_choices(table, group="batch"))
    b.command("train", data, "--group", "batch", "--cycles", 0, *UNASSESSED)
    with b.in_python():
        engine.prepare(table, group="batch")


@feature("The score to expect, after 50 cycles", 2_000)
def expected(b, rows):
    _, project = b.trained(rows=rows, assessed=False)
    with b.in_window():
        b.window.files.open_path(project)
        wait_until(lambda: b.document.expectation.ask() or b.document.expectation.expected)
    b.command("train", b.data(rows), "--cycles", 50, "--assess", "on")
    run = engine.open_project(project).run.resume()
    with b.in_python():
        engine.assess(run)


@feature("Predict a file, with intervals", 10_000)
def intervals(b, rows):
    run, project = b.open_trained()
    with b.in_window(b.data(rows)):
        b.window.exports.predict_action.trigger()
    b.command("predict", project, b.data(rows), "--interval", 0.9)
    with b.in_python():
        run.model.predict(b.data(rows), interval=0.9)


@feature("Every result plot for two classes", 10_000)
def plots(b, rows):
    run, project = b.open_trained(rows=rows, kind="classes")
    with b.in_window():
        page = b.window.side.show_page("results")
        b.catch_up()
        for name in page.picture_titles():
            page.picture_of(name)
            wait(0)
    b.command("train", project, "--threshold", 0.4, "--by-class", *UNASSESSED)
    with b.in_python():
        ranking = engine.score(run).sets["training"].classes[0].ranking(1)
        assert ranking.curve and ranking.calibration


@feature("Response curves", 20, "inputs")
def curves(b, inputs):
    run, _ = b.open_trained(inputs=inputs)
    with b.in_window():
        b.window.side.show_page("ask")
    with b.in_python():
        response_curves(run.model, run.stage.table, Sweep.all_of(run.model, run.stage.table))


@feature("Find Inputs", 20, "inputs")
def find(b, inputs):
    run, project = b.open_trained("ask", inputs=inputs)
    b.window.side.find_inputs()
    with b.in_window():
        b.window.side.page("ask").find_bar.button.click()
    b.command("find", project, "--maximise", "y")
    with b.in_python():
        engine.find_inputs(run, maximise="y")


@feature("The report", 2_000)
def report(b, rows):
    run, project = b.open_trained(rows=rows)
    with b.in_window(b.new_path(".html")):
        b.window.exports.report_action.trigger()
    b.command("report", project, b.new_path(".html"))
    with b.in_python():
        engine.report(run, b.new_path(".html"))


@feature("Try Many: 3 rates × 5 folds × 50 cycles", 1_000)
def try_many(b, rows):
    run, _ = b.open_trained("compare", rows=rows)
    (page := b.window.side.page("compare")).try_many()
    dialog, line = page.trials, page.trials.form.lines[0]
    line.varied.setCurrentIndex(line.varied.findData("rate"))
    line.values.setText("0.001; 0.003; 0.01")
    with b.in_window():
        dialog.run_button.click()
        wait_until(lambda: not dialog.is_busy)
    assert len(dialog.comparison.results) == 3
    b.command("try", b.data(rows), "--cycles", 50, "--vary", "rate=0.001;0.003;0.01")
    with b.in_python():
        engine.try_many(run.stage.table, vary={"rate": [0.001, 0.003, 0.01]}, cycles=50)


@feature("An estimator: fit 50 cycles, and predict", 2_000)
def estimators(b, rows):
    from backproplab.engine.estimators import NetworkRegressor

    cells = np.loadtxt(b.data(rows), delimiter=",", skiprows=1)
    with b.in_python():
        NetworkRegressor(cycles=50).fit(cells[:, :-1], cells[:, -1]).predict(cells[:, :-1])


@feature("The landscape's first picture", 2_000)
def landscape(b, rows):
    b.open_trained(rows=rows)
    view = b.window.side.page("landscape").view
    before = view.survey
    with b.in_window():
        b.window.side.show_page("landscape")
        wait_until(lambda: view.survey not in (None, before))


@feature("The hidden space", 2_000)
def hidden(b, rows):
    b.open_trained(rows=rows)
    with b.in_window():
        b.window.side.show_page("hidden")


@feature("Add a neuron and a layer by hand", 2_000)
def by_hand(b, rows):
    _, project = b.open_trained(rows=rows)
    with b.in_window():
        b.window.network.view.edits.add_neuron(1)
        b.catch_up()
        b.window.network.view.edits.add_layer(2)
    run = engine.open_project(project).run.resume()
    with b.in_python():
        run.change(engine.Resize(1, run.model.network.shape.sizes[1] + 1))
        run.change(engine.AddLayer(2))


@feature("Rewind 20 times", 1_000_000, "cycles")
def rewind(b, cycles):
    xor = engine.example("xor")
    b.open(replace(xor, settings=xor.settings.but(precision=0, cycles=cycles)))
    b.train_to_the_end()
    with b.in_window():
        for cycle in np.random.default_rng(0).integers(cycles, size=20).tolist():
            b.document.run.rewind(cycle)
            b.catch_up()


@feature("Open a lesson, skip through it, and hand in", 5, "steps")
def lesson(b, steps):
    text = "".join(f"\nStep: Number {at}\nGoal: cycles is {at + 2}\n" for at in range(steps))
    (path := b.new_path(".lesson")).write_text(
        f"Lesson format: 1\nTitle: {path.stem}\nExample: xor\n{text}"
    )
    with b.in_window():
        b.window.lessons.open(path)
        session = b.window.lessons.away.lessons.taking.session
        for at in range(1, steps):
            session.go_to(at)
            b.catch_up(b.window.lessons.away)
    taking = dict(b.figures)
    QSettings().setValue("lessons/name", "Ada")
    with b.in_window(b.new_path(".html")):
        b.window.lessons.away.lessons.taking.hand_in()
    b.figures["window"] += taking["window"]
    b.figures["wait"] = max(b.figures["wait"], taking["wait"])
    b.window.lessons.leave()
    b.command("lessons", path)
    with b.in_python():
        open_lesson(path)


def exporting(suffix):
    def job(b, inputs):
        run, project = b.open_trained(inputs=inputs)
        with b.in_window(b.new_path(suffix)):
            b.choose("Model…")
        b.command("export", project, b.new_path(suffix))
        with b.in_python():
            export_model(run.model, b.new_path(suffix))

    return job


for name, title in {"py": "Python", "c": "C", "onnx": "ONNX", "xlsx": "a workbook"}.items():
    FEATURES[f"export_{name}"] = f"Export as {title}", 20, "inputs", exporting(f".{name}")

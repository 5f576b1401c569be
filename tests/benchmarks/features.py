"""How long each feature takes, and how long it holds the window, on tables of three sizes.

python tests/benchmarks/features.py [ROWS ...]        (needs xvfb-run)
"""

import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from screen import Ticks, close_window, load, open_window, under_xvfb, wait, wait_until

from backproplab import engine
from backproplab.app.files.import_dialog import ImportDialog
from backproplab.engine.exports import export_model

INPUTS = 19


def write_samples(path, rows):
    random = np.random.default_rng(rows)
    inputs = random.normal(size=(rows, INPUTS))
    standard = np.sin(inputs[:, 0]) + inputs[:, 1] * inputs[:, 2] + random.normal(0, 0.1, rows)
    header = ",".join([*(f"x{n}" for n in range(INPUTS)), "y"])
    np.savetxt(path, np.column_stack([inputs, standard]), "%.4f", ",", header=header, comments="")


def caught_up(document):
    request = document.training_thread.post(lambda worker: setattr(worker, "has_news", True))
    ticket = document.training_thread.last_ticket
    wait_until(lambda: request.done() and document.report.ticket >= ticket)


def open_data(window, data):
    document = window.document

    def accept():
        if isinstance(dialog := QApplication.activeModalWidget(), ImportDialog):
            dialog.accept()
        else:
            QTimer.singleShot(10, accept)

    accept()
    window.files.may_discard = lambda: True
    window.files.open_path(data)
    document.edit_settings("Endless", precision=0, patience=0, stall_limit=0, cycles=10**9)
    document.run.set_speed(0)


def time_steps(window, steps):
    """Each one's seconds until it is on show, and its longest hold on the window in ms."""
    figures = {}
    for name, step in steps.items():
        ticks, began = Ticks(window.table.view.viewport()), time.perf_counter()
        step()
        caught_up(window.document)
        seconds = time.perf_counter() - began
        wait(0.1)
        figures[name] = f"{seconds:.2f} s ({ticks.stop()[1]:.0f})"
    return figures


def in_window(window, data, folder):
    document, panel, view, side = window.document, window.table, window.table.view, window.side
    edits = window.network.view.edits

    def scroll():
        bar = view.verticalScrollBar()
        for notch in range(60):
            bar.setValue(notch * bar.maximum() // 60)
            wait(0.016)

    def edit():
        view.model().setData(view.model().index(5, 1), "0.125")

    def paste():
        view.go_to(0, 0)
        panel.cells.paste.trigger()

    def show(page):
        return lambda: side.show_page(page)

    def survey():
        landscape = side.show_page("landscape").view
        wait_until(lambda: landscape.survey)

    def reopen():
        window.files.open_path(folder / "window.bplab")

    def copy_own_columns():
        view.select_block(0, 0, len(document.table) - 1, INPUTS)
        panel.cells.copy.trigger()

    steps = {
        "Open, through the preview": lambda: open_data(window, data),
        "Start training": document.run.train,
        "Scroll for a second": scroll,
        "Select all": view.selectAll,
        "Edit a cell": edit,
        "Undo": document.undo_stack.undo,
        "Insert a row": lambda: (view.go_to(3, 0), panel.cells.insert_rows.trigger()),
        "Sort by error": lambda: panel.sort(view.sheet.headings[-1], True),
        "Training order": lambda: panel.sort(view.sheet.headings[-1], None),
        **{
            f"{page.capitalize()} tab": show(page)
            for page in ("map", "arithmetic", "ask", "hidden", "results")
        },
        "Landscape tab, until its first picture": survey,
        "Add a neuron": lambda: (side.show_page("results"), edits.add_neuron(1)),
        "Add a layer": lambda: edits.add_layer(2),
        "Rank the inputs": lambda: side.page("ask").importance_button.click(),
        "Copy all": copy_own_columns,
        "Paste all": paste,
        "Save": lambda: window.files.save_to(folder / "window.bplab"),
        "Rewind": lambda: document.run.rewind(document.snapshot.cycle // 2),
        "Reopen": reopen,
    }
    return time_steps(window, steps)


def timed(call):
    began = time.perf_counter()
    result = call()
    return result, f"{time.perf_counter() - began:.3g} s"


def in_python(data, folder):
    figures = {}
    table, figures["`read_table`"] = timed(lambda: engine.read_table(data))
    run, figures["`train`, 5 cycles"] = timed(lambda: engine.train(table, cycles=5))
    for name, call in {
        "`score`": lambda: engine.score(run),
        "`predict`": lambda: run.model.predict(table),
        "`explain`": lambda: engine.explain(run, 0),
        "`save`": lambda: engine.save(run, folder / "api.bplab"),
        "`open_project`": lambda: engine.open_project(folder / "api.bplab"),
        "`export_model`": lambda: export_model(run.model, folder / "model.py"),
    }.items():
        figures[name] = timed(call)[1]
    return figures


def command_time(*words):
    command = [sys.executable, "-m", "backproplab.app", *words]
    return timed(lambda: subprocess.run(command, capture_output=True, check=True))[1]


def on_command_line(data, folder):
    project = folder / "command.bplab"
    return {
        "`inspect`": command_time("inspect", data),
        "`train --cycles 5 --save`": command_time(
            "train", data, "--cycles", "5", "--save", project
        ),
        "`predict`": command_time("predict", project, data),
        "`explain`": command_time("explain", project),
        "`export`": command_time("export", project, folder / "model.c"),
    }


def dragging_through_ten_million_cycles(window):
    project = engine.example("xor")
    load(window, replace(project, settings=project.settings.but(precision=0, cycles=10**7)))
    document, random = window.document, np.random.default_rng(0)
    document.run.train()
    wait_until(lambda: not document.run.is_running)
    seen = set()
    document.progressed.connect(lambda: seen.add(document.snapshot.cycle))
    ticks = Ticks(window.network.view, lambda: document.run.rewind(int(random.integers(10**7))))
    wait(3)
    longest = ticks.stop()[1]
    print(
        f"\nDragging over 10 million cycles: {len(seen) / 3:.0f} a second, longest {longest:.0f} ms"
    )


def print_tables(results, sizes):
    for title, columns in results.items():
        print(f"\n| {title} | " + " | ".join(f"{rows:,} rows" for rows in sizes) + " |")
        print("|---" * (len(sizes) + 1) + "|")
        for feature in columns[0]:
            print(f"| {feature} | " + " | ".join(each[feature] for each in columns) + " |")


def main():
    under_xvfb()
    sizes = [int(word) for word in sys.argv[1:]] or [10_000, 100_000, 1_000_000]
    window, results = open_window(), {"Window": [], "Command line": [], "Python": []}
    for rows in sizes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_samples(data := folder / "samples.csv", rows)
            results["Window"].append(in_window(window, data, folder))
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            results["Window"][-1]["Peak memory so far"] = f"{peak / 1024:,.0f} MB"
            results["Command line"].append(on_command_line(data, folder))
            results["Python"].append(in_python(data, folder))
    print_tables(results, sizes)
    dragging_through_ten_million_cycles(window)
    close_window(window)


if __name__ == "__main__":
    main()

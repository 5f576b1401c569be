"""What features.py's jobs work with: made-up files, the window, and a clock for each route."""

import functools
import itertools
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
import pyarrow.csv
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit
from screen import Ticks, wait, wait_until

from backproplab import engine
from backproplab.app.tasks import ProgressDialog


def columns_of(kind, rows, inputs):
    random = np.random.default_rng(rows)
    hours = (np.datetime64("2001-01-01T00", "s") + 3600 * np.arange(rows)).astype(str)
    if kind == "series":
        wave = 50 + 9 * np.sin(np.arange(rows) * np.pi / 12)
        return {"time": hours, "y": (wave + random.normal(size=rows).cumsum() / 30).round(2)}
    x = random.normal(size=(inputs, rows)).round(4)
    y = (np.sin(x[0]) + x[1] * x[2] + random.normal(0, 0.1, rows)).round(4)
    own = {
        "amounts": {},
        "classes": {"y": np.where(y > 0.8, "high", "low")},
        "dates": {"when": random.permutation(hours)},
        "groups": {"batch": random.integers(rows // 10, size=rows)},
        "leak": {"y again": 2 * y + 1},
    }[kind]
    return {f"x{at}": cells for at, cells in enumerate(x)} | own | {"y": own.get("y", y)}


class Bench:
    def __init__(self, window, folder, counts_cpu):
        self.window, self.document, self.folder = window, window.document, folder
        self._clock = time.process_time if counts_cpu else time.perf_counter
        self._tick_clock = time.thread_time if counts_cpu else time.perf_counter
        self._counts_cpu, self._names = counts_cpu, itertools.count()
        self.data, self.trained = functools.cache(self._data), functools.lru_cache(6)(self._trained)
        window.files.may_discard = lambda: True

    def measure(self, job, size, with_commands=True):
        self.figures, self._with_commands = {}, with_commands
        job(self, size)
        self.open(engine.example("xor"))
        return self.figures

    def new_path(self, suffix):
        return self.folder / f"{next(self._names)}{suffix}"

    def _data(self, rows=2_000, inputs=19, kind="amounts"):
        pyarrow.csv.write_csv(
            pa.table(columns_of(kind, rows, inputs)), path := self.new_path(".csv")
        )
        return path

    def _trained(self, rows=2_000, inputs=19, kind="amounts", assessed=True):
        """A run, and the project that it is saved as."""
        table = engine.read_table(self.data(rows, inputs, kind))
        run = engine.train(table, cycles=50 if rows <= 20_000 else 1)
        if assessed:
            engine.assess(run, table.take(np.arange(min(rows, 5_000))) if rows > 20_000 else None)
        engine.save(run, path := self.new_path(".bplab"))
        return run, path

    def open(self, project, page="arithmetic"):
        """Untimed. It waits for whatever goes on in the background."""
        self.document.open(project)
        self.document.run.set_speed(0)
        self.window.side.show_page(page)
        self.catch_up()
        wait_until(lambda: self.document.expectation.status not in ("looking", "working"))

    def open_trained(self, page="arithmetic", **which):
        run, path = self.trained(**which)
        self.open(engine.open_project(path), page)
        return run, path

    def train_to_the_end(self):
        self.document.run.train()
        wait_until(lambda: not self.document.run.is_running)

    def catch_up(self, window=None):
        document = (window or self.window).document
        request = document.training_thread.post(lambda worker: setattr(worker, "has_news", True))
        ticket = document.training_thread.last_ticket
        wait_until(lambda: request.done() and document.report.ticket >= ticket)
        wait_until(lambda: document.report.is_ready)

    def choose(self, title):
        entries = self.window.exports.menu.actions()
        next(each for each in entries if each.text().replace("&", "") == title).trigger()

    @contextmanager
    def in_window(self, path=None):
        """Until the outcome is on show. Dialogs are accepted, and a file's is given `path`."""
        self._start_clocks()
        answering = QTimer(interval=10)
        answering.timeout.connect(lambda: QTimer.singleShot(0, lambda: self._answer(path)))
        answering.start()
        self._answered = []
        yield
        self.catch_up()
        QApplication.processEvents()
        answering.stop()
        self.figures["window"] = self._clock() - self._began
        self.figures["wait"] = self._stop_ticks()
        if path and not path.exists():
            raise RuntimeError(f"The window wrote no {path.suffix} file.")

    @contextmanager
    def in_python(self):
        began = self._clock()
        yield
        self.figures["python"] = self._clock() - began

    def command(self, *words):
        self.process("command", "-m", "backproplab.app", *words)

    def process(self, route, *words):
        """A new Python, with its start-up."""
        if self._with_commands:
            clock = (lambda: sum(os.times()[2:4])) if self._counts_cpu else time.perf_counter
            began, command = clock(), [sys.executable, *map(str, words)]
            done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            if done.returncode:
                raise RuntimeError(done.stderr.decode())
            self.figures[route] = clock() - began

    def _start_clocks(self):
        self._beats, self._began = [self._tick_clock()], self._clock()
        self._ticks = Ticks(self.window, lambda: self._beats.append(self._tick_clock()))

    def _stop_ticks(self):
        wait(0.02)
        self._ticks.stop()
        return 1000 * np.diff([*self._beats, self._tick_clock()]).max()

    def _answer(self, path):
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, ProgressDialog) or dialog in self._answered:
            return
        self._answered.append(dialog)
        if hasattr(dialog, "intervals"):  # The predictions are looked at, and not saved.
            dialog.intervals.setChecked(True)
            dialog.reject()
            return
        if isinstance(dialog, QFileDialog):  # Choosing a file is no part of the time.
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            self._ticks.stop()
            self._start_clocks()
        dialog.accept()

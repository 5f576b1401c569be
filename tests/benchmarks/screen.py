"""What the window's benchmarks share: a real X screen, a window on it, and a 60 Hz clock."""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from backproplab.app.application import prepare
from backproplab.app.window.main_window import MainWindow
from backproplab.engine.examples import find_example

SIZE = 1600, 1000


def under_xvfb():
    """Runs this script again on a screen of its own, with settings of its own."""
    if os.environ.get("ON_BENCHMARK_SCREEN"):
        return
    with tempfile.TemporaryDirectory() as folder:
        own = {"ON_BENCHMARK_SCREEN": "1", "QT_QPA_PLATFORM": "xcb"}
        own |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), folder)
        screen = f"-screen 0 {SIZE[0]}x{SIZE[1]}x24 -dpi 96 -noreset"
        command = ["xvfb-run", "-a", "-s", screen, sys.executable, *sys.argv]
        sys.exit(subprocess.call(command, env=os.environ | own))


def open_window():
    application = QApplication([])
    prepare(application)
    window = MainWindow(find_example("xor"), Path(QSettings().fileName()).parent / "recovery")
    window.setGeometry(0, 0, *SIZE)
    window.show()
    window.activateWindow()
    wait_until(lambda: window.document.report.is_ready)
    return window


def close_window(window):
    window.files.state.is_modified = False
    window.close()


def load(window, project):
    window.document.open(project)
    window.document.run.set_speed(0)
    wait_until(lambda: window.document.report.findings.scores)


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def wait_until(condition):
    while not condition():
        wait(0.002)


class Ticks(QObject):
    """Counts the sixtieths of a second in which a widget was painted."""

    def __init__(self, widget, on_tick=lambda: None):
        super().__init__()
        self._paints, self._beats, self._widget = [], [time.perf_counter()], widget
        widget.installEventFilter(self)
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: (self._beats.append(time.perf_counter()), on_tick()))
        self._timer.start()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self._paints.append(time.perf_counter())
        return False

    def stop(self):
        """The share of ticks with a paint, and the longest wait between two ticks in ms."""
        self._timer.stop()
        self._widget.removeEventFilter(self)
        began, ended = self._beats[0], time.perf_counter()
        count = int((ended - began) * 60)
        painted = {tick for moment in self._paints if (tick := int((moment - began) * 60)) < count}
        beats = [*self._beats, ended]
        return len(painted) / max(count, 1), 1000 * max(b - a for a, b in itertools.pairwise(beats))

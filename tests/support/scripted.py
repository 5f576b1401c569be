"""Real processes of the program, each of which calls a function once its window shows a network."""

import json
import os
import subprocess
import sys
from pathlib import Path

import platformdirs

# Python imports it at every start, so it also reaches a process that the program starts.
_SITE = """
from backproplab.app.system_check import load_system_icu
load_system_icu()
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
import json, os, traceback

ini = QSettings.Format.IniFormat  # Not the registry, nor a Mac's preferences.
QSettings.setDefaultFormat(ini)
QSettings.setPath(ini, QSettings.Scope.UserScope, os.environ["XDG_CONFIG_HOME"])

def act(timer):
    window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
    if (shown := window.document.snapshot) and shown.stage.table is window.document.contents.table:
        timer.stop()
        try:
            from {module} import {name} as script
            script(window, lambda **seen: print(json.dumps(seen), flush=True))
        except BaseException:
            traceback.print_exc()
            os._exit(1)

def loop(application, run=QApplication.exec):
    timer = QTimer(application, interval=20)
    timer.timeout.connect(lambda: QApplication.instance().thread().loopLevel() > 1 or act(timer))
    timer.start()
    return run()

QApplication.exec = loop
"""


def home_in(folder):
    """Variables that keep a process's own files there, on any system. The kernels are shared."""
    cache = platformdirs.user_cache_dir("backproplab", appauthor=False)
    names = "XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"
    kernels = os.environ.get("NUMBA_CACHE_DIR", cache)
    return dict.fromkeys(names, str(folder)) | {"NUMBA_CACHE_DIR": kernels}


def run_scripted(folder, script, *arguments, **variables):
    """`script(window, note)` must end the program. Returns all that it noted."""
    file = Path(script.__code__.co_filename)
    site = _SITE.format(module=file.stem, name=script.__name__)
    (folder / "sitecustomize.py").write_text(site)
    paths = folder, file.parent, Path(__file__).parent
    own = {name: value for name, value in os.environ.items() if name != "BACKPROPLAB_LANGUAGE"}
    own["PYTHONPATH"] = os.pathsep.join(map(str, [*paths, own.get("PYTHONPATH", folder)]))
    own |= home_in(folder) | {"LANGUAGE": "en"}
    command = [sys.executable, "-m", "backproplab.app", *map(str, arguments)]
    done = subprocess.run(
        command, env=own | variables, cwd=folder, capture_output=True, timeout=200
    )
    assert done.returncode == 0, done.stderr.decode()
    return [json.loads(line) for line in done.stdout.splitlines()]

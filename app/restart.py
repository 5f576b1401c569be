"""Putting a new process in this one's place, which is how the language changes."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QSettings

from ..engine.language import OVERRIDE

WITHOUT_FONT = "en.no-font"  # As the override, it gives English and tells the window why.
_WORK = "BACKPROPLAB_HANDED_OVER"


def restart_with(work: Path) -> NoReturn:
    if os.environ.get(OVERRIDE) == WITHOUT_FONT:
        del os.environ[OVERRIDE]
    os.environ[_WORK] = str(work)
    _replace_process([])


def restart_in_english() -> NoReturn:
    os.environ[OVERRIDE] = WITHOUT_FONT
    _replace_process(sys.argv[1:])


def handed_over() -> Path | None:
    """The recovery copy that the process before this one left for it."""
    return Path(path) if (path := os.environ.pop(_WORK, "")) else None


def _replace_process(arguments: Sequence[str]) -> NoReturn:
    QSettings().sync()
    # With -P, no file in the present folder can stand in for a module.
    command = [sys.executable, "-P", "-m", "backproplab.app", *arguments]
    if sys.platform == "win32":  # Whose exec breaks arguments at spaces.
        subprocess.Popen(command, stdout=sys.__stdout__, stderr=sys.__stderr__)
        os._exit(0)
    os.execv(sys.executable, command)

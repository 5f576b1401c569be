"""Started by `pythonw` or `backproplab-window`, a program on Windows has nowhere to print."""

import ctypes
import io
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

_MOST_CHARACTERS = 2_000
_ERROR_ICON, _NEWS_ICON = 0x10, 0x40


def run_without_console(command: Callable[[], int]) -> int:
    """What it would have printed is shown when it ends, but its remarks only if it fails."""
    output, remarks = io.StringIO(), io.StringIO()
    with redirect_stdout(sys.stdout or output), redirect_stderr(sys.stderr or remarks):
        try:
            status = command()
        except SystemExit as end:  # After --help or --version.
            status = 1 if end.code else 0
        except Exception:
            traceback.print_exc()
            status = 1
    if text := (remarks if status else output).getvalue().strip():
        show_in_box(text[-_MOST_CHARACTERS:], _ERROR_ICON if status else _NEWS_ICON)
    return status


def show_in_box(text: str, icon: int) -> None:
    """The system's own, since the fault may be that Qt does not load."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, "Backprop Lab", icon)

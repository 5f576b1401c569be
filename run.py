"""Install Backprop Lab into .venv and start it.

python3 run.py            open the window
python3 run.py test       run ruff, pyright and pytest
python3 run.py ARGUMENTS  run `backproplab ARGUMENTS`
"""

from __future__ import annotations  # So that an old Python gets as far as being told so.

import os
import platform
import runpy
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PROGRAM = "-P", "-m", "backproplab.app"  # With -P, no file of the user's stands in for a module.
COMPILING = "from backproplab.engine.kernels import ahead; ahead.compile_usual_kernels()"


def call(*command: str | Path, folder: Path | None = ROOT) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


def install_system_packages(packages: list[str]) -> None:
    if sys.platform != "linux" or not packages or not shutil.which("apt-get"):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    question = f"Backprop Lab needs {', '.join(packages)}. Install with sudo apt-get? [y/N] "
    if sudo and not (sys.stdin.isatty() and input(question).lower().startswith("y")):
        return  # The commands that need no window still work, and the window says what it lacks.
    call(*sudo, "apt-get", "update")
    call(*sudo, "apt-get", "install", "--yes", *packages)


def unfit_python(version: tuple[int, ...], system: str, machine: str) -> str | None:
    """Why the libraries cannot be installed, or None. `system` is as sysconfig names it."""
    if version < (3, 11):
        return "Backprop Lab needs Python 3.11 or later."
    if system == "win-arm64":
        return (
            "On Windows on ARM, Backprop Lab needs the x64 build of Python, and this is the ARM64 "
            'build. Install "Windows installer (64-bit)" from python.org, and start run.py with it.'
        )
    if system == "win32":
        return "Backprop Lab needs a 64-bit Python, and this one is 32-bit."
    if system.startswith("macosx") and machine == "x86_64" and version >= (3, 14):
        return "On an Intel Mac, Backprop Lab needs Python 3.11, 3.12 or 3.13."
    return None


def check_python() -> None:
    if reason := unfit_python(sys.version_info[:2], sysconfig.get_platform(), platform.machine()):
        sys.exit(reason)


def stamp_of(requirement: str) -> tuple[Path, bytes]:
    """The file that says it is installed, and what that must hold."""
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    return VENV / f"installed{requirement}.txt", wanted


def is_installed(requirement: str) -> bool:
    stamp, wanted = stamp_of(requirement)
    return stamp.exists() and stamp.read_bytes() == wanted


def install_project(requirement: str) -> None:
    print("Installing into .venv. This happens once, and takes a few minutes.", file=sys.stderr)
    if shutil.which("apt-get") and subprocess.call([sys.executable, "-c", "import ensurepip"]):
        install_system_packages([f"python3.{sys.version_info.minor}-venv"])
    call(sys.executable, "-m", "venv", VENV)
    # An older wheel is better than a newer release that would have to be compiled.
    options = "--quiet", "--disable-pip-version-check", "--prefer-binary"
    call(PYTHON, "-m", "pip", "install", *options, "-e", requirement)
    call(PYTHON, "-m", "compileall", "-q", "app", "engine")
    call(PYTHON, "-c", COMPILING)
    stamp, wanted = stamp_of(requirement)
    stamp.write_bytes(wanted)


def open_without_console(arguments: list[str]) -> None:
    """Only installing gets a console, which stays open if that fails."""
    if not is_installed("."):
        python = Path(sys.executable).with_name("python.exe")
        subprocess.call([python, "-c", "import run; run.install_in_view()"], cwd=ROOT)
    if is_installed("."):
        subprocess.Popen([PYTHON.with_name("pythonw.exe"), *PROGRAM, *arguments])


def install_in_view() -> None:
    try:
        check_python()
        install_project(".")
    except SystemExit as end:
        reason = end.code if isinstance(end.code, str) else "Installing failed."
        input(f"{reason}\nPress Enter to close this window.")


def main(arguments: list[str]) -> None:
    if os.name == "nt" and sys.stdout is None:  # Under pythonw, which opens a .pyw file.
        open_without_console(arguments)
        return
    check_python()
    testing = arguments[:1] == ["test"]
    if testing:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    install_system_packages(runpy.run_path(str(ROOT / "app/system_check.py"))["missing_packages"]())
    if not is_installed(requirement := ".[test]" if testing else "."):
        install_project(requirement)
    if testing:
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "pyright", "--pythonpath", PYTHON)
        call(PYTHON, "-m", "pytest", *arguments[1:])
    else:
        # Ctrl+C reaches the program too, which may need a while, or ask about unsaved work.
        signal.signal(signal.SIGINT, lambda *_: None)
        call(PYTHON, *PROGRAM, *arguments, folder=None)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)

"""Install Backprop Lab into .venv and start it.

python3 run.py            open the window
python3 run.py test       run ruff, pyright and pytest
python3 run.py ARGUMENTS  run `backproplab ARGUMENTS`
"""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FIRST_TRAINING = "from backproplab.engine import example, train; train(example('xor'))"


def call(*command: str | Path, folder: Path | None = ROOT) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


def install_system_packages(packages: list[str]) -> None:
    if not packages or not shutil.which("apt-get"):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    question = f"Backprop Lab needs {', '.join(packages)}. Install with sudo apt-get? [y/N] "
    if sudo and not (sys.stdin.isatty() and input(question).lower().startswith("y")):
        return  # The commands that need no window still work, and the window says what it lacks.
    call(*sudo, "apt-get", "update")
    call(*sudo, "apt-get", "install", "--yes", *packages)


def install_project(requirement: str) -> None:
    stamp = VENV / f"installed{requirement}.txt"
    wanted = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This happens once.", file=sys.stderr)
    if shutil.which("apt-get") and subprocess.call([sys.executable, "-c", "import ensurepip"]):
        install_system_packages([f"python3.{sys.version_info.minor}-venv"])
    call(sys.executable, "-m", "venv", VENV)
    call(
        PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", requirement
    )
    call(PYTHON, "-m", "compileall", "-q", "app", "engine")
    call(PYTHON, "-c", FIRST_TRAINING)  # Compiles the kernels that the first window needs.
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be asked to run this file
        sys.exit("Backprop Lab needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    if testing:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    install_system_packages(runpy.run_path(str(ROOT / "app/system_check.py"))["missing_packages"]())
    install_project(".[test]" if testing else ".")
    if testing:
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "pyright", "--pythonpath", PYTHON)
        call(PYTHON, "-m", "pytest", *arguments[1:])
    else:
        call(PYTHON, "-m", "backproplab.app", *arguments, folder=None)


if __name__ == "__main__":
    main(sys.argv[1:])

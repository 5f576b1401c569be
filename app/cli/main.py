"""The entry point: picks a subcommand, and turns the user's faults into one line and status 2."""

import errno
import importlib
import io
import os
import stat
import sys
from collections.abc import Sequence

from ...engine.errors import InputError
from ...engine.language import LANGUAGE, LANGUAGES, tr
from .parser import Parser

# Each is a module beside this one, with `add_arguments(parser)` and `run(arguments) -> int`.
# Only the chosen one is imported, so that none pays for the libraries of another.
COMMANDS = {
    "examples": tr("list the built-in examples"),
    "lessons": tr("list the built-in lessons, or check a lesson file"),
    "inspect": tr("show how a data file is read"),
    "train": tr("train on a data file, a project or an example"),
    "try": tr("train with many settings, and print how they compare as CSV"),
    "predict": tr("print a project's outputs for the rows of a data file"),
    "forecast": tr("print the steps that follow a project's series, with their band"),
    "find": tr("print inputs that reach, maximise or minimise a standard"),
    "explain": tr("print one sample's arithmetic, as Markdown"),
    "report": tr("write a report on a project's model, as one HTML file"),
    "export": tr("write a project's model as Python, C, ONNX or Excel, or its weights as CSV"),
}
_MODULES = {"try": "try_many"}  # Python keeps the word for itself.


def main(words: Sequence[str] | None = None) -> int:
    if sys.stdout is None or sys.stderr is None:
        from .no_console import run_without_console

        return run_without_console(lambda: main(words))
    words = list(sys.argv[1:] if words is None else words)
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        summary = COMMANDS[name][0].upper() + COMMANDS[name][1:]
        parser = Parser(f"backproplab {name}", tr("{sentence}.", sentence=summary))
    else:
        name = "window"
        commands = (f"  {command:10}{summary}" for command, summary in COMMANDS.items())
        parser = Parser(
            "backproplab",
            tr("Watch a neural network learn. With no command, opens the window."),
            epilog="\n".join([tr("commands:"), *commands]),
        )
    _choose_encodings()
    try:
        command = importlib.import_module(f".{_MODULES.get(name, name)}", __package__)
        command.add_arguments(parser)
        status = command.run(
            parser.parse_intermixed_args(words) if name == "forecast" else parser.parse_args(words)
        )
        sys.stdout.flush()
        return status
    except InputError as error:
        print(f"backproplab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        is_closed = _is_closed_pipe(error)
        if not is_closed and error.errno != errno.ENOSPC:
            raise
        # Python would meet the same fault again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed:  # The reader, such as `head`, has seen enough.
            return 0
        problem = tr("Cannot write the output: {reason}.", reason=error.strerror)
        print(f"backproplab: {problem}", file=sys.stderr)
        return 2


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:  # As it calls many other faults.
        return error.filename is None and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return error.errno == errno.EPIPE


def _choose_encodings() -> None:
    """UTF-8 alone holds every name, δ and R², but a terminal set to GBK or Big5 would garble it."""
    if isinstance(out := sys.stdout, io.TextIOWrapper):
        if LANGUAGE != "en" and out.isatty() and _holds_language(out.encoding):
            out.reconfigure(errors="backslashreplace")
        else:
            out.reconfigure(encoding="utf-8")
    if isinstance(sys.stderr, io.TextIOWrapper) and not _holds_language(sys.stderr.encoding):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def _holds_language(encoding: str) -> bool:
    name = LANGUAGES[LANGUAGE]
    return name.encode(encoding, "replace").decode(encoding) == name

"""The entry point: picks a subcommand, and turns the user's faults into one line and status 2."""

import argparse
import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from ...engine.errors import InputError

# Each is a module beside this one, with `add_arguments(parser)` and `run(arguments) -> int`.
# Only the chosen one is imported, so that none pays for the libraries of another.
COMMANDS = {
    "examples": "list the built-in examples",
    "lessons": "list the built-in lessons, or check a lesson file",
    "inspect": "show how a data file is read",
    "train": "train on a data file, a project or an example",
    "try": "train with many settings, and print how they compare as CSV",
    "predict": "print a project's outputs for the rows of a data file",
    "forecast": "print the steps that follow a project's series, with their band",
    "find": "print inputs that reach, maximise or minimise a standard",
    "explain": "print one sample's arithmetic, as Markdown",
    "report": "write a report on a project's model, as one HTML file",
    "export": "write a project's model as Python, C, ONNX or Excel, or its weights as CSV",
}
_MODULES = {"try": "try_many"}  # Python keeps the word for itself.


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = _Parser(f"backproplab {name}", description=f"{COMMANDS[name].capitalize()}.")
    else:
        name = "window"
        parser = _Parser(
            "backproplab",
            description="Watch a neural network learn. With no command, opens the window.",
            epilog="commands:\n" + "\n".join(f"  {c:10}{text}" for c, text in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # No other holds every name, or δ and R².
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
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        # Python would meet the same fault again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:  # The reader, such as `head`, has seen enough.
            return 0
        print(f"backproplab: Cannot write the output: {error.strerror}.", file=sys.stderr)
        return 2

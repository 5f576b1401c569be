"""`backproplab` with no command: the window."""

import builtins
import gc
import importlib
import os
from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ...engine import InputError
from ...engine.language import tr
from ..interrupts import end_now, on_interrupt
from ..system_check import obstacle


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # Too slow to load for every start.

        print(f"backproplab {version('backproplab')}")
        parser.exit()


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, help=tr("a data file or a project to open"))
    source.add_argument("--example", metavar="NAME", help=tr("a built-in example"))
    source.add_argument(
        "--lesson", metavar="NAME|FILE", help=tr("a built-in lesson, or a lesson file")
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, default=SUPPRESS, help=tr("print the version")
    )


def run(arguments: Namespace) -> int:
    from ...engine.examples import FIRST_EXAMPLE, find_example  # --help needs no numpy.

    example = find_example(FIRST_EXAMPLE if arguments.example is None else arguments.example)
    if arguments.file and not os.path.isfile(arguments.file):
        raise InputError(
            tr(
                "{path} is neither a file nor a command (see 'backproplab --help')",
                path=arguments.file,
            )
        )
    lesson = None
    if arguments.lesson is not None:
        from ...engine.lessons import open_lesson  # Too slow to load for every start.

        lesson = open_lesson(arguments.lesson)
    if reason := obstacle():
        raise InputError(reason)
    _load_qt()  # Only now is that safe.
    from ..launch import open_window

    return open_window(example, arguments.file, lesson)


def _load_qt() -> None:
    on_interrupt(lambda _: end_now())  # Nothing can be lost yet, and Qt would swallow an exception.
    gc.disable()  # As it stays, for the window collects by itself.
    usual = builtins.__import__
    importlib.import_module("PySide6.QtCore")
    # PySide puts in its own, which reads every later module's source, for options that none uses.
    builtins.__import__ = usual

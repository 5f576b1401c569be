"""What commands say on standard error, beside their result."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from ...engine.language import tr
from ...engine.progress import Progress


def about(subject: object, problem: object) -> str:
    """A problem, after the file or the flag that has it."""
    return tr("{subject}: {problem}", subject=subject, problem=problem)


def remark(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


@contextmanager
def remark_if_slow(line: str) -> Iterator[None]:
    """For work that cannot say how far it is. Shown only on a terminal."""
    timer = threading.Timer(2, remark, [line] * sys.stderr.isatty())
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Shown only on a terminal, and only for work that takes a while."""
    bar_format = title + " {percentage:3.0f}% {bar}"
    with tqdm(total=1, bar_format=bar_format, delay=0.5, leave=False, disable=None) as bar:
        yield lambda done: bar.update(done - bar.n)

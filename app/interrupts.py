"""Ctrl+C ends the process quietly, whatever it is doing. Loaded first, so it imports little."""

import _thread
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

INTERRUPTED = 130
_SECONDS_TO_PUT_OFF = 0.02


def on_interrupt(answer: Callable[[FrameType | None], object]) -> None:
    """Unless the shell has said to ignore it, as it does for a job in the background."""
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda _, frame: answer(frame))


def end_now(status: int = INTERRUPTED) -> NoReturn:
    """Without waiting for other threads, or unloading a library under one that compiles."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError, RuntimeError):
            stream.flush()
    os._exit(status)


def run_interruptibly(work: Callable[[], int]) -> int:
    """The work meets a KeyboardInterrupt, so that it can tidy up or keep what is done."""
    was_pressed = is_put_off = False

    def interrupt(frame: FrameType | None) -> None:
        nonlocal was_pressed, is_put_off
        was_pressed, is_put_off = True, _is_importing(frame)
        if not is_put_off:
            raise KeyboardInterrupt
        _interrupt_soon()

    def swallowed(fault: Any) -> None:
        """Nothing can be raised out of a destructor, or one of LLVM's callbacks."""
        nonlocal is_put_off
        if isinstance(fault.exc_value, KeyboardInterrupt):
            is_put_off = True
            _interrupt_soon()
        elif not was_pressed:  # Afterwards, objects that were half made complain as they go.
            sys.__unraisablehook__(fault)

    try:
        sys.unraisablehook = swallowed
        on_interrupt(interrupt)
        status = work()
        on_interrupt(lambda _: end_now())
    except BaseException:
        if was_pressed:  # A library may have made another exception of it.
            end_now()
        raise
    if is_put_off or status == INTERRUPTED:
        end_now()
    return status


def _interrupt_soon() -> None:
    _thread.start_new_thread(
        lambda: time.sleep(_SECONDS_TO_PUT_OFF) or _thread.interrupt_main(), ()
    )


def _is_importing(frame: FrameType | None) -> bool:
    """A library that is interrupted while it loads may abort, or take it for a missing module."""
    while frame and not frame.f_globals.get("__name__", "").startswith("backproplab."):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False

"""The thread that trains. Commands go in through a queue, and reports come out as a signal."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from .pace import FRAME
from .report import Report
from .run_worker import RunWorker

Call = Callable[[RunWorker], Any]
_UNNOTICED_SECONDS = 0.3


@dataclass(frozen=True)
class _Command:
    ticket: int
    call: Call
    topic: object  # Of neighbours in the queue with the same topic, only the last is obeyed.
    result: Future[Any] = field(default_factory=Future)


class TrainingThread(QThread):
    """At most one report is in flight: the next waits for `acknowledge`."""

    reported = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(16 << 20)  # macOS would give 512 KB, too little for LLVM and BLAS.
        self.last_ticket = 0
        self.is_loading = False  # It waits for kernels, and obeys nothing meanwhile.
        self._commands: queue.SimpleQueue[_Command] = queue.SimpleQueue()
        self._wake = threading.Event()
        self._may_report = True
        self.is_stopping = False
        self._ticket = 0
        self._frame_due = 0.0

    def post(self, call: Call, topic: object = None) -> Future[Any]:
        self.last_ticket += 1
        command = _Command(self.last_ticket, call, topic)
        if self.is_stopping:
            command.result.cancel()
        self._commands.put(command)
        self._wake.set()
        return command.result

    def acknowledge(self) -> None:
        self._may_report = True
        self._wake.set()

    def stop(self) -> None:
        self.is_stopping = True
        self._wake.set()
        self.wait()
        while not self._commands.empty():
            self._commands.get().result.cancel()

    def run(self) -> None:
        worker = RunWorker()
        if not self._commands.empty():  # The first network can be drawn while the kernels load.
            self._obey(worker, self._commands.get(), quiet_seconds=0)
        while not self.is_stopping:
            try:
                self._turn(worker)
            except Exception as error:
                # The thread lives on, so that the user can still save.
                self._emit(worker.give_up(self._ticket, error))
                self._wake.wait(0.1)

    def _turn(self, worker: RunWorker) -> None:
        self._wake.clear()
        commands = [self._commands.get() for _ in range(self._commands.qsize())]
        for command, following in zip(commands, [*commands[1:], None], strict=False):
            if not (command.topic and following and following.topic == command.topic):
                self._obey(worker, command)

        now = time.perf_counter()
        is_throttled = worker.is_running and not worker.pace.shows_every_cycle
        until_frame = self._frame_due - now if is_throttled else 0.0
        if worker.can_report and self._may_report and until_frame < FRAME / 8:
            self._frame_due = FRAME + (
                max(self._frame_due, now - FRAME / 2) if is_throttled else now
            )
            self._emit(worker.report(self._ticket, is_ready=True))
            return
        wait = worker.seconds_to_wait(self._may_report)
        if wait == 0 and not self.is_stopping:
            worker.work(min(FRAME, until_frame) if until_frame >= FRAME / 8 else FRAME / 4)
        elif not self.is_stopping:
            self._wake.wait(wait)

    def _obey(
        self, worker: RunWorker, command: _Command, quiet_seconds: float = _UNNOTICED_SECONDS
    ) -> None:
        self._ticket = command.ticket
        if self.is_stopping:
            command.result.cancel()
            return
        try:
            command.result.set_result(command.call(worker))
        except Exception as error:
            command.result.set_exception(error)
            self._emit(worker.give_up(self._ticket, error))
        if not worker.has_kernels:
            self._load_kernels(worker, quiet_seconds)

    def _load_kernels(self, worker: RunWorker, quiet_seconds: float) -> None:
        """Each optimiser and type of number has its own, which take seconds the first time."""
        # Compiling cannot be interrupted, so it must not be this thread that quitting waits for.
        loader = threading.Thread(target=worker.load_kernels, name="kernel loader", daemon=True)
        loader.start()
        loader.join(quiet_seconds)
        if loader.is_alive():
            self.is_loading = True
            self._emit(worker.report(self._ticket, is_ready=False))
        while loader.is_alive() and not self.is_stopping:
            loader.join(0.02)
        worker.has_news, self.is_loading = True, False

    def _emit(self, report: Report) -> None:
        self._may_report = False
        self.reported.emit(report)

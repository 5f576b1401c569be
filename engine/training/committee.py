"""A committee's trainers, which a run drives as one. They keep in step, cycle by cycle."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Integers
from ..encoding import Samples
from ..encoding.folds import fold_numbers
from ..kernels import Trainer, TrainerState, records
from ..kernels.threads import share_out, thread_count
from ..network import Network
from ..settings import Settings
from .blending import OutOfFold
from .history import History
from .members import KINDS, Seat, seats
from .snapshot import MEASURED
from .state import RunState

_ALL_ROWS = 2**60
_MOST_OVERRUN = 5  # To stop within a cycle takes a copy of every member, which costs more.
_PROGRESS = np.dtype(records.TRAINER["progress"])
# Every end and every change makes a new committee, while the old one still holds its copies.
_copies: WeakKeyDictionary[Samples, tuple[object, list[Samples]]] = WeakKeyDictionary()


def _by_fold(samples: Samples, folds: Integers, settings: Settings) -> list[Samples]:
    numbers = settings.in_force("numbers")
    basis = settings.folds, numbers, folds.astype(np.int8).tobytes()
    if samples not in _copies or _copies[samples][0] != basis:
        copies = [samples.holding_out(folds == n, numbers) for n in range(settings.folds)]
        _copies[samples] = basis, copies
    return _copies[samples][1]


class Committee:
    """`progress` is the median member's. All that is read from it is of the last whole cycle."""

    def __init__(self, stage: RunState, samples: Samples, start: TrainerState) -> None:
        self.shape, self._samples, self._seats = start.shape, samples, seats(stage.settings)
        self._threads = thread_count(stage.settings.threads)
        self._folds = fold_numbers(stage.table, samples.training, stage.split.folds)
        by_fold = _by_fold(samples, self._folds, stage.settings)
        self._last_asked: tuple[int, Samples] | None = None
        self._setups = [(stage.of_member(seat), by_fold[seat.fold]) for seat in self._seats]
        self.is_measured = self.is_mid_cycle = False
        self.progress = np.zeros(1, _PROGRESS)[0]
        self._start(start)

    @property
    def is_compiled(self) -> bool:
        return all(member.is_compiled for member in self._members)

    def compile(self) -> None:
        for member in self._members:
            member.compile()

    def networks(self) -> list[Network]:
        if not self._networks:
            self._networks = [member.network() for member in self._members]
        return self._networks

    def member(self, number: int) -> tuple[Seat, Samples, TrainerState]:
        seat, samples = self._seats[number], self._setups[number][1]
        if samples.inputs.dtype != np.float64:
            if not (self._last_asked and self._last_asked[0] == seat.fold):
                self._last_asked = seat.fold, self._samples.holding_out(self._folds == seat.fold)
            samples = self._last_asked[1]
        return seat, samples, self.saved().members[number]

    def out_of_fold(self) -> OutOfFold:
        return OutOfFold.of(self.networks(), self._seats, self._samples, self._folds)

    def shares(self) -> tuple[float, ...]:
        """One for each member. Those of one kind count alike."""
        folds = len(self._seats) // len(KINDS)
        return tuple(np.repeat(self.out_of_fold().shares() / folds, folds).tolist())

    def saved(self) -> TrainerState:
        if not self._is_saved:
            self._saved = TrainerState.of_members(member.saved() for member in self._members)
            self._is_saved = True
        return self._saved

    def work(self, until: int, rows: int, history: History | None = None) -> int:
        """As a trainer does. Several cycles are done whole; only one can be left unfinished."""
        is_short = self._rows_a_cycle <= _MOST_OVERRUN * rows
        cycles = max(rows // self._rows_a_cycle, is_short)
        if not self.is_measured:
            end = self.cycle
        elif self.is_mid_cycle:
            end = self.cycle + 1
        else:
            end = min(until, self.cycle + max(cycles, 1))
        if not cycles:
            self._keep_whole_cycle()
        budget = _ALL_ROWS if cycles else max(rows // len(self._members), 1)
        passed = self._advance(end, budget, history)
        self.progress["budget"] = 0
        if failed := [m for m in self._members if m.progress["halt"] == records.NOT_FINITE]:
            self._go_back(failed)
        elif all(m.cycle == end and m.is_measured for m in self._members):
            self._sum_up()
            self.progress["budget"] = end >= until
        else:
            self.is_mid_cycle = self.is_measured
        return passed

    def _start(self, start: TrainerState) -> None:
        pairs = zip(self._setups, start.members, strict=True)
        self._members = [stage.trainer(samples, own) for (stage, samples), own in pairs]
        plans = [member.plan for member in self._members]
        self._rows_a_cycle = sum(plan.training_count + plan.validation_count for plan in plans)
        self.runs_error = any(plan.runs_error for plan in plans)
        self.cycle: int = start.counters["cycle"]
        self._saved, self._is_saved, self._networks = start, False, list[Network]()

    def _keep_whole_cycle(self) -> None:
        """Some members may finish the next one before the others."""
        self.saved()
        self.networks()

    def _advance(self, end: int, budget: int, history: History | None) -> int:
        pages = history.members if history else [None] * len(self._members)
        pairs = zip(self._members, pages, strict=True)
        tasks: list[Callable[[], int]] = [partial(m.work, end, budget, page) for m, page in pairs]
        return share_out(tasks, self._threads)

    def _sum_up(self) -> None:
        each = np.array([member.progress for member in self._members], _PROGRESS)
        for name in MEASURED:
            self.progress[name] = np.sort(each[name])[len(each) // 2]
        self.cycle, self._is_saved, self._networks = self._members[0].cycle, False, []
        self.is_measured, self.is_mid_cycle = True, False

    def _go_back(self, failed: list[Trainer]) -> None:
        """To the last cycle at which all the weights were good, wherever the others had got to."""
        good, was_learning = min(m.cycle for m in failed), all(m.is_mid_cycle for m in failed)
        self._start(self._saved)
        if was_learning:
            self._advance(good, _ALL_ROWS, None)
            self._sum_up()
        self.is_mid_cycle, self.progress["halt"] = was_learning, records.NOT_FINITE

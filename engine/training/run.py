"""A run: attempts at one table, with changes on the way, until it ends and says why."""

import bisect
import math
import operator
import time
import warnings
from collections.abc import Callable
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..encoding import Samples
from ..errors import InputError
from ..kernels import Trainer, TrainerState, check_trainable, records
from ..language import tr
from ..model import Model
from ..network import Network
from ..network.start import start_network
from ..settings import Settings
from ..table import Table
from .changing import BetweenCycles, changed
from .committee import Committee
from .events import CycleFinished, Event, HiddenSizeChanged, NoImprovement
from .fallbacks import kept_at_the_end
from .history import History
from .journal import EDIT_BYTES, Change, Checkpoint, FreshLimits, Journal
from .marks import Mark
from .quantities import lone_amount
from .snapshot import MEASURED, OF_VALIDATION, Snapshot
from .state import BestAttempt, RunState
from .stops import Reason, Stop
from .two_valued import check_two_valued

_FOR_EVER = 2**62


class Run:
    """Speed, pauses and the size of each `advance` never change a bit of the result."""

    def __init__(self, journal: Journal, history: History, samples: Samples | None = None) -> None:
        """Goes on from the journal's last checkpoint. `Run.begin` makes a new run."""
        checkpoint = journal.checkpoints[-1]
        self.journal, self.stage, self._history = journal, checkpoint.stage, history
        self.samples = samples or self.stage.samples()
        check_two_valued(self.stage, self.samples)
        self.seconds = 0.0  # Spent in training alone.
        self.listener: Callable[[Event], object] | None = None
        self.shown: int | None = None  # The member of a committee that is `model.network`.
        self._next_checkpoint = journal.seconds_apart
        self._start_trainer(checkpoint.trainer)

    @classmethod
    def begin(
        cls, table: Table, settings: Settings, start: Network | None = None, is_given: bool = True
    ) -> "Run":
        """`start` gives the first weights, if it has the sizes that the settings ask for."""
        stage = RunState.first(table, settings, start, is_given)
        return cls(Journal([Checkpoint(stage, stage.first_trainer())]), History.for_run(settings))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle stands at the last whole cycle, and has no listener."""
        history = History.from_curves(self._history.curves(self.cycle), self.cycle)
        return (
            type(self),
            (self.journal.ending_at(self.checkpoint()), history),
            {"seconds": self.seconds},
        )

    @property
    def cycle(self) -> int:
        return self.trainer.cycle

    @property
    def stop(self) -> Stop | None:
        return self.stage.stop

    @property
    def model(self) -> Model:
        return self.stage.model(self.trainer.networks(), self.cycle, self.shown)

    @property
    def is_measured(self) -> bool:
        return self.trainer.is_measured or (self.stop is not None and self._is_hopeless)

    def snapshot(self) -> Snapshot:
        state, is_measured = self.trainer.progress, self.trainer.is_measured
        errors = {name: float(state[name]) if is_measured else math.nan for name in MEASURED}
        if not (len(self.samples.validation) or self.stage.settings.is_committee):
            errors |= dict.fromkeys(OF_VALIDATION, math.nan)
        if not lone_amount(self.stage.encoder):
            errors["own_error"] = errors["validation_own_error"] = math.nan
        return Snapshot(
            self.stage,
            self.model,
            self.samples.validation,
            self.cycle,
            stall_count=int(state["stall_count"]),
            curves=self._history.curves(self.cycle),
            member=self.stage.member_on_show(self.shown),
            **errors,
        )

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.stage, self.trainer.saved(), len(self.journal.changes))

    def train(self, cycles: int | None = None) -> Stop | None:
        """Train until the run ends, or for some cycles. A run that had ended goes on."""
        self.resume()
        self.reach(_FOR_EVER if cycles is None else self.cycle + operator.index(cycles))
        return self.stop

    def resume(self) -> None:
        if self.stop:
            self.change(FreshLimits())

    def reach(self, cycle: int) -> None:
        while not self.has_reached(cycle):
            self.advance(until=cycle)

    def has_reached(self, cycle: int) -> bool:
        return self.is_measured and (self.cycle >= cycle or self.stop is not None)

    def advance(self, seconds: float = 0.02, until: int = _FOR_EVER) -> None:
        """Work for about this long, but not past a cycle. It may return in mid-cycle."""
        self.trainer.compile()
        began, before, stage = time.perf_counter(), self.cycle, self.stage
        limit = stage.limit_from + stage.settings.cycles
        until = before if self.stop else min(until, limit, before + 1 if self.listener else until)
        self._history.make_room(min(until, before + 1))
        rows = self.trainer.work(
            min(until, self._history.last_cycle_with_room),
            max(1, int(seconds * self._rows_per_second)),
            None if self.stop else self._history,
        )
        elapsed = time.perf_counter() - began
        self.seconds += elapsed
        if elapsed > seconds / 8:
            self._rows_per_second = max(rows, 1) / elapsed
        elif self.trainer.progress["budget"] <= 0:
            self._rows_per_second *= 4

        if self.listener and self.cycle > before:
            state = self.trainer.progress
            self.listener(CycleFinished(self.cycle, float(state["error"]), float(state["best"])))
            if state["stall_count"]:
                self.listener(NoImprovement(self.cycle, int(state["stall_count"])))
        self._heed(int(self.trainer.progress["halt"]), limit)
        if self.seconds >= self._next_checkpoint and self.cycle > before and self.is_measured:
            self.journal.add_checkpoint(self.checkpoint())
            self._next_checkpoint = self.seconds + self.journal.seconds_apart

    def interrupt(self) -> None:
        """End the run with the result so far."""
        self.reach(self.cycle)
        if not self.stop:
            self._end("interrupted")
            self.reach(self.cycle)

    def change(self, change: Change) -> None:
        """Apply new samples, new settings or an edit of the network, from the next cycle on."""
        self.reach(self.cycle)  # So that a replay meets the change in the same state.
        before, cycle = BetweenCycles(self.stage, self.trainer.saved(), self.samples), self.cycle
        error = float(self.trainer.progress["error"]) if self.trainer.is_measured else math.nan
        (stage, trainer, samples), matters = changed(before, change, error)
        check_trainable(trainer.shape, stage.settings)
        check_two_valued(stage, samples)
        # What is left of a fading rate might be too little to learn an edit.
        fades_anew = stage.settings.in_force("fade") and not isinstance(change, Settings)
        if matters and (stage.stop or fades_anew or isinstance(change, FreshLimits)):
            stage, trainer = replace(stage, stop=None, limit_from=cycle), trainer.without_stalls()
        self.stage, self.samples = stage, samples
        if matters:
            self._start_trainer(trainer)
        self.journal.add_change(cycle, change, before.stage.table)
        is_before_start = matters and cycle == 0 and not isinstance(change, FreshLimits)
        if is_before_start:  # What was replaced before the first cycle is no part of the run.
            self._history = History.for_run(stage.settings)
        # Give up the past rather than fill the memory.
        if is_before_start or self.journal.edit_bytes > EDIT_BYTES:
            self.journal = Journal([replace(self.checkpoint(), changes_done=0)])

    def at(self, cycle: int) -> "Run":
        """A new run that stands where this one stood, after any changes made at that cycle."""
        first = self.journal.checkpoints[0].cycle
        if not isinstance(cycle, Real) or cycle % 1 or not first <= cycle <= self.cycle:
            raise InputError(tr("This run has no record of cycle {cycle}.", cycle=cycle))
        if (known := self.nearest_known(int(cycle))) != cycle:
            warnings.warn(
                tr(
                    "Cycle {cycle} cannot be rebuilt from the saved project, so this is {known}.",
                    cycle=cycle,
                    known=known,
                ),
                stacklevel=2,
            )
        return self._replay(known)

    def member(self, number: int | None = None) -> "Run":
        """One network of a committee, by default that on show, as a new run. Else this run."""
        if not isinstance(self.trainer, Committee):
            return self
        if number is None:
            number = self.stage.member_on_show(self.shown)
        if not (isinstance(number, Integral) and 0 <= number < len(self._history.members)):
            raise InputError(
                tr("The members are numbered 0 to {last}.", last=len(self._history.members) - 1)
            )
        seat, samples, state = self.trainer.member(number)
        stage = replace(self.stage.of_member(seat), goal=0.0, start=state.network)
        history = History.from_curves(self._history.members[number].curves(self.cycle), self.cycle)
        return Run(Journal([Checkpoint(stage, state)]), history, samples)

    def nearest_known(self, cycle: int, at_least: int = 0) -> int:
        """The cycle itself if it can be rebuilt exactly, else a checkpoint's from `at_least` on."""
        if cycle >= self.journal.reopened_at:
            return cycle
        known = [point.cycle for point in self.journal.checkpoints if point.cycle >= at_least]
        if cycle in known or self._replays_truly(cycle):
            return cycle
        return min(known, key=lambda other: abs(other - cycle), default=self.cycle)

    def _replays_truly(self, cycle: int) -> bool:
        """A reopened run may have been edited between checkpoints, or come from another machine."""
        points, verdicts = self.journal.checkpoints, self.journal.verdicts
        after = bisect.bisect_right(points, cycle, key=lambda point: point.cycle)
        start, end = points[after - 1 : after + 1]
        if start.cycle not in verdicts:
            replay = self._replay(start.cycle)
            replay.reach(end.cycle)
            verdicts[start.cycle] = replay.trainer.saved().is_close_to(end.trainer)
        return verdicts[start.cycle]

    def _replay(self, cycle: int) -> "Run":
        journal, pending = self.journal.up_to(cycle)
        start = journal.checkpoints[-1]
        history = (
            History.from_curves(self._history.curves(self.cycle), start.cycle)
            if start.cycle
            else History.for_run(self.stage.settings)
        )
        past = Run(
            journal, history, self.samples if start.stage.table is self.stage.table else None
        )
        for stamp, change in pending:
            past.reach(stamp)
            past.change(change)
        past.reach(cycle)
        return past

    def _start_trainer(self, start: TrainerState) -> None:
        make = Committee if start.others else RunState.trainer
        self.trainer: Trainer | Committee = make(self.stage, self.samples, start)
        self._rows_per_second = 1e9 / (100 + len(start.arrays[0]))
        self._is_hopeless = False  # Even the weights kept give no finite error.

    def _heed(self, halt: int, limit: int) -> None:
        if halt == records.NOT_FINITE:
            is_hopeless = not self.trainer.is_mid_cycle
            self._start_trainer(self.trainer.saved())
            # A committee's other members may have gone further.
            self._history = History.from_curves(self._history.curves(self.cycle), self.cycle)
            self._is_hopeless = is_hopeless
            self._end("diverged")
        elif self.stop or not self.trainer.is_measured:
            return
        elif halt == records.PRECISE:
            self._end("precision")
        elif halt == records.OVERFITTING:
            self._end("validation")
        elif self.cycle >= limit:
            self._end("cycle-limit")
        elif halt == records.STALLED:
            self._grow()

    def _grow(self) -> None:
        settings, shape = self.stage.settings, self.trainer.shape
        if not (settings.grow and shape.hidden):
            return self._end("stalled")
        hidden = tuple(size * 6 // 5 + 1 for size in shape.hidden)
        try:
            shape = shape.with_sizes((shape.sizes[0], *hidden, shape.sizes[-1]))
            check_trainable(shape, settings)
        except InputError:
            return self._end("size-limit")
        if max(hidden) > settings.largest_hidden:
            return self._end("size-limit")
        self.stage = replace(
            self.stage, attempt=self.stage.attempt + 1, best_attempt=self._best_attempt()
        )
        self.stage = self.stage.marked(Mark(self.cycle, "attempt", {"hidden": hidden}))
        network = start_network(shape, settings.start_weights, settings.seed, self.stage.attempt)
        self._start_trainer(TrainerState.fresh(network, self.cycle))
        if self.listener:
            self.listener(HiddenSizeChanged(self.cycle, hidden))
        return None

    def _best_attempt(self) -> BestAttempt:
        state, earlier = self.trainer.progress, self.stage.best_attempt
        best = self.trainer.saved().best_network
        # Weights that were taken back may measure a little better than when they were found.
        is_same = earlier and np.array_equal(earlier.network.parameters, best.parameters)
        if earlier and (is_same or earlier.score <= state["kept_score"]):
            return earlier
        return BestAttempt(best, float(state["kept_score"]), int(state["kept_cycle"]))

    def _end(self, reason: Reason) -> None:
        settings, stop = self.stage.settings, Stop(reason, self.cycle, self.stage.goal)
        stop = stop._replace(has_faded=reason == "cycle-limit" and settings.in_force("fade"))
        last, best = self.model.network, self._best_attempt()
        weights, stop = kept_at_the_end(last, best, stop, self.stage, self.samples)
        if stop.kept_cycle is not None:  # The fresh trainer will not know their cycle.
            self.stage = replace(self.stage, best_attempt=best)
        if weights:
            self._start_trainer(TrainerState.fresh(weights, self.cycle))
        elif self.trainer.runs_error and reason not in ("precision", "diverged"):
            self._start_trainer(self.trainer.saved().without_errors())
        shares = self.trainer.shares() if isinstance(self.trainer, Committee) else ()
        self.stage = replace(self.stage, stop=stop, shares=shares)

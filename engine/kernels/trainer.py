"""One attempt: the memory that the training kernel works on, and the calls into it."""

import math
import weakref
from functools import partial
from typing import Any, Protocol

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import NumberCode, Samples
from ..encoding.codes import LARGEST_LOG
from ..errors import InputError
from ..language import tr
from ..network import Network, Shape
from ..network.network import FREE
from ..optimisers import OPTIMISERS
from ..settings import Settings
from . import records
from .jobs import LEARN, SHUFFLED
from .layout import address
from .plan import WorkPlan
from .threads import Crew, thread_count
from .trainer_state import COUNTERS, TrainerState
from .unrolled import BUNDLE, Unrolled, bundle_size
from .workspace import Workspace

# Levenberg–Marquardt's time grows with the cube of this, and its memory with the square.
MOST_MARQUARDT_WEIGHTS = 2_000

# Settings that the kernels take as they are.
_PASSED_ON = (
    *("rate", "momentum", "l1", "l2", "input_penalty", "ease_in", "relative_penalty"),
    *("seed", "stall_limit", "patience", "least_gain", "clip"),
)
# Samples in the kernels' numbers, which every trainer on them shares.
_converted: weakref.WeakKeyDictionary[Samples, dict[str, Any]] = weakref.WeakKeyDictionary()


class Buckets(Protocol):
    buckets: Floats
    shift: int  # From a cycle to its bucket.


def check_trainable(shape: Shape, settings: Settings) -> None:
    if shape.has_feedback:
        bundle_size(shape, settings.truncation)
    if settings.solves and shape.count > MOST_MARQUARDT_WEIGHTS:
        raise InputError(
            tr(
                "Levenberg–Marquardt takes up to {most:,} weights, and {shape} has {count:,}. "
                "Choose Adam, or smaller layers.",
                most=MOST_MARQUARDT_WEIGHTS,
                shape=shape,
                count=shape.count,
            )
        )


class Trainer:
    """It begins by measuring its weights. For any change, make another from `saved()`."""

    def __init__(
        self,
        start: TrainerState,
        samples: Samples,
        settings: Settings,
        goal: float,
        amount: NumberCode | None = None,
    ) -> None:
        """`amount` is the only standard's code, to measure the error in its own units too."""
        self.shape, self._holds = shape, _ = start.shape, start.holds
        check_trainable(shape, settings)
        if (samples.inputs.shape[1], samples.standards.shape[1]) != (
            shape.sizes[0],
            shape.sizes[-1],
        ):
            raise InputError(tr("A network of {shape} does not fit these samples.", shape=shape))
        self.plan = plan = WorkPlan.of(shape, settings, samples)
        self._layout = plan.layout
        self._optimiser = OPTIMISERS[settings.optimiser]
        self._record = np.zeros(1, records.TRAINER)
        self._state: Any = self._record[0]
        self.progress: Any = self._state["progress"]
        self._held: dict[str, np.ndarray] = {}  # Keeps alive what the record points into.
        self._unrecorded = np.zeros(records.HISTORY_COLUMNS)

        self._set_samples(samples)
        self._set_memory(start, settings)
        self._set_rules(settings, goal)
        if amount:
            self._set_units(amount)
        threads = min(thread_count(settings.threads), plan.parts)
        self._spaces, self._crew = [Workspace(self._layout) for _ in range(threads)], Crew()
        for space in self._spaces:
            space.set_loss(
                settings.in_force("loss"), settings.in_force("flat_spot"), samples.weights
            )
            space.set_dropout(settings.in_force("dropout"))
        if shape.has_feedback:
            self._set_sequences(samples, settings)
        for name in COUNTERS:
            self.progress[name] = start.counters[name]
        self.progress["phase"] = records.MEASURING

    @property
    def cycle(self) -> int:
        return int(self.progress["cycle"])

    @property
    def is_mid_cycle(self) -> bool:
        return bool(self.progress["phase"] != records.SETTLED and self.progress["updated"])

    @property
    def is_measured(self) -> bool:
        """Whether the errors in `progress` belong to `network()`."""
        return bool(self.progress["phase"] == records.SETTLED or self.progress["updated"])

    @property
    def is_compiled(self) -> bool:
        return all(map(self._layout.variant.is_loaded, self._modules))

    @property
    def runs_error(self) -> bool:
        return self.plan.runs_error

    @property
    def rate(self) -> float:
        """That of the cycle which was last begun."""
        return float(self._state["rules"]["rate"])

    @property
    def penalty_share(self) -> float:
        """How far the penalties had eased in by the cycle which was last begun."""
        return float(self._state["rules"]["penalty_share"])

    def fade_rate(self, first: int, cycles: int) -> None:
        """It falls evenly from the `first` cycle on, and would be 0 after so many."""
        rules = self._state["rules"]
        rules["full_rate"], rules["fade_cycles"] = rules["rate"], cycles
        rules["fade_end"] = first + cycles
        rules["patience"] = rules["patience"] or 2**62  # So that validation rows choose the best.

    def compile(self) -> None:
        """The first time, this takes seconds. `work` does it too."""
        if self._state["rules"]["optimiser"]:
            return
        cycle, optimiser, *feedback = map(self._layout.variant.load, self._modules)
        for module in feedback:
            self._state["rules"]["feedback"] = module.do_round.address
        self._train, self._assist = cycle.train.call, cycle.assist.call
        self._state["rules"]["optimiser"] = optimiser.step.address

    def network(self) -> Network:
        """The weights of the last whole cycle."""
        return self._unpacked((self._previous if self.is_mid_cycle else self._live)[0])

    def networks(self) -> list[Network]:
        return [self.network()]

    def in_progress(self) -> list[Network]:
        """The weights and the optimiser's two memories as they are now, even in mid-cycle."""
        return list(map(self._unpacked, self._live))

    def order(self) -> Integers:
        """The training rows, or sequences, as the cycle under way meets them, if it shuffles."""
        return self._held["order"].copy()

    def pieces(self) -> tuple[Integers, Integers]:
        """With feedback: each training piece's first step and length, as the cycle meets them."""
        firsts, lengths = self._unrolled.pieces()
        return firsts[: self.plan.training_count], lengths[: self.plan.training_count]

    def look_into(self, batch: range, piece: int) -> tuple[Network, Floats]:
        """With feedback: the next batch's Σ delta × source, and the memory before one piece of it.

        The trainer cannot go on afterwards.
        """
        job = LEARN + SHUFFLED * int(self._state["rules"]["shuffle"])
        do_round = self._layout.variant.load("feedback.learning").do_round.call
        learn = partial(do_round, address(self._record), job)
        carried = self._unrolled.carried.copy()
        learn(batch.start, piece)
        memory = self._unrolled.recalled_by(piece)
        self._unrolled.carried[:], self._held["gradients"][:] = carried, 0
        for first in batch[:: self.plan.part_rows]:  # In the cycle's own rounds, for its dropout.
            learn(first, min(first + self.plan.part_rows, batch.stop))
        return Network(self.shape, self._layout.unpack(self._held["gradients"])), memory

    def saved(self) -> TrainerState:
        """As of the last whole cycle."""
        rows = [*self._live, self._kept]
        counters = {name: self.progress[name].item() for name in COUNTERS}
        if self.is_mid_cycle:
            rows[: len(self._previous)] = self._previous
            counters["steps"] = self.progress["previous_steps"].item()
            counters["damping"] = self.progress["previous_damping"].item()
        arrays = np.array(list(map(self._layout.unpack, rows)))
        return TrainerState(self.shape, arrays, counters, self._holds)

    def work(self, until: int, rows: int, history: Buckets | None = None) -> int:
        """Train up to a cycle, or for about this many rows. Returns how many were passed."""
        self.compile()
        progress, memory, team = self.progress, self._state["memory"], self._state["team"]
        budget = -(-rows // self.plan.window)
        progress["until"], progress["budget"], progress["halt"] = until, budget, records.GOING
        memory["history"] = address(history.buckets if history else self._unrecorded)
        memory["history_shift"] = history.shift if history else 62
        record, (own, *others) = address(self._record), self._spaces
        shift = int(team["shift"])
        self._crew.work(
            partial(self._train, record, own.address),
            [partial(self._assist, record, space.address, shift) for space in others],
            partial(team.__setitem__, "shift", shift + 1),
        )
        return (budget - int(progress["budget"])) * self.plan.window

    @property
    def _modules(self) -> tuple[str, ...]:
        feedback = ("feedback.learning",) * self.shape.has_feedback
        return "cycle", f"optimisers.{self._optimiser.module}", *feedback

    def _unpacked(self, packed: np.ndarray) -> Network:
        return Network(self.shape, self._layout.unpack(packed), self._holds)

    def _set_samples(self, samples: Samples) -> None:
        layout, own = self._layout, self._state["samples"]
        converted, numbers = _converted.setdefault(samples, {}), layout.variant.numbers
        if numbers not in converted:
            converted[numbers] = (
                layout.samples(samples.inputs, False),
                layout.samples(samples.standards, True),
            )
        self._point(own, "inputs", converted[numbers][0])
        self._point(own, "standards", converted[numbers][1])
        self._point(own, "order", np.zeros(self.plan.training_count, np.int64))
        if samples.sizes is not None:
            self._point(own, "sizes", layout.samples(samples.sizes, False))
        own["training_count"] = self.plan.training_count
        own["validation_count"] = self.plan.validation_count
        own["training_rows"], own["validation_rows"] = (
            len(samples.training),
            len(samples.validation),
        )

    def _set_sequences(self, samples: Samples, settings: Settings) -> None:
        plan, (training, validation) = self.plan, samples.steps_by_side
        self._unrolled = unrolled = Unrolled(self._spaces[0], plan.window)
        if settings.in_force("dropout"):
            unrolled.allow_dropout()
        group = plan.batch_size if plan.batch_size < plan.training_count else BUNDLE
        unrolled.take(training.followed_by(validation), self._held["standards"], group=group)
        unrolled.own["training_sequences"] = len(training.lengths)
        self._state["unrolled"] = unrolled.address

    def _set_memory(self, start: TrainerState, settings: Settings) -> None:
        layout, own, team = self._layout, self._state["memory"], self._state["team"]
        is_plain = settings.optimiser == "descent" and not settings.in_force("momentum")
        live = 1 + (0 if is_plain else self._optimiser.memories)
        size = own["size"] = layout.size
        own["weight_count"], own["live_size"] = layout.biases_start(1), live * size
        own["input_weights"], own["input_width"] = layout.weights_end(1), layout.across(1)
        team["parts"], team["part_rows"] = self.plan.parts, self.plan.part_rows
        self._live = self._point(own, "parameters", layout.zeros(3 * size)).reshape(3, size)
        self._previous = self._point(own, "previous", layout.zeros(live * size)).reshape(live, size)
        self._kept = self._point(own, "kept", layout.zeros(size))
        self._point(own, "gradients", layout.zeros(self.plan.parts * size))
        self._point(own, "tallies", np.zeros(self.plan.parts, records.TALLY))
        for flat, packed in zip(start.arrays, (*self._live, self._kept), strict=True):
            layout.pack(flat, packed)
        if start.holds is not None:
            self._point(own, "movable", layout.pack(start.holds == FREE))
        if settings.solves:
            self._set_marquardt()

    def _set_marquardt(self) -> None:
        layout, own = self._layout, self._state["marquardt"]
        free = np.sort(layout.places[slice(None) if self._holds is None else self._holds == FREE])
        self._point(own, "free", free)
        own["free_count"], width = len(free), layout.variant.padded(len(free))
        self._point(own, "jacobian", layout.zeros(layout.variant.block * width))
        self._point(own, "curvature", layout.zeros(width * width))
        self._point(own, "factor", layout.zeros((width + 1) * width))
        self._point(own, "slope", layout.zeros(width))

    def _set_rules(self, settings: Settings, goal: float) -> None:
        rules, plan = self._state["rules"], self.plan
        for name in _PASSED_ON:
            rules[name] = settings.in_force(name)
        rules["goal"], rules["solves"], rules["batch_size"] = goal, settings.solves, plan.batch_size
        rules["shares_pass"], rules["runs_error"] = plan.shares_pass, plan.runs_error
        rules["shuffle"] = settings.in_force("shuffle") and plan.batch_size < len(
            self._held["order"]
        )
        rules["root_divisor"] = settings.in_force("divisor") == "sqrt-n"
        rules["whole_divisor"] = settings.in_force("divisor") == "n"
        rules["penalty_share"] = 1.0
        rules["measures_max"] = settings.measure == "max"
        has_more = rules["momentum"] or settings.has_penalty or self._holds is not None
        fits = plan.batch_size <= self._layout.variant.block and plan.parts == 1
        fits = fits and not self.shape.has_feedback
        rules["is_direct"] = (
            settings.optimiser == "descent" and fits and not (has_more or plan.shares_pass)
        )

    def _set_units(self, code: NumberCode) -> None:
        units = self._state["units"]
        units["factor"] = units["scale"] = code.scale
        if code.log_shift is not None:
            units["is_log"], units["factor"] = True, math.exp(min(code.offset, LARGEST_LOG))
            least = math.log(code.log_shift) if code.log_shift > 0 else -math.inf
            units["least"], units["most"] = least - code.offset, LARGEST_LOG - code.offset

    def _point(self, record: Any, field: str, array: np.ndarray) -> np.ndarray:
        self._held[field], record[field] = array, address(array)
        return array

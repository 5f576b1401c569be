"""Trial runs, which tell a local minimum from a plateau and from a network that is too small."""

from typing import NamedTuple

from ..kernels import Trainer, TrainerState, records
from ..network.start import start_network
from ..training.run import Run

# Rows × (weights + 100) × cycles in one trial: a few hundredths of a second.
_WORK = 5e7
_FEWEST_CYCLES = 500
_SEEDS = 6
_MUCH_LOWER = 0.25
_ALL_ROWS = _FOR_EVER = 2**62


class Prospect(NamedTuple):
    holds_until: int  # The cycle that was looked ahead to.
    will_gain: bool  # By going on as it is.
    better_seed: int | None = None  # If it will not: a seed whose weights do far better.


def prospect(run: Run) -> Prospect | None:
    """None if the run is too large to try."""
    shape, settings, loss = run.trainer.shape, run.stage.settings, run.snapshot().loss
    steps = run.samples.steps
    cost = len(run.samples.inputs if steps is None else steps.rows) * (shape.count + 100)
    cycles = int(_WORK / (cost * (shape.count if settings.solves else 1)))
    if cycles < _FEWEST_CYCLES:
        return None
    endless = settings.but(stall_limit=0, patience=0)
    ahead = Trainer(run.trainer.saved(), run.samples, endless, run.stage.goal)
    if _reaches(ahead, run.cycle + cycles, 2 * _MUCH_LOWER * loss):
        return Prospect(ahead.cycle, True)
    for seed in ((settings.seed + more) % 2**32 for more in range(1, _SEEDS + 1)):
        start = TrainerState.fresh(start_network(shape, settings.start_weights, seed, 1), 0)
        trial = Trainer(start, run.samples, settings.but(seed=seed), settings.precision)
        if _reaches(trial, min(cycles, settings.cycles), _MUCH_LOWER * loss):
            return Prospect(_FOR_EVER, False, seed)
    return Prospect(_FOR_EVER, False)


def _reaches(trainer: Trainer, last_cycle: int, loss: float) -> bool:
    """Stops soon after it has."""
    first = trainer.cycle
    for part in range(1, 21):
        trainer.work(first + (last_cycle - first) * part // 20, _ALL_ROWS)
        halt = trainer.progress["halt"]
        if halt == records.PRECISE or trainer.progress["loss"] < loss:
            return True
        if halt != records.GOING:
            break
    return False

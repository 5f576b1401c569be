"""One update of the next cycle: a copy of the trainer is stopped just before it and after."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..kernels import (
    Learning,
    Trainer,
    mean_losses,
    summed_downhill,
)
from ..network import Network
from ..settings import Settings
from ..training.run import Run
from .turn import Turn, clipped_share

_ALL_ROWS = 2**62


class Losses(NamedTuple):
    """Mean losses just before and just after an update."""

    before: float
    after: float


@dataclass(frozen=True, eq=False)
class Update:
    """The one update of the next cycle in which the sample takes part."""

    earlier: int  # Updates that come before it in the cycle.
    batch_size: int
    summed: Network  # Σ delta × source over the batch.
    after: Network
    memory_before: Network  # Momentum's last change.
    memories: tuple[Network, Network]  # The optimiser's, after the update.
    steps: int
    rate: float  # These two are the cycle's own, since a fade changes them.
    penalty_share: float
    mean_square: float  # The error that a relative penalty is multiplied by.
    batch_loss: Losses
    training_loss: Losses
    clipped: float = 1.0  # What clipping multiplies the gradient by.


def learning_of(settings: Settings) -> Learning:
    return Learning(settings.in_force("loss"), settings.in_force("flat_spot"))


def _copy_of_trainer(run: Run) -> Trainer:
    trainer = run.stage.trainer(run.samples, run.trainer.saved())
    trainer.work(run.cycle, _ALL_ROWS)
    return trainer


def dense_update(run: Run, place: int) -> tuple[Network, Update, Learning]:
    samples, settings, until = run.samples, run.stage.settings, run.cycle + 1
    count = len(samples.training)
    trainer = _copy_of_trainer(run)
    size, order = trainer.plan.batch_size, np.arange(count)
    if size < count and settings.in_force("shuffle"):
        scout = _copy_of_trainer(run)
        scout.work(until, 1)
        order = scout.order()
    earlier = (turn := int(np.argmax(order == place))) // size
    own = order[earlier * size :][:size] if size < count else None
    batch = slice(count) if own is None else own
    trainer.work(until, earlier * size)
    inputs, standards = samples.inputs[batch], samples.standards[batch]
    before = trainer.in_progress()[0]
    how = learning_of(settings)._replace(
        dropout=settings.in_force("dropout"),
        seed=settings.seed,
        cycle=run.cycle,
        row_weights=samples.weights_of(batch),
    )
    summed = summed_downhill(before, inputs, standards, how._replace(turn=earlier * size))

    update = _taken(run, trainer, _ALL_ROWS if own is None else len(own), earlier, own, summed)
    return before, update, how._replace(turn=turn)


def feedback_update(run: Run, place: int) -> tuple[Network, Update, int, Floats]:
    """Also how many steps the row's blame reaches, and the memory that those start from."""
    samples, until = run.samples, run.cycle + 1
    trainer, scout = _copy_of_trainer(run), _copy_of_trainer(run)
    plan, count = trainer.plan, len(samples.training)
    if not plan.shares_pass:
        scout.work(until, 1)
    turn = Turn.of(scout, samples, place)
    scout = _copy_of_trainer(run)
    for each in (trainer, scout):
        each.work(until, turn.pieces.start * plan.window)
    summed, recalled = scout.look_into(turn.pieces, turn.piece)
    before, batch = trainer.in_progress()[0], turn.batch if len(turn.batch) < count else None
    update = _taken(run, trainer, len(turn.pieces) * plan.window, turn.earlier, batch, summed)
    clipped = clipped_share(summed, before, len(turn.batch), run.stage.settings)
    return before, replace(update, clipped=clipped), turn.reach, recalled


def _taken(
    run: Run, trainer: Trainer, rows: int, earlier: int, batch: Integers | None, summed: Network
) -> Update:
    """Lets the trainer pass so many rows. `batch` is None if it has all the training rows."""
    before, memory, _ = trainer.in_progress()
    mean_square, count = float(trainer.progress["mean_square"]), len(run.samples.training)
    trainer.work(run.cycle + 1, rows)
    after, first, second = trainer.in_progress()
    training_loss = _losses(run, before, after, slice(count))
    return Update(
        earlier,
        count if batch is None else len(batch),
        summed,
        after,
        memory,
        (first, second),
        max(int(trainer.progress["steps"]), 1),  # A step that diverges is not counted.
        trainer.rate,
        trainer.penalty_share,
        mean_square,
        training_loss if batch is None else _losses(run, before, after, batch),
        training_loss,
    )


def _losses(run: Run, before: Network, after: Network, rows: slice | Integers) -> Losses:
    both = np.array([before.parameters, after.parameters])
    own = run.samples.given[rows], run.samples.standards[rows]
    return Losses(
        *mean_losses(
            before.shape,
            both,
            *own,
            learning_of(run.stage.settings).loss,
            run.samples.weights_of(rows),
        ).tolist()
    )

"""The numbers: a copy of the trainer is stopped just before and after the sample's update."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..model import Model
from ..network import Network
from ..network.trace import Trace, summed_downhill, trace
from ..settings import Settings
from ..training.run import Run
from ..training.trainer import Trainer

_ALL_ROWS = 2**62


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
    mean_square: float  # The error that a relative penalty is multiplied by.


@dataclass(frozen=True, eq=False)
class Worked:
    model: Model  # With the weights that the sample meets in its turn.
    settings: Settings
    cycle: int
    row: int
    trace: Trace
    standards: Floats | None  # Encoded. None if the row lacks one.
    update: Update | None  # None if the row is not trained on.


class _Probe(Trainer):
    """A copy of a run's trainer that can be looked into in mid-cycle."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.trainer.saved(), run.samples, run.stage.settings, run.stage.goal)
        self.work(run.cycle, _ALL_ROWS, None)

    def in_progress(self) -> list[Network]:
        """The weights and the optimiser's two memories."""
        return [Network(self.shape, each.copy()) for each in self._live]

    def order(self) -> Integers:
        """The training rows as the cycle under way meets them."""
        return self._held["order"].astype(int)


def work_out(run: Run, row: int) -> Worked:
    """`row` counts from 0."""
    stage, samples, rows = run.stage, run.samples, np.array([row])
    if not 0 <= row < len(stage.table):
        raise InputError(f"There is no row {row + 1}: the table has {len(stage.table):,}.")
    network, update = run.trainer.network(), None
    if len(places := np.flatnonzero(samples.training == row)):
        network, update = _update(run, int(places[0]))
    standards = stage.encoder.encode_standards(stage.table, rows)[0]
    traced = trace(
        network,
        stage.encoder.encode_inputs(stage.table, rows)[0],
        standards,
        *_loss(stage.settings),
    )
    has_standards = update is not None or row in samples.validation
    model = stage.model(network, run.cycle)
    return Worked(
        model, stage.settings, run.cycle, row, traced, standards if has_standards else None, update
    )


def mean_gradient(run: Run) -> Network:
    """The slope of the loss along each weight, averaged over the training rows."""
    count, samples = len(run.samples.training), run.samples
    loss = run.stage.settings.in_force("loss")
    summed = summed_downhill(
        run.trainer.network(), samples.inputs[:count], samples.standards[:count], loss, 0
    )
    return Network(summed.shape, np.nan_to_num(summed.parameters / -count))


def _loss(settings: Settings) -> tuple[str, float]:
    return settings.in_force("loss"), settings.in_force("flat_spot")


def _update(run: Run, place: int) -> tuple[Network, Update]:
    samples, settings, until = run.samples, run.stage.settings, run.cycle + 1
    count = len(samples.training)
    trainer = _Probe(run)
    size, order = min(int(trainer.state["batch_size"]), count), np.arange(count)
    if size < count and settings.in_force("shuffle"):
        scout = _Probe(run)
        scout.work(until, 1, None)
        order = scout.order()
    earlier = int(np.argmax(order == place)) // size
    batch = order[earlier * size :][:size] if size < count else slice(count)
    trainer.work(until, earlier * size, None)
    before, memory, _ = trainer.in_progress()
    mean_square = float(trainer.state["mean_square"])
    inputs, standards = samples.inputs[batch], samples.standards[batch]
    trainer.work(until, len(inputs) if size < count else _ALL_ROWS, None)
    after, first, second = trainer.in_progress()
    summed = summed_downhill(before, inputs, standards, *_loss(settings))
    return before, Update(
        earlier,
        len(inputs),
        summed,
        after,
        memory,
        (first, second),
        int(trainer.state["steps"]),
        mean_square,
    )

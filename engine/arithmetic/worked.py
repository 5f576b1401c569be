"""The numbers: a copy of the trainer is stopped just before and after the sample's update."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..kernels import Learning, Trace, Trainer, layer_values, mean_losses, summed_downhill, trace
from ..model import Model
from ..network import Network
from ..settings import Settings
from ..training.quantities import lone_amount
from ..training.run import Run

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
    mean_square: float  # The error that a relative penalty is multiplied by.
    batch_loss: Losses
    training_loss: Losses


@dataclass(frozen=True, eq=False)
class Result:
    """What one sample gets from some weights, with no neuron dropped."""

    values: list[Floats]  # Each layer's, the inputs first.
    loss: float


@dataclass(frozen=True, eq=False)
class Worked:
    model: Model  # With the weights that the sample meets in its turn.
    settings: Settings
    cycle: int
    row: int
    trace: Trace
    standards: Floats | None  # Encoded. None if the row lacks one.
    update: Update | None  # None if the row is not trained on.
    loss: float  # Of the outputs in `trace`.
    before: Result
    after: Result  # The same as `before` if there is no update.
    amount: float | None  # The cell of the only standard, if that is a number.


def work_out(run: Run, row: int) -> Worked:
    """`row` counts from 0."""
    stage, samples, rows = run.stage, run.samples, np.array([row])
    if not 0 <= row < len(stage.table):
        raise InputError(f"There is no row {row + 1}: the table has {len(stage.table):,}.")
    network, update, how = run.trainer.network(), None, _learning(stage.settings)
    if len(places := np.flatnonzero(samples.training == row)):
        network, update, how = _update(run, int(places[0]))
    standards = stage.encoder.encode_standards(stage.table, rows)[0]
    inputs = stage.model(network, run.cycle).inputs_for(stage.table, rows)[0]
    traced = trace(network, inputs, standards, how)
    has_standards = update is not None or row in samples.validation
    model = stage.model(network, run.cycle)
    before, after = (
        _result(each, inputs, standards, how.loss)
        for each in (network, update.after if update else network)
    )
    code = lone_amount(stage.encoder)
    return Worked(
        model,
        stage.settings,
        run.cycle,
        row,
        traced,
        standards if has_standards else None,
        update,
        _loss_behind_gates(network, traced, standards, how.loss) if traced.gates else before.loss,
        before,
        after,
        code and float(stage.table.column(code.column_id).numbers[row]),
    )


def mean_gradient(run: Run) -> Network:
    """The slope of the loss along each weight, averaged over the training rows."""
    count, samples = len(run.samples.training), run.samples
    if run.stage.settings.is_perceptron:  # A step is level on both sides.
        return Network(run.trainer.shape, np.zeros(run.trainer.shape.count))
    loss = run.stage.settings.in_force("loss")
    summed = summed_downhill(
        run.trainer.network(), samples.inputs[:count], samples.standards[:count], Learning(loss)
    )
    return Network(summed.shape, np.nan_to_num(summed.parameters / -count))


def _result(network: Network, inputs: Floats, standards: Floats, loss: str) -> Result:
    (value,) = mean_losses(
        network.shape, network.parameters[None], inputs[None], standards[None], loss
    )
    return Result([values[0] for values in layer_values(network, inputs[None])], float(value))


def _loss_behind_gates(network: Network, traced: Trace, standards: Floats, loss: str) -> float:
    """The output layer, as a network of its own, is given what dropout let through."""
    shape = replace(network.shape, layers=network.shape.layers[-1:])
    last = Network(shape, network.parameters[-shape.count :])
    return _result(last, traced.passed(len(network.shape.hidden)), standards, loss).loss


def _learning(settings: Settings) -> Learning:
    return Learning(settings.in_force("loss"), settings.in_force("flat_spot"))


def _copy_of_trainer(run: Run) -> Trainer:
    trainer = run.trainer_from(run.trainer.saved())
    trainer.work(run.cycle, _ALL_ROWS)
    return trainer


def _update(run: Run, place: int) -> tuple[Network, Update, Learning]:
    samples, settings, until = run.samples, run.stage.settings, run.cycle + 1
    count = len(samples.training)
    trainer = _copy_of_trainer(run)
    size, order = trainer.plan.batch_size, np.arange(count)
    if size < count and settings.in_force("shuffle"):
        scout = _copy_of_trainer(run)
        scout.work(until, 1)
        order = scout.order()
    earlier = (turn := int(np.argmax(order == place))) // size
    batch = order[earlier * size :][:size] if size < count else slice(count)
    trainer.work(until, earlier * size)
    before, memory, _ = trainer.in_progress()
    mean_square = float(trainer.progress["mean_square"])
    inputs, standards = samples.inputs[batch], samples.standards[batch]
    trainer.work(until, len(inputs) if size < count else _ALL_ROWS)
    after, first, second = trainer.in_progress()
    how = _learning(settings)._replace(
        dropout=settings.in_force("dropout"), seed=settings.seed, cycle=run.cycle
    )
    summed = summed_downhill(before, inputs, standards, how._replace(turn=earlier * size))

    def losses(rows: slice | Integers) -> Losses:
        both = np.array([before.parameters, after.parameters])
        own = samples.inputs[rows], samples.standards[rows]
        return Losses(*mean_losses(before.shape, both, *own, how.loss).tolist())

    training_loss = losses(slice(count))
    update = Update(
        earlier,
        len(inputs),
        summed,
        after,
        memory,
        (first, second),
        int(trainer.progress["steps"]),
        mean_square,
        losses(batch) if size < count else training_loss,
        training_loss,
    )
    return before, update, how._replace(turn=turn)

"""The numbers: a copy of the trainer is stopped just before and after the sample's update."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Steps
from ..errors import InputError
from ..kernels import (
    Learning,
    Trace,
    TraceBack,
    Trainer,
    layer_values,
    mean_losses,
    summed_downhill,
    trace,
)
from ..language import tr
from ..model import Lookback, Model
from ..network import OWN, Network
from ..settings import Settings
from ..training.quantities import lone_amount
from ..training.run import Run
from .feedback_update import Turn, clipped_share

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
    lookback: Lookback | None = None  # With feedback. `trace` is then its last step.
    row_weight: float | None = None  # What its class makes it count for, in each loss and delta.

    def trace_at(self, back: int) -> Trace:
        """The passes' numbers so many steps before the row."""
        return _one_step(self.lookback.trace, back) if self.lookback else self.trace


def work_out(run: Run, row: int) -> Worked:
    """`row` counts from 0. Of a committee, the member on show is worked out."""
    run = run.member()
    stage, samples, rows = run.stage, run.samples, np.array([row])
    if not 0 <= row < len(stage.table):
        raise InputError(
            tr("There is no row {row}: the table has {rows:,}.", row=row + 1, rows=len(stage.table))
        )
    network, update, how = run.model.network, None, _learning(stage.settings)
    reach, memory, lookback = stage.settings.truncation, None, None
    if len(places := np.flatnonzero(samples.training == row)):
        if network.shape.has_feedback:
            network, update, reach, memory = _feedback_update(run, int(places[0]))
        else:
            network, update, how = _update(run, int(places[0]))
    own = np.flatnonzero(np.r_[samples.training, samples.validation] == row)
    how = how._replace(row_weights=samples.weights_of(own) if len(own) else None)
    standards = stage.encoder.encode_standards(stage.table, rows)[0]
    has_standards = update is not None or row in samples.validation
    model = stage.model([network], run.cycle)
    if network.shape.has_feedback:
        steps, wanted = model.steps_to(stage.table, row), standards if has_standards else None
        lookback = Lookback.of(network, steps, wanted, how, reach, memory)
        inputs = Steps.in_one_sequence(lookback.rows, lookback.trace.values[0])[-1:]
        traced, memory = _one_step(lookback.trace, 0), lookback.memory
    else:
        inputs = model.inputs_for(stage.table, rows)
        traced = trace(network, inputs[0], standards, how)
    before, after = (
        _result(each, inputs, standards, how, memory)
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
        _loss_from(network, traced.passed(len(network.shape.hidden)), standards, how)
        if traced.gates
        else before.loss,
        before,
        after,
        code and float(stage.table.column(code.column_id).numbers[row]),
        lookback,
        None if how.row_weights is None else float(how.row_weights[0]),
    )


def mean_gradient(run: Run) -> Network:
    """The slope of the loss along each weight, averaged over the training rows."""
    samples = (run := run.member()).samples
    count = len(samples.training)
    if run.stage.settings.is_perceptron:  # A step is level on both sides.
        return Network(run.trainer.shape, np.zeros(run.trainer.shape.count))
    how = Learning(run.stage.settings.in_force("loss"), truncation=run.stage.settings.truncation)
    how = how._replace(row_weights=samples.weights_of(slice(count)))
    summed = summed_downhill(
        run.model.network, samples.given[:count], samples.standards[:count], how
    )
    return Network(summed.shape, np.nan_to_num(summed.parameters / -count))


def _result(
    network: Network,
    inputs: Floats | Steps,
    standards: Floats,
    how: Learning,
    memory: Floats | None,
) -> Result:
    values = [each[0] for each in layer_values(network, inputs, memory)]
    return Result(values, _loss_from(network, values[-2], standards, how))


def _loss_from(network: Network, sources: Floats, standards: Floats, how: Learning) -> float:
    """The output layer, as a network of its own, is given these."""
    last = network.after(len(network.shape.hidden))
    (value,) = mean_losses(
        last.shape, last.parameters[None], sources[None], standards[None], how.loss, how.row_weights
    )
    return float(value)


def _one_step(trace: TraceBack, back: int) -> Trace:
    """With each neuron's own sum and delta. Only the row's own outputs have any error."""
    at, last = -1 - back, len(trace.values) - 1
    sums = {layer: each[OWN][at] for layer, each in trace.sums.items()}
    deltas = {layer: trace.deltas[layer][OWN][at] for layer in range(1, last)}
    deltas[last] = trace.deltas[last][OWN][0] * (back == 0)
    return Trace([values[at] for values in trace.values], sums, deltas, {}, trace.downhill)


def _learning(settings: Settings) -> Learning:
    return Learning(settings.in_force("loss"), settings.in_force("flat_spot"))


def _copy_of_trainer(run: Run) -> Trainer:
    trainer = run.stage.trainer(run.samples, run.trainer.saved())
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
        dropout=settings.in_force("dropout"),
        seed=settings.seed,
        cycle=run.cycle,
        row_weights=samples.weights_of(batch),
    )
    summed = summed_downhill(before, inputs, standards, how._replace(turn=earlier * size))

    losses = partial(_losses, run, before, after)
    training_loss = losses(slice(count))
    update = Update(
        earlier,
        len(inputs),
        summed,
        after,
        memory,
        (first, second),
        int(trainer.progress["steps"]),
        trainer.rate,
        trainer.penalty_share,
        mean_square,
        losses(batch) if size < count else training_loss,
        training_loss,
    )
    return before, update, how._replace(turn=turn)


def _feedback_update(run: Run, place: int) -> tuple[Network, Update, int, Floats]:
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
    before, memory, _ = trainer.in_progress()
    mean_square = float(trainer.progress["mean_square"])
    trainer.work(until, len(turn.pieces) * plan.window)
    after, first, second = trainer.in_progress()
    training_loss = _losses(run, before, after, slice(count))
    update = Update(
        turn.earlier,
        len(turn.batch),
        summed,
        after,
        memory,
        (first, second),
        int(trainer.progress["steps"]),
        trainer.rate,
        trainer.penalty_share,
        mean_square,
        _losses(run, before, after, turn.batch) if len(turn.batch) < count else training_loss,
        training_loss,
        clipped_share(summed, before, len(turn.batch), run.stage.settings),
    )
    return before, update, turn.reach, recalled


def _losses(run: Run, before: Network, after: Network, rows: slice | Integers) -> Losses:
    both = np.array([before.parameters, after.parameters])
    own = run.samples.given[rows], run.samples.standards[rows]
    return Losses(
        *mean_losses(
            before.shape,
            both,
            *own,
            _learning(run.stage.settings).loss,
            run.samples.weights_of(rows),
        ).tolist()
    )

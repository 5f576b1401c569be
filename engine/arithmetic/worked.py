"""All the numbers of one sample's turn: its passes, its update, and what that leaves."""

import operator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..encoding import Steps
from ..errors import InputError
from ..kernels import (
    Learning,
    Trace,
    TraceBack,
    layer_values,
    mean_losses,
    trace,
)
from ..language import tr
from ..model import Lookback, Model
from ..network import OWN, Network
from ..settings import Settings
from ..training.quantities import lone_amount
from ..training.run import Run
from .update import Update, dense_update, feedback_update, learning_of


@dataclass(frozen=True, eq=False)
class Passed:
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
    before: Passed
    after: Passed  # The same as `before` if there is no update.
    amount: float | None  # The cell of the only standard, if that is a number.
    lookback: Lookback | None = None  # With feedback. `trace` is then its last step.
    row_weight: float | None = None  # What its class makes it count for, in each loss and delta.

    def trace_at(self, back: int) -> Trace:
        """The passes' numbers so many steps before the row."""
        return _one_step(self.lookback.trace, back) if self.lookback else self.trace


def work_out(run: Run, row: int) -> Worked:
    """`row` counts from 0. Of a committee, the member on show is worked out."""
    run, row = run.member(), operator.index(row)
    stage, samples, rows = run.stage, run.samples, np.array([row])
    if not 0 <= row < len(stage.table):
        raise InputError(
            tr("There is no row {row}: the table has {rows:,}.", row=row + 1, rows=len(stage.table))
        )
    network, update, how = run.model.network, None, learning_of(stage.settings)
    reach, memory, lookback = stage.settings.truncation, None, None
    if len(places := np.flatnonzero(samples.training == row)):
        if network.shape.has_feedback:
            network, update, reach, memory = feedback_update(run, int(places[0]))
        else:
            network, update, how = dense_update(run, int(places[0]))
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
        _passed(each, inputs, standards, how, memory)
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


def _passed(
    network: Network,
    inputs: Floats | Steps,
    standards: Floats,
    how: Learning,
    memory: Floats | None,
) -> Passed:
    values = [each[0] for each in layer_values(network, inputs, memory)]
    return Passed(values, _loss_from(network, values[-2], standards, how))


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

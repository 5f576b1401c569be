"""Backpropagation through time, against central differences and the textbook's passes."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

from backproplab.engine import InputError, Network, Settings, kernels
from backproplab.engine.encoding import Samples, Steps
from backproplab.engine.kernels import Learning, Trainer, TrainerState, plan
from backproplab.engine.kernels.layout import Layout
from backproplab.engine.kernels.variants import Variant
from backproplab.engine.network import (
    FEEDBACK_KINDS,
    HIDDEN_ACTIVATIONS,
    UPDATE,
    Place,
    textbook_feedback,
)

from .cases import random_case, reach

each_kind = pytest.mark.parametrize("kind", FEEDBACK_KINDS)
RAGGED = (5, 1, 9, 3, 9, 2, 7)


@dataclass
class Sequences:
    network: Network
    parts: list[tuple[np.ndarray, np.ndarray]]  # Each one's inputs and standards, NaN if not given.

    def samples(self, held_out=0):
        x, t = (np.vstack(arrays) for arrays in zip(*self.parts, strict=True))
        starts = np.cumsum([0, *(len(inputs) for inputs, _ in self.parts)])
        rows = np.flatnonzero(~np.isnan(t[:, 0]))
        count = len(rows) - held_out
        steps = Steps(np.arange(len(x)), x, starts, rows)
        return Samples(rows[:count], rows[count:], x[rows], t[rows], steps)

    def settings(self, **changes):
        shape = self.network.shape
        usual = {"output": "matched", "loss": "cross-entropy", "clip": 0, "rate": 0.1}
        return Settings(hidden=shape.hidden, feedback=shape[1].kind, **usual | changes)

    def trainer(self, held_out=0, start=None, **changes):
        start = start or TrainerState.fresh(self.network, 0)
        return Trainer(start, self.samples(held_out), self.settings(**changes), goal=0.0)

    def mean_downhill(self, network, parts, truncation=0):
        summed = sum(
            textbook_feedback.backward(network, x, t, True, truncation).parameters for x, t in parts
        )
        return summed / sum((~np.isnan(t[:, 0])).sum() for _, t in parts)


def sequences(kind, sizes=(3, 5, 9), lengths=RAGGED, hidden="tanh", biases=True):
    case, random = random_case(sizes, sum(lengths), hidden, biases=biases), np.random.default_rng(1)
    shape, ends = case.shape.with_hidden_kind(FEEDBACK_KINDS[kind]), np.cumsum(lengths)
    is_blank = random.random(ends[-1]) < 0.4
    is_blank[ends - 1] = False
    case.standards[is_blank] = np.nan
    parts = zip(np.split(case.inputs, ends[:-1]), np.split(case.standards, ends[:-1]), strict=True)
    return Sequences(Network(shape, random.normal(0, max(sizes) ** -0.5, shape.count)), list(parts))


def moved(network, change):
    return replace(network, parameters=network.parameters + change)


@each_kind
@pytest.mark.parametrize("hidden", HIDDEN_ACTIVATIONS)
@pytest.mark.parametrize("loss", ["squared", "cross-entropy"])
def test_the_gradient_is_the_slope_of_the_loss(kind, hidden, loss):
    case = sequences(kind, (2, 3, 5), hidden=hidden)
    network, samples = case.network, case.samples()
    problem, nudges = (samples.given, samples.standards), 1e-6 * np.eye(network.shape.count)
    lower, higher = (
        kernels.mean_losses(network.shape, network.parameters + sign * nudges, *problem, loss)
        for sign in (-1, 1)
    )
    downhill = kernels.summed_downhill(network, *problem, Learning(loss)).parameters
    assert downhill / len(samples.training) == pytest.approx((lower - higher) / 2e-6, abs=1e-7)


@each_kind
@pytest.mark.parametrize("sizes", [(1, 1), (3, 5, 9), (9, 16), (2, 33, 4, 8)])
def test_every_layer_has_the_textbook_values(kind, sizes):
    case = sequences(kind, sizes, (*RAGGED * 6, 70))
    samples, wanted = (
        case.samples(),
        [textbook_feedback.forward(case.network, x) for x, _ in case.parts],
    )
    for layer, values in enumerate(kernels.layer_values(case.network, samples.given)):
        every = np.vstack([own[layer] for own in wanted])
        assert values == pytest.approx(every[samples.training], abs=1e-12)


@each_kind
def test_an_answer_does_not_depend_on_how_it_is_asked_for(kind):
    case = sequences(kind, lengths=(4, 40, 9))
    network, steps, (x, _) = case.network, case.samples().given, case.parts[1]
    some = np.array([7, 2, 7, len(steps) - 1])
    assert (kernels.outputs(network, steps[some]) == kernels.outputs(network, steps)[some]).all()
    left = kernels.memories(network, x)
    assert (kernels.step(network, x[1:], left[:-1])[1] == left[1:]).all()
    assert (kernels.step(network, x[[5, 30]], left[29])[1][1] == left[30]).all()


@each_kind
@pytest.mark.parametrize(
    "variant", [Variant(), Variant("float32"), Variant("float32", 512)], ids=str
)
@pytest.mark.parametrize(("batch", "truncation"), [(0, 100), (0, 4), (1, 100), (40, 100)])
def test_training_takes_the_textbook_steps(kind, variant, batch, truncation, monkeypatch):
    monkeypatch.setattr(plan, "layout_for", lambda shape, *_: Layout(shape, variant))
    case = sequences(kind, lengths=RAGGED * 7, biases=batch != 40)
    network, size = case.network, batch or len(case.parts)
    for first in [*range(0, len(case.parts), size)] * 2:
        parts = case.parts[first : first + size]
        network = moved(network, 0.02 * case.mean_downhill(network, parts, truncation))
    trainer = reach(case.trainer(batch_size=batch, truncation=truncation, rate=0.02), 2)
    rounding = 1e-11 if variant.numbers == "float64" else 5e-5
    assert trainer.network().parameters == pytest.approx(network.parameters, abs=rounding)


@each_kind
def test_a_long_sequence_is_learned_piece_by_piece_with_its_memory_carried(kind):
    case = sequences(kind, (2, 4), (10,))
    (x, t), network, memory = case.parts[0], case.network, None
    t[2:6] = np.nan  # So the second piece takes no step.
    for piece in (slice(0, 2), slice(2, 6), slice(6, 10)):
        rows, change = piece.start + np.flatnonzero(~np.isnan(t[piece, 0])), 0.0
        for row in rows:
            given, how = x[piece.start : row + 1], Learning("cross-entropy")
            change += kernels.trace_back(network, given, t[row], how, memory).downhill.parameters
        for given in x[piece]:
            memory = kernels.step(network, given[None], memory)[1][0]
        network = moved(network, 0.1 * change / max(len(rows), 1))
    trainer = reach(case.trainer(batch_size=1, truncation=4), 1)
    assert trainer.network().parameters == pytest.approx(network.parameters, abs=1e-12)


def test_clipping_shortens_the_step_and_ignores_what_is_frozen():
    case = sequences("gru")
    case.network = case.network.with_frozen(3, True).with_cut(Place(1, 0, 1, UPDATE, True))
    downhill = case.mean_downhill(case.network, case.parts) * case.network.is_free
    length = float(np.linalg.norm(downhill))
    for clip, share in ((length / 4, 0.25), (length * 1.01, 1)):
        found = reach(case.trainer(batch_size=0, clip=clip), 1).network().parameters
        assert found - case.network.parameters == pytest.approx(0.1 * share * downhill, abs=1e-13)


@each_kind
def test_both_sides_are_measured_even_within_one_sequence(kind):
    case = sequences(kind, lengths=(6, 90))
    trainer, samples = reach(case.trainer(held_out=9, truncation=7), 2), case.samples(9)
    answers = np.vstack(
        [textbook_feedback.forward(trainer.network(), x)[-1] for x, _ in case.parts]
    )
    errors = np.abs(answers[np.r_[samples.training, samples.validation]] - samples.standards)
    assert trainer.progress["max_error"] == pytest.approx(errors[:-9].max())
    assert trainer.progress["validation_error"] == pytest.approx(errors[-9:].max())
    assert trainer.progress["mean_error"] == pytest.approx(errors[:-9].sum(axis=1).mean())


@pytest.mark.parametrize(
    "changes",
    [
        {"optimiser": "adam", "batch_size": 5, "shuffle": True, "dropout": 0.2, "clip": 0.5},
        {"optimiser": "adam", "batch_size": 3, "shuffle": True, "numbers": "float32"},
        {"optimiser": "rprop"},
        {"momentum": 0.9, "batch_size": 0, "l2": 0.01},
    ],
    ids=str,
)
def test_pauses_and_restarts_change_no_bit(changes):
    case, changes = sequences("gru", lengths=RAGGED * 7), {"truncation": 4, "rate": 0.01, **changes}
    first = reach(case.trainer(5, **changes), 0).progress["loss"]
    whole = reach(case.trainer(5, **changes), 6)
    half = reach(case.trainer(5, **changes), 3, chunk=1).saved()
    resumed = reach(case.trainer(5, half, **changes), 6, chunk=7)
    assert (resumed.network().parameters == whole.network().parameters).all()
    assert whole.progress["loss"] < first


def test_dropout_silences_a_neuron_for_the_outputs_both_ways():
    case = sequences("elman", (3, 40), (1,))
    change = reach(case.trainer(dropout=0.5), 1).network().parameters - case.network.parameters
    hidden, outputs = case.network.shape.named(change)
    is_silent = hidden["biases"] == 0
    assert 8 < is_silent.sum() < 32
    assert (is_silent == (outputs["weights"] == 0).all(axis=0)).all()


@each_kind
def test_the_pull_on_an_earlier_state_is_the_slope_of_the_last_loss(kind):
    case = sequences(kind, (2, 4), (6,))
    network, (x, t) = case.network, case.parts[0]
    trace = kernels.trace_back(network, x, t[-1], Learning(), None)

    def loss(memory):
        for given in x[2:]:
            y, memory = kernels.step(network, given[None], memory)
        return 0.5 * ((t[-1] - y) ** 2).sum()

    slopes = [
        (loss(trace.values[1][1] - e) - loss(trace.values[1][1] + e)) / 2e-6
        for e in 1e-6 * np.eye(4)
    ]
    assert trace.pulls[1][1] == pytest.approx(slopes, abs=1e-8)


def test_levenberg_marquardt_is_refused_by_name():
    with pytest.raises(
        InputError, match="Levenberg–Marquardt cannot train a network with feedback"
    ):
        Settings(feedback="gru", optimiser="levenberg-marquardt")

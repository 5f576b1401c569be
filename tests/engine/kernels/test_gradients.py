"""The kernels against the textbook's passes, and both against central differences."""

import numpy as np
import pytest

from backproplab.engine.kernels import Learning, outputs, summed_downhill, trace
from backproplab.engine.network import HIDDEN_ACTIVATIONS, textbook

from . import plain
from .cases import MIXED, after, random_case, reach

AROUND_BLOCKS = [*range(1, 10), 15, 16, 17, 63, 64, 65, 127, 128, 131, 259]


def by_differences(case, loss):
    network, inputs, standards = case.problem
    return -plain.central_differences(
        lambda each: plain.loss(each, inputs, standards, loss), network
    )


def summed_by_a_step(case, **settings):
    settings = case.settings(**{"rate": 1, "batch_size": 0, "divisor": "1"} | settings)
    return after(case, settings) - case.network.parameters


@pytest.mark.parametrize("name", HIDDEN_ACTIVATIONS)
@pytest.mark.parametrize(
    ("output", "loss"),
    [
        (None, "squared"),
        ("matched", "squared"),
        ("sigmoid", "cross-entropy"),
        ("matched", "cross-entropy"),
    ],
)
def test_every_activation_s_gradient(name, output, loss):
    case = random_case((3, 5, 4), 3, name, output or name)
    wanted = by_differences(case, loss)
    by_the_book = textbook.backward(*case.problem, loss == "cross-entropy")
    for found in (by_the_book, summed_downhill(*case.problem, Learning(loss))):
        np.testing.assert_allclose(found.parameters, wanted, atol=1e-7)


@pytest.mark.parametrize("name", HIDDEN_ACTIVATIONS)
def test_every_activation_in_every_variant(name, rounding):
    case = random_case((3, 5, 4), 11, name, name)
    wanted = textbook.backward(*case.problem).parameters
    np.testing.assert_allclose(summed_by_a_step(case), wanted, atol=rounding)


@pytest.mark.parametrize(("sizes", "rows"), [((3, 5, 4), 11), ((4,), 3), ((9, 19), 70)])
def test_the_input_penalty_is_the_slope_of_the_lengths_of_each_input_s_weights(
    sizes, rows, rounding
):
    case = random_case(sizes, rows)
    lengths = plain.central_differences(
        lambda each: np.linalg.norm(each.weights(1), axis=0).sum(), case.network
    )
    for divisor in ("1", "n"):
        with_it, without = (
            summed_by_a_step(case, input_penalty=each, divisor=divisor) for each in (0.3, 0)
        )
        np.testing.assert_allclose(without - with_it, 0.3 * lengths, atol=max(rounding, 1e-6))


@pytest.mark.parametrize("biases", [True, False])
@pytest.mark.parametrize("hidden", [(), ("relu",), ("tanh", "leaky-relu", "sigmoid")])
def test_any_depth_with_an_activation_for_each_layer(hidden, biases):
    case = random_case((2, 7, 3, 5)[: len(hidden) + 1], 1, hidden, biases=biases)
    found = trace(case.network, case.inputs[0], case.standards[0], Learning())
    np.testing.assert_allclose(
        found.downhill.parameters, by_differences(case, "squared"), atol=1e-8
    )


def test_a_trace_shows_the_sums_and_the_added_slope():
    case = random_case((3, 5), 1, "sigmoid", "sigmoid")
    network, x, t = case.network, case.inputs[0], case.standards[0]
    found = trace(network, x, t, Learning(flat_spot=0.01))
    _, h, y = found.values
    np.testing.assert_allclose(found.sums[1], network.weights(1) @ x + network.biases(1))
    np.testing.assert_allclose(found.sums[2], network.weights(2) @ h + network.biases(2))
    np.testing.assert_allclose(found.deltas[2], (t - y) * (y * (1 - y) + 0.01))
    np.testing.assert_allclose(
        found.deltas[1], h * (1 - h) * (found.deltas[2] @ network.weights(2))
    )


@pytest.mark.parametrize("loss", ["squared", "cross-entropy"])
def test_a_full_batch_of_any_length_steps_down_the_summed_gradient(loss, rounding):
    for rows in AROUND_BLOCKS:
        case = random_case((3, 5, 2), rows)
        wanted = textbook.backward(*case.problem, loss == "cross-entropy").parameters
        np.testing.assert_allclose(summed_by_a_step(case, loss=loss), wanted, atol=rounding * rows)


def test_layers_of_every_width(rounding):
    """Each width takes its own mix of tiles, in each of the three matrix products."""
    for size in [*range(1, 18), 20, 23, 31, 32, 33, 45, 48, 64, 70, 128, 150]:
        for sizes, count in [((size, 3), 2), ((2, size, 3), 1), ((2, 3), size), ((size, size), 1)]:
            case = random_case(sizes, 71, output="linear", groups=[("linear", count)])
            settings = case.settings(rate=0.02, batch_size=70)
            wanted = plain.train(*case.problem, settings, [np.arange(71)])
            np.testing.assert_allclose(after(case, settings), wanted, rtol=0, atol=rounding)


def test_a_layer_too_large_for_the_cache_goes_in_panels(rounding):
    case = random_case((700, 300, 290), 20, output="linear", groups=[("linear", 2)])
    wanted = textbook.descend(*case.problem, rate=0.1).parameters
    np.testing.assert_allclose(
        after(case, case.settings(rate=0.1, batch_size=0)), wanted, atol=rounding
    )


@pytest.mark.parametrize("rows", [0, 1, 3, 9, 65, 131])
def test_outputs_match_numpy_whatever_rows_go_with_them(rows):
    case = random_case((5, 37, 9), rows)
    found = outputs(case.network, case.inputs)
    np.testing.assert_allclose(found, plain.outputs(*case.problem[:2]), rtol=0, atol=1e-14)
    for row, together in zip(case.inputs, found, strict=True):
        assert np.array_equal(outputs(case.network, [row])[0], together)


@pytest.mark.parametrize("loss", ["squared", "cross-entropy"])
@pytest.mark.parametrize("groups", [MIXED, [("sigmoid", 1)], [("softmax", 4)]])
def test_errors_belong_to_the_weights_after_the_cycle(loss, groups, rounding):
    case = random_case((3, 5), 70 + 131, groups=groups)
    trainer = reach(case.trainer(case.settings(loss=loss, rate=0.05, batch_size=30), 131), 2)
    network, found = trainer.network(), trainer.progress
    errors = np.abs(case.standards - plain.outputs(network, case.inputs))
    held_loss = plain.loss(network, case.inputs[70:], case.standards[70:], loss)
    assert found["mean_error"] == pytest.approx(errors[:70].sum() / 70, rel=rounding)
    assert found["max_error"] == pytest.approx(errors[:70].max(), rel=rounding)
    assert found["validation_error"] == pytest.approx(errors[70:].max(), rel=rounding)
    assert found["validation_loss"] == pytest.approx(held_loss / 131, rel=rounding)
    trained_loss = plain.loss(network, case.inputs[:70], case.standards[:70], loss)
    assert found["loss"] == pytest.approx(trained_loss / 70, rel=rounding)


def test_dropout_silences_its_share_and_learns_from_the_rest(rounding):
    case = random_case((3, 9, 7), 150, output="linear", groups=[("linear", 2)])
    network, gates, wanted = case.network, [], 0
    for turn, (x, t) in enumerate(zip(case.inputs, case.standards, strict=True)):
        found = trace(network, x, t, Learning(dropout=0.25, seed=4, turn=turn))
        gates.append(np.r_[found.gates[1], found.gates[2]])
        # With its gates known, a sample meets an ordinary network whose weights are scaled.
        scales = np.ones(network.shape.count)
        for layer, arrays in enumerate(network.shape.named(scales)[1:], 1):
            arrays["weights"][...] = found.gates[layer]
        thinned = plain.moved(network, network.parameters * (scales - 1))
        wanted += scales * textbook.backward(thinned, x[None], t[None]).parameters
    assert np.unique(gates) == pytest.approx([0, 4 / 3])
    assert np.mean(np.equal(gates, 0)) == pytest.approx(0.25, abs=0.03)
    assert np.abs(np.corrcoef(np.transpose(gates)) - np.eye(16)).max() < 0.3
    found = summed_by_a_step(case, dropout=0.25, seed=4)
    np.testing.assert_allclose(found, wanted, atol=rounding * 150)

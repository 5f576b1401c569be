"""The recorded loss, and that of many weights at once, against plain numpy."""

import numpy as np
import pytest

from backproplab.engine import Network
from backproplab.engine.kernels import mean_losses

from . import plain
from .cases import MIXED, random_case, reach

GROUPS = [MIXED, [("sigmoid", 1)], [("softmax", 3)], [("softmax", 37)], [("linear", 2)]]


def with_sure_standards(case):
    is_sigmoid = np.array(case.shape.output_activations) == "sigmoid"
    case.standards[:, is_sigmoid] = case.standards[:, is_sigmoid].round()
    return case


@pytest.mark.parametrize("groups", GROUPS, ids=str)
def test_cross_entropy_from_one_logarithm_is_the_sum_of_them_all(groups, rounding):
    for rows in (1, 5, 17, 64, 151, 300):
        case = with_sure_standards(random_case((3, 5), rows, groups=groups))
        trainer = reach(case.trainer(case.settings(loss="cross-entropy")), 0)
        wanted = plain.loss(*case.problem, "cross-entropy") / rows
        assert trainer.progress["loss"] == pytest.approx(wanted, rel=rounding)


def test_many_confident_mistakes_neither_underflow_nor_are_infinite(variant):
    case = random_case((1,), 300, output="sigmoid", groups=[("sigmoid", 20)])
    case.network = Network.from_layers(case.shape, [{"weights": [[0]] * 20, "biases": [99] * 20}])
    case.standards[:] = 0
    trainer = reach(case.trainer(case.settings(loss="cross-entropy")), 0)
    assert trainer.progress["loss"] == pytest.approx(-20 * np.log(variant.least_chance), rel=1e-6)


@pytest.mark.parametrize("loss", ["squared", "cross-entropy"])
@pytest.mark.parametrize("is_sure", [True, False])
@pytest.mark.parametrize("groups", GROUPS, ids=str)
def test_the_loss_of_many_weights(groups, is_sure, loss):
    case = random_case((3, 6, 5), 150, groups=groups)
    case = with_sure_standards(case) if is_sure else case
    points = np.random.default_rng(0).normal(size=(7, case.shape.count))
    found = mean_losses(case.shape, points, case.inputs, case.standards, loss)
    wanted = [
        plain.loss(Network(case.shape, point), case.inputs, case.standards, loss) / 150
        for point in points
    ]
    np.testing.assert_allclose(found, wanted, rtol=1e-11)


def test_weights_that_do_not_fit_are_refused_and_nan_is_not_hidden():
    case = with_sure_standards(random_case((3, 2), 9, groups=[("sigmoid", 1)]))
    samples = case.inputs, case.standards, "cross-entropy"
    assert np.isnan(mean_losses(case.shape, np.full((1, case.shape.count), np.nan), *samples)[0])
    assert len(mean_losses(case.shape, np.zeros((0, case.shape.count)), *samples)) == 0
    with pytest.raises(ValueError, match="not those of"):
        mean_losses(case.shape, np.zeros((2, 3)), *samples)

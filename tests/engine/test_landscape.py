import numpy as np
import pytest
from tables import flowers

from backproplab.engine import Freeze, Network, Place, Resize, WeightEdit, example, prepare
from backproplab.engine.landscape import Plane, Terrain, Window, path_of, place_at
from backproplab.engine.network import textbook
from backproplab.engine.project import SavedRun
from backproplab.engine.training import Journal


def xor(cycles, **settings):
    run = prepare(example("xor"), precision=0, **settings)
    run.train(cycles)
    return run


def path(run):
    return path_of(run.journal.ending_at(run.checkpoint()), run.samples)


def assert_true_to(run, found):
    for cycle, parameters in zip(found.cycles.tolist(), found.parameters, strict=True):
        assert np.array_equal(parameters, run.at(cycle).model.network.parameters)


def test_the_path_has_every_early_cycle_and_the_edits():
    run = xor(20, momentum=0.9)
    run.change(WeightEdit(Place(1, 0, 0), 5))
    run.train(400)
    found = path(run)
    assert found.cycles[:100].tolist() == list(range(100))
    assert found.cycles[-1] == 420
    assert_true_to(run, found)


def test_the_path_begins_where_the_layers_last_changed():
    run = xor(20)
    run.change(Resize(1, 3))
    run.train(10)
    found = path(run)
    assert found.cycles.tolist() == list(range(20, 31))
    assert_true_to(run, found)


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_kept_run_is_replayed_only_where_that_is_true(is_edited):
    run = xor(20)
    if is_edited:
        run.change(WeightEdit(Place(1, 0, 0), 5))
    run.train(20)
    found = path_of(Journal.reopened(SavedRun.of(run).checkpoints))
    assert (len(found.cycles) == 41) != is_edited
    assert_true_to(run, found)


def test_the_losses_are_those_of_the_textbook():
    run = xor(30)
    network, samples = run.model.network, run.samples
    plane = Plane.of_paths(network, [path(run)])
    window = Window.around(plane.flat(path(run).parameters), 1, 1.5)
    terrain = Terrain.of(network, samples, "squared", plane, window, 9)
    for point, loss in zip(window.grid(9).reshape(-1, 2), terrain.losses.ravel(), strict=True):
        moved = (
            network.parameters + (point - plane.directions @ network.parameters) @ plane.directions
        )
        outputs = textbook.forward(Network(network.shape, moved), samples.inputs)[1][-1]
        assert loss == pytest.approx(((samples.standards - outputs) ** 2).mean() / 2)


def test_no_plane_through_the_weights_is_nearer_to_the_path():
    run = xor(2000)
    found, network = path(run), run.model.network
    sizes = np.linalg.svd(found.parameters - network.parameters, compute_uv=False)
    best = (sizes[:2] ** 2).sum() / (sizes**2).sum()
    assert Plane.of_paths(network, [found]).share == pytest.approx(best)


def test_the_plane_leaves_frozen_weights_alone():
    run = xor(30)
    run.change(Freeze(1))
    network = run.model.network
    assert not Plane.of_paths(network, [path(run)]).directions[:, network.span(1)].any()


def test_each_parameter_has_its_place():
    network = prepare(flowers(), hidden=(3, 2)).model.network
    indices = range(network.shape.count)
    assert [network.span(place_at(network.shape, at)).start for at in indices] == list(indices)

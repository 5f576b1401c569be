import numpy as np
import pytest
from PySide6.QtCore import QPointF

from backproplab.engine.network import textbook
from backproplab.engine.responses import main_directions


def drawn(lab):
    panel = lab.window.side.show_page("hidden")
    lab.settle()
    panel.view.grab()
    return panel, np.column_stack([panel.view.dots.xs, panel.view.dots.ys])


def values(lab, panel):
    model = lab.snapshot.model
    inputs = model.encoder.encode_inputs(lab.document.table, panel.view.dots.rows)
    return textbook.forward(model.network, inputs)[1]


def test_two_neurons_are_the_axes_and_follow_training(lab):
    lab.load("xor", hidden=(2,))
    for _ in range(2):
        panel, _ = drawn(lab)
        assert panel.view.space.points[:4] == pytest.approx(values(lab, panel)[1])
        lab.steps(30)


def test_many_neurons_are_seen_along_their_main_directions(lab):
    lab.load("digits")
    lab.steps(5)
    panel, _ = drawn(lab)
    hidden = values(lab, panel)[1]
    left, sizes, _ = np.linalg.svd(hidden - hidden.mean(axis=0), full_matrices=False)
    exact, flat = left[:, :2] * sizes[:2], panel.view.space.points[: len(hidden)]
    assert np.abs(flat @ flat.T - exact @ exact.T).max() < 0.05 * np.abs(exact @ exact.T).max()
    assert panel.view.space.share == pytest.approx(
        (sizes[:2] ** 2).sum() / (sizes**2).sum(), abs=1e-3
    )


def test_any_two_neurons_can_be_chosen(lab):
    panel, _ = drawn(lab)
    panel.across.setFocus()
    lab.press("End")
    drawn(lab)
    assert panel.view.space.points[:4] == pytest.approx(values(lab, panel)[1][:, [5, 1]])


def test_the_slider_morphs_from_the_inputs_to_the_outputs_without_a_jump(lab):
    lab.load("moons")
    lab.train_to_the_end()
    panel, _ = drawn(lab)
    frames, slider = [], lab.window.side.spaces.slider
    for position in np.linspace(0.1, len(slider.stops) - 1, 60):
        slider.jump_to(position)
        frames.append(drawn(lab)[1])
    layers = values(lab, panel)
    for frame, layer in ((frames[0], layers[0]), (frames[-1], layers[-1])):
        assert np.corrcoef(frame[:, 0], layer[:, 0])[0, 1] > 0.999
    assert np.abs(np.diff(frames, axis=0)).max() < 0.12


def test_the_slider_leads_from_the_map_through_the_layers_and_back(lab):
    lab.load("iris", hidden=(4, 3))
    side = lab.window.side
    side.show_page("map")
    slider = side.spaces.slider
    names = [name for name, _ in slider.stops]
    assert names == ["Map", "Inputs", "Hidden 1", "Hidden 2", "Outputs"]
    lab.click(slider, slider.box_at(2).center())
    lab.wait(lambda: slider.position == 2)
    assert (side.current, side.page("hidden").view.position) == ("hidden", 1)
    slider.setFocus()
    lab.press("Left", "Left")
    lab.wait(lambda: slider.position == 0)
    assert side.page("map").isVisible() and not side.page("hidden").isVisible()


def test_a_click_selects_the_sample(lab):
    panel, points = drawn(lab)
    lab.click(panel.view, QPointF(panel.view.frame.point(*points[2])))
    assert lab.document.selection.row == 2


@pytest.mark.parametrize("dimensions", [2, 5, 300])
def test_points_on_a_plane_are_held_whole(dimensions):
    random = np.random.default_rng(0)
    points = random.normal(size=(50, 2)) @ random.normal(size=(2, dimensions))
    directions, share = main_directions(points)
    assert points @ directions.T @ directions == pytest.approx(points)
    assert share == pytest.approx(1)

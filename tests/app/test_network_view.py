import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from backproplab.app.network.legend import left_out
from backproplab.app.network.scale import WeightScale
from backproplab.app.network.tips import tip_lines
from backproplab.app.theme import colours
from backproplab.engine import Place

EDGE = Place(2, 0, 0)


def painted(lab):
    view = lab.window.network.view
    return view, view.grab().toImage()


def hover(lab, point):
    view, _ = painted(lab)
    lab.move(view, point)
    return tip_lines(view.scene, view.pointed)


@pytest.mark.parametrize(("weight", "name"), [(4.0, "positive"), (-4.0, "negative")])
def test_an_edge_has_its_sign_s_colour(lab, weight, name):
    lab.window.network.view.set_weight(EDGE, weight)
    lab.settle()
    view, image = painted(lab)
    hue = image.pixelColor(view.scene.anchor(EDGE).toPoint()).hue()
    assert hue == pytest.approx(getattr(colours(), name).hue(), abs=4)


def test_neurons_show_the_selected_sample(lab):
    lab.click_cell(2, "y")
    view, _ = painted(lab)
    network = lab.snapshot.model.network
    hidden = 1 / (1 + np.exp(-(network.weights(1) @ [1, -1] + network.biases(1))))
    assert view.scene.values[0].tolist() == [1, -1]
    assert np.allclose(view.scene.values[1], hidden, atol=1e-12)
    assert (view.scene.inputs.names, view.scene.outputs.notes) == (["x1", "x2"], ["standard 1"])


def test_hovering_gives_weights_biases_and_thresholds(lab):
    lab.window.network.view.set_weight(EDGE, 1.25)
    lab.window.network.view.set_weight(Place(1, 2), -0.5)
    lab.settle()
    view, _ = painted(lab)
    assert hover(lab, view.scene.anchor(EDGE))[:2] == ["hidden 1 → y", "Weight 1.25000"]
    assert "Bias −0.500000 (threshold 0.500000)" in hover(
        lab, view.scene.layout[1].bias_box(2).center()
    )


def test_a_weight_is_edited_in_place_and_reset_keeps_it(lab):
    view, _ = painted(lab)
    before = lab.snapshot.model.network[EDGE]
    QTest.mouseDClick(view, Qt.MouseButton.LeftButton, pos=view.scene.anchor(EDGE).toPoint())
    lab.type("heavy\n")
    assert "not a number" in lab.refusal()
    lab.press("Ctrl+A")
    lab.type("0.15\n")
    lab.steps(2)
    lab.press("Shift+F5")
    lab.settle()
    assert lab.snapshot.model.network[EDGE] == 0.15
    lab.press("Ctrl+Z", "Ctrl+Z")
    lab.settle()
    assert lab.snapshot.model.network[EDGE] == before


def test_a_bias_is_edited_from_the_keyboard(lab):
    lab.press("Alt+2", "Down", "Down", "Return")
    lab.type("-2\n")
    lab.settle()
    assert lab.snapshot.model.network[Place(1, 1)] == -2


def test_zoom_pan_and_fit(lab):
    view, _ = painted(lab)
    fitted = view.scene.layout[1]
    lab.press("Ctrl+=")
    painted(lab)
    zoomed = view.scene.layout[1]
    assert zoomed.spacing == pytest.approx(1.5 * fitted.spacing)
    lab.drag(view, QPointF(30, 60), QPointF(30, 100))
    painted(lab)
    assert view.scene.layout[1].ys[0] == pytest.approx(zoomed.ys[0] + 40)
    lab.press("Ctrl+0")
    painted(lab)
    assert np.array_equal(view.scene.layout[1].ys, fitted.ys)


def test_growth_is_seen_happening(lab):
    lab.load("xor-classic", speed=60, stall_limit=2)
    view, counts = lab.window.network.view, set()
    lab.press("F5")
    lab.wait(lambda: lab.snapshot.stage.attempt > 1)
    assert view.builder.growth < 1
    lab.pause()
    lab.wait(
        lambda: counts.add(len(painted(lab)[0].scene.layout[1].ys)) or view.builder.growth == 1
    )
    assert max(counts) == lab.snapshot.model.network.shape.hidden[0] > 10


def test_a_large_network_says_what_it_leaves_out(lab):
    lab.load("digits", hidden=32)
    view, _ = painted(lab)
    assert left_out(view.scene) == "Strongest 480 of 2,368 edges"
    for edges in view.scene.edges:
        sizes = np.sort(np.abs(lab.snapshot.model.network.weights(edges.layer)).ravel())
        assert np.abs(edges.values).min() == sizes[-len(edges.values)]


@pytest.mark.parametrize("size", [0.1, 1000])
def test_the_scale_does_not_flicker_round_a_step(size):
    scale = WeightScale()
    scale.fit(size * 1.01, at_once=True)
    assert not any(scale.fit(size * wobble) for wobble in (0.99, 1.01, 0.6, 1.3))
    assert size < scale.limit <= 2 * size

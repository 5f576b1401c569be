import itertools

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from tables import column, flowers, prices

from backproplab.app.network.frame.curve import ActivationCurve
from backproplab.app.network.frame.tips import tip_lines
from backproplab.app.network.parts import Lines, Matrix
from backproplab.app.network.parts.scale import Scale
from backproplab.app.theme import colours
from backproplab.engine import Place, table_of
from backproplab.engine.network import textbook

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
    lab.window.network.view.edits.set_weight(EDGE, weight)
    lab.settle()
    view, image = painted(lab)
    hue = image.pixelColor(QPointF(*view.scene.links[1].points(0.6)[0]).toPoint()).hue()
    assert hue == pytest.approx(getattr(colours(), name).hue(), abs=4)


def test_neurons_show_the_selected_sample(lab):
    lab.click_cell(2, "y")
    view, _ = painted(lab)
    network = lab.snapshot.model.network
    hidden = 1 / (1 + np.exp(-(network.weights(1) @ [1, -1] + network.biases(1))))
    assert view.scene.values[0].tolist() == [1, -1]
    assert np.allclose(view.scene.values[1], hidden, atol=1e-12)
    assert (view.scene.inputs.names, view.scene.outputs.notes) == (
        ("x1", "x2"),
        [[f"{view.scene.values[2][0]:.2f}", "standard 1"]],
    )


def test_hovering_gives_weights_biases_and_thresholds(lab):
    lab.window.network.view.edits.set_weight(EDGE, 1.25)
    lab.window.network.view.edits.set_weight(Place(1, 2), -0.5)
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
    lab.drag(view, QPointF(8, 10), QPointF(8, 50))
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


def test_edges_thicken_as_they_learn(lab):
    def ink():
        view, image = painted(lab)
        x = round(view.scene.links[1].start.right + 2)
        return sum(image.pixelColor(x, y).saturationF() for y in range(view.height()))

    before = ink()
    lab.train_to_the_end()
    assert ink() > 3 * before


def test_a_small_network_has_a_clear_number_on_every_edge(lab):
    lab.window.resize(1366, 740)
    lab.settle()
    assert not painted(lab)[0].scene.links[0].number_boxes  # Until something in it is selected.
    lab.press("Alt+2", "Down")
    view, _ = painted(lab)
    boxes = [box for link in view.scene.links for box in link.number_boxes]
    assert len(boxes) == 18
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))
    places = {view.scene.part_at(box.center()).place for box in boxes}
    assert len(places) == 18
    hidden = view.scene.layout[1]
    assert hidden.is_square and not hidden.bias_box(0).intersects(hidden.box(0))


def test_motion_shows_only_while_training_and_can_be_switched_off(lab, launch):
    def moves():
        first, cycle = painted(lab)[1], lab.snapshot.cycle
        QTest.qWait(60)
        return painted(lab)[1] != first if lab.snapshot.cycle == cycle else moves()

    lab.document.run.set_speed(0.2)
    assert not moves()
    lab.train_past(0)
    assert moves()
    lab.menu("View", "Motion While Training")
    assert not moves()
    assert not launch().document.view_options.shows_flow


def test_a_wide_layer_is_a_matrix_whose_cells_are_its_weights(lab):
    lab.load(prices(), hidden=(20, 12))
    view, _ = painted(lab)
    assert [type(link) for link in view.scene.links] == [Lines, Matrix, Lines]
    for place, weight, name in (
        (Place(2, 3, 17), 9, "positive"),
        (Place(2, 11, 0), -9, "negative"),
    ):
        view.edits.set_weight(place, weight)
        lab.settle()
        point = view.scene.anchor(place)
        hue = painted(lab)[1].pixelColor(point.toPoint()).hue()
        assert hue == pytest.approx(getattr(colours(), name).hue(), abs=4)
        assert view.scene.part_at(point).place == place


def test_a_category_is_one_input_until_it_is_opened(lab):
    lab.load(flowers(), hidden=(3,))
    view, names = lab.window.network.view, lab.snapshot.model.input_names
    row = view.scene.inputs.names.index("soil")
    assert len(view.scene.layout[0].ys) == len(lab.document.table.in_role("input")) < len(names)
    for sample in (0, 1, 2, 50):
        lab.document.selection.select_row(sample)
        soil = column(lab.document.table, "soil").text(sample)
        assert view.scene.inputs.notes[row] == [soil]
        assert hover(lab, view.scene.layout[0].box(row).center())[0] == f"soil = {soil}"
    lab.click(view, QPointF(view.scene.inputs.room.right() - 14, view.scene.layout[0].ys[row]))
    assert len(view.scene.layout[0].ys) == len(names)


def test_many_inputs_keep_their_names_and_scroll(lab):
    random = np.random.default_rng(0)
    inputs = {f"reading of sensor {at}": random.normal(size=30) for at in range(70)}
    lab.load(table_of(inputs, {"y": random.normal(size=30)}), hidden=(5,))
    view = lab.window.network.view
    assert view.scene.layout[0].spacing >= view.fontMetrics().height() * 0.85
    assert view.scene.layout[0].within(view.scene.area)[0] == 0
    lab.wheel(view, view.scene.inputs.room.center(), -99)
    assert view.scene.layout[0].within(view.scene.area)[-1] == 69
    assert view.builder.camera.zoom == 1
    lab.press("Alt+2", "Down", "Left", "Left")
    assert view.scene.layout[0].within(view.scene.area)[0] == 0


def test_pixels_are_one_picture_and_so_are_each_neuron_s_weights(lab):
    lab.load("digits")
    view, image = painted(lab)
    ink = [each.numbers[0] for each in lab.document.table.in_role("input")]
    drawn = [
        image.pixelColor(view.scene.anchor(Place(0, at)).toPoint()).lightness() for at in range(64)
    ]
    assert np.corrcoef(ink, drawn)[0, 1] < -0.99
    assert hover(lab, view.scene.anchor(Place(1, 20, 10)))[0] == "r2c3 → hidden 21"
    lab.menu("View", "Inputs as a Picture")
    assert view.scene.inputs.names[10] == "r2c3"


def test_as_many_numbers_of_other_kinds_are_no_picture(lab):
    random = np.random.default_rng(0)
    lab.load(table_of(random.uniform(size=(30, 64)), random.uniform(size=(30, 1))))
    assert lab.window.network.view.scene.picture is None


def test_a_heading_s_curve_has_the_sample_s_sums_on_it(lab):
    lab.load("iris")
    scene = lab.window.network.view.scene
    sums, values = textbook.forward(scene.model.network, scene.sample.inputs[None])
    for layer in scene.model.network.shape.layer_numbers:
        curve = ActivationCurve.of(scene, layer)
        assert curve.sums == pytest.approx(sums[layer][0])
        assert curve.values(curve.sums) == pytest.approx(values[layer][0])


@pytest.mark.parametrize("size", [0.1, 1000])
def test_the_gradient_s_scale_does_not_flicker_round_a_step(size):
    scale = Scale(1e-9, 0.5).following(size * 1.01)
    assert all(scale.following(size * wobble) is scale for wobble in (0.99, 1.01, 0.6, 1.3))
    assert size < scale.examples[-1] <= 2 * size


@pytest.mark.parametrize("count", [2, 10])
def test_a_long_name_leaves_room_for_the_standard(lab, monkeypatch, count):
    names = [f"{letter * 5} disorder of the gland, compensated" for letter in "ABCDEFGHIJ"[:count]]
    lab.load(
        table_of(
            {"a": np.arange(40.0), "b": np.arange(40.0) % 3}, {"Diagnosis": names * (40 // count)}
        )
    )
    written, draw = [], QPainter.drawText
    monkeypatch.setattr(
        QPainter, "drawText", lambda *given: (written.append(given[-1]), draw(*given))
    )
    lab.window.network.view.grab()
    text = " ".join(written)
    assert f"standard {names[0]}" in text if count == 2 else " std" in text or "standard" in text


def test_no_card_covers_the_output_after_a_drag(lab):
    view, _ = painted(lab)
    place = Place(2, 0, 0)
    edge, before = view.scene.anchor(place), lab.snapshot.model.network[place]
    lab.drag(view, edge, edge - QPointF(0, 30))
    lab.settle()
    assert lab.snapshot.model.network[place] != before and view.pointed is None

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from tables import cells, column, flowers

from backproplab.app.network.neuron_pictures import LARGE, NeuronPictures
from backproplab.app.theme import class_colour
from backproplab.engine import table_of


def drawn_map(lab):
    panel = lab.window.side.show_page("map")
    lab.settle()
    return panel, panel.view, panel.view.grab().toImage()


def test_the_surface_has_the_colour_of_the_class_predicted(lab):
    lab.load("blobs")
    lab.train_to_the_end()
    _, view, image = drawn_map(lab)
    axes, classes = view.chart.axes, view.standard.classes
    corners = [(axes.x.value(x), axes.y.value(y)) for x in (0.03, 0.5, 0.97) for y in (0.03, 0.97)]
    answers = lab.snapshot.model.predict(corners)["class"]
    assert len(set(answers)) == 3
    hits = [
        abs(
            image.pixelColor(axes.point(*corner).toPoint()).hue()
            - class_colour(classes.index(answer)).hue()
        )
        < 8
        for corner, answer in zip(corners, answers, strict=True)
    ]
    assert sum(hits) >= 5  # One may lie on a border.


def test_other_inputs_are_held_at_the_selected_sample(lab):
    lab.load(flowers())
    panel, _, _ = drawn_map(lab)
    panel.up.setFocus()
    lab.press("Down")
    lab.click_cell(50, "length")
    map_grid, model = lab.document.map_grid, lab.document.model
    assert [span.name for span in map_grid.spans(model)] == ["length", "soil"]
    grid, own = (
        map_grid.inputs(model, 9),
        model.encoder.encode_inputs(lab.document.table, np.array([50]))[0],
    )
    assert (grid[:, [1, 5]] == own[[1, 5]]).all()
    assert (grid[0, 2:5].tolist(), grid[-1, 2:5].tolist()) == ([0, 0, 1], [1, 0, 0])
    assert drawn_map(lab)[1].chart.dots.is_held_out.sum() == len(lab.snapshot.validation_rows)


def test_one_selection_links_map_table_network_and_arithmetic(lab):
    _, view, _ = drawn_map(lab)
    lab.click(view, view.point_of(2))
    assert lab.sheet.currentIndex().row() == 2
    lab.window.network.view.grab()
    assert lab.window.network.view.scene.values[0].tolist() == [1, -1]
    lab.window.side.show_page("arithmetic")
    lab.settle()
    assert lab.document.report.findings.worked.row == 2


def test_samples_are_dragged_added_and_deleted_while_training(lab):
    lab.load("circle", speed=30, precision=0)
    lab.train_past(1)
    before = cells(lab.document.table)
    panel, view, _ = drawn_map(lab)
    start, axes = view.point_of(0), view.chart.axes
    lab.drag(view, start, start + QPointF(20, 0), axes.point(0.5, -0.25))
    row = lab.document.selection.row
    assert [each.numbers[row] for each in lab.document.table.columns[:2]] == pytest.approx(
        [0.5, -0.25], abs=0.02
    )

    view.grab()
    lab.click(panel.key, panel.key.boxes[1].center())
    QTest.mouseDClick(
        view, Qt.MouseButton.LeftButton, pos=(axes.area.topLeft() + QPointF(4, 4)).toPoint()
    )
    assert column(lab.document.table, "class").texts()[len(before["class"]) :] == [
        view.standard.classes[1]
    ]
    view.grab()
    QTest.mouseClick(view, Qt.MouseButton.RightButton, pos=view.point_of(5).toPoint())
    assert len(lab.document.table) == len(before["class"])
    lab.settle()
    assert lab.document.run.is_running
    assert lab.snapshot.stage.marks

    lab.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert cells(lab.document.table) == before


def test_on_a_curve_a_drag_sets_the_standard_too(lab):
    lab.load("sine")
    _, view, _ = drawn_map(lab)
    assert view.chart.is_curve
    lab.drag(view, view.point_of(10), view.chart.axes.point(1, -0.5))
    assert [each.numbers[10] for each in lab.document.table.columns] == pytest.approx(
        [1, -0.5], abs=0.05
    )


def test_neurons_show_their_own_maps(lab):
    view = lab.window.network.view
    plain = view.grab().toImage()
    lab.press("Ctrl+Shift+M")
    assert view.grab().toImage() != plain
    model, map_grid = lab.document.model, lab.document.map_grid
    expected = 1 / (
        1
        + np.exp(
            -(
                map_grid.inputs(model, LARGE) @ model.network.weights(1)[3]
                + model.network.biases(1)[3]
            )
        )
    )
    assert np.allclose(NeuronPictures(map_grid, model, LARGE)._shades(1)[3], expected)


def test_digits_are_shown_as_pictures(lab):
    lab.load("digits")
    lab.click_cell(1, "digit")
    pictures = lab.window.side.show_page("map").picture[0]
    image, box = pictures.grab().toImage(), pictures.sample_box
    ink = np.array([each.numbers[1] for each in lab.document.table.in_role("input")])
    centres = [
        box.topLeft() + QPointF(x + 0.5, y + 0.5) * box.width() / 8
        for y in range(8)
        for x in range(8)
    ]
    assert (
        np.corrcoef(ink, [image.pixelColor(centre.toPoint()).lightness() for centre in centres])[
            0, 1
        ]
        < -0.99
    )


def test_hidden_panels_ask_nothing_of_the_trainer(lab):
    lab.window.side.show_page("arithmetic")
    lab.press("Ctrl+G")
    lab.settle()
    assert lab.document.report.findings.worked and lab.document.report.findings.gradient
    lab.window.side.show_page("results")
    lab.press("Ctrl+G")
    lab.steps(1)
    assert not (lab.document.report.findings.worked or lab.document.report.findings.gradient)


@pytest.mark.parametrize("name", ["x", "y"])
def test_a_wild_cell_stretches_the_axes_only_if_training_takes_it(lab, name):
    def highest():
        view = lab.window.side.show_page("map").view
        lab.window.grab()
        panel = lab.window.side.show_page("ask")
        lab.window.grab()
        ends = [getattr(axes, name).high for axes in (view.chart.axes, panel.response.axes)]
        return ends + [panel.fields[0].span.high] * (name == "x")

    xs = np.linspace(0, 10, 100).round(2)
    lab.load(table_of({"x": xs}, {"y": xs + 0.5}))
    lab.steps(2)
    highest()
    lab.edit_cell(5, name, "9999")
    lab.settle()
    assert lab.snapshot.stage.wild_cells
    assert max(highest()) < 13
    lab.set_setting("skip_wild", False)
    lab.settle()
    assert min(highest()) > 9999

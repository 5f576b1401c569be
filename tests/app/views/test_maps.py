import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from tables import cells, column, flowers

from backproplab.app.charts.outputs import draw_surface
from backproplab.app.maps.neuron_lines import NeuronLines
from backproplab.app.network.frame.neuron_pictures import IN_A_TIP, NeuronPictures
from backproplab.app.painting import contours
from backproplab.app.theme import class_colour
from backproplab.engine import table_of
from backproplab.engine.network import textbook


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


def test_with_two_inputs_neurons_show_their_own_maps(lab):
    view, model, map_grid = lab.window.network.view, lab.document.model, lab.document.map_grid
    sums = (
        map_grid.inputs(model, IN_A_TIP) @ model.network.weights(1)[3] + model.network.biases(1)[3]
    )
    assert np.allclose(
        NeuronPictures(map_grid, view.scene, IN_A_TIP).shades(1)[3], np.tanh(sums / 2)
    )
    assert all(layer.is_square for layer in view.scene.layout)
    lab.press("Ctrl+Shift+M")
    assert not any(layer.is_square for layer in view.scene.layout)


@pytest.mark.parametrize("name", ["xor", "surface", "moons"])
@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_a_value_has_one_colour_in_a_neuron_and_on_the_map(lab, name, theme):
    lab.load(name, cycles=300)
    lab.menu("View", "Theme", theme)
    lab.train_to_the_end()
    lab.press("Ctrl+Shift+M")
    network_view, (_, view, _) = lab.window.network.view, drawn_map(lab)
    model, row = lab.document.model, np.array([3])
    lab.document.selection.select_row(3)
    box = network_view.scene.layout[-1].box(0)
    inside = (
        network_view.grab().toImage().pixelColor(QPointF(box.center().x(), box.top() + 5).toPoint())
    )
    with QPainter(ground := QImage(8, 8, QImage.Format.Format_RGB32)) as painter:
        outputs = model.outputs(lab.document.table, row).repeat(4, axis=0)
        draw_surface(painter, QRectF(0, 0, 8, 8), view.standard, outputs, 2)
    lab.menu("View", "Theme", "Light")
    assert inside.getRgb() == pytest.approx(ground.pixelColor(4, 4).getRgb(), abs=4)


@pytest.mark.parametrize("size", [(1024, 640), (1900, 700), (1100, 1000)])
def test_a_circle_is_round(lab, size):
    lab.load("circle")
    lab.window.resize(*size)
    axes = drawn_map(lab)[1].chart.axes
    across, up = axes.point(1, 1) - axes.point(0, 0), axes.point(0, 0) - axes.point(1, 1)
    assert across.x() == pytest.approx(up.y())


def test_a_neuron_s_line_is_where_its_sum_is_zero(lab):
    lab.load("circle")
    lab.steps(20)
    model, axes = lab.document.model, drawn_map(lab)[1].chart.axes
    lines, met = NeuronLines.of(model, lab.document.map_grid, None, True), 0
    for number, sums in lines.sums.items():
        for x, y in contours(sums, [0], axes.area).tolist():
            table = model.schema.read(axes.values_at(QPointF(x, y)))
            inputs = model.encoder.encode_inputs(table, np.array([0]))
            assert textbook.forward(model.network, inputs)[0][1][0, number - 1] == pytest.approx(
                0, abs=1e-9
            )
            met += 1
    assert met > 2 * len(lines.sums)
    with_lines = drawn_map(lab)[2]
    lab.menu("View", "Neuron Lines")
    assert drawn_map(lab)[2] != with_lines


def test_an_amount_has_contours(lab):
    lab.load("surface")
    assert "Contours are" in drawn_map(lab)[0].note.text()
    down, across = np.mgrid[-9.5:10, -9.5:10]
    ring = contours(np.hypot(across, down), [6], QRectF(-100, -100, 200, 200))
    assert np.hypot(*ring.T) == pytest.approx(60, abs=0.3)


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
        ends = [getattr(view.chart.axes, name).high]
        return [*ends, panel.fields[0].span.high if name == "x" else panel.profiler.axes[0].high]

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
    lab.steps(1)
    assert min(highest()) > 500


@pytest.mark.parametrize("has_classes", [False, True])
def test_of_many_inputs_the_map_starts_with_those_that_tell_most(lab, has_classes):
    inputs = np.random.default_rng(0).normal(size=(200, 12))
    amounts = inputs[:, 4] - inputs[:, 9]
    lab.load(table_of(inputs, {"y": np.where(amounts > 0, "a", "b") if has_classes else amounts}))
    assert [span.name for span in lab.document.map_grid.spans(lab.document.model)] == ["x5", "x10"]


def test_a_date_input_has_dates_on_its_axis(lab):
    days = np.random.default_rng(0).permutation(300)
    table = table_of({"day": np.datetime64("2020-01-01") + days, "size": days % 7}, {"y": days})
    lab.load(table.with_columns(table.columns[0].as_role("input")))
    ticks = drawn_map(lab)[1].chart.axes.x.ticks(6)
    assert [text for _, text in ticks][:2] == ["2020-01", "2020-03"]

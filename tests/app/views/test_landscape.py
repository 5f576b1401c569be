import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from backproplab.app.charts.axes import Axes, Axis
from backproplab.app.compare.landscape.paths import draw_path
from backproplab.app.compare.landscape.survey import surveys
from backproplab.engine import table_of
from backproplab.engine.progress import unwatched


def surveyed(lab):
    panel = lab.window.side.show_page("landscape")
    lab.settle()

    def is_done():
        """A survey's notes resize the view at the next layout, which asks for another."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        panel.view.grab()
        return not panel.view.surveyor.is_busy

    lab.wait(is_done)
    return panel, panel.view, panel.view.survey


def line(lab, **settings):
    """One weight and one bias, whose best values are 2 and −1."""
    xs = np.linspace(0, 2, 9)
    plain = {"recipe": "textbook", "hidden": (), "output": "linear", "optimiser": "descent"}
    plain |= {"scale_inputs": False, "scale_standards": False, "validation": 0, "l2": 0}
    plain |= {"batch_size": 0, "rate": 0.3, "precision": 0, "cycles": 150, "stall_limit": 0}
    lab.load(table_of({"x": xs}, {"y": 2 * xs - 1}), **plain | settings)


def parameters(lab):
    lab.settle()
    return lab.snapshot.model.network.parameters


def test_it_comes_coarse_first_and_is_lowest_at_the_best_weights(lab):
    line(lab)
    lab.train_to_the_end()
    survey = surveyed(lab)[2]
    losses, grid = survey.terrain.losses, survey.window.grid(len(survey.terrain.losses))
    lowest = survey.plane.through(parameters(lab), grid.reshape(-1, 2)[losses.argmin()])
    assert lowest == pytest.approx([2, -1], abs=0.15)
    assert survey.plane.through(parameters(lab), survey.path.parameters[0]) == pytest.approx(
        lab.snapshot.stage.start.parameters
    )
    trail = lab.document.request_trail().result()
    sides = [len(each.terrain.losses) for each in surveys(survey.question, trail, None, unwatched)]
    assert sides == sorted(set(sides)) and sides[0] < 16 and sides[-1] == len(losses)


def test_a_drag_sets_the_weights_and_the_ground_holds_still(lab):
    line(lab)
    _, view, before = surveyed(lab)
    start = parameters(lab)
    assert (view.axes.x.name, view.axes.y.name) == ("x → y", "Bias of y")
    lab.drag(view, view.axes.point(0, 0), view.axes.point(0.1, 0.3), view.axes.point(0.5, -0.25))
    assert parameters(lab) == pytest.approx([0.5, -0.25], abs=0.02)
    after = surveyed(lab)[2]
    assert (after.window, after.terrain) == (before.window, before.terrain)
    lab.press("Ctrl+Z")
    assert np.array_equal(parameters(lab), start)


def test_training_goes_on_from_where_a_drag_ends(lab):
    lab.load("xor", speed=60, precision=0)
    lab.train_past(5)
    view = lab.window.side.show_page("landscape").view
    lab.wait(lambda: view.survey)
    view.grab()
    middle = view.axes.area.center()
    lab.drag(view, middle, middle + QPointF(30, 30))
    lab.wait(lambda: lab.snapshot.stage.marks)
    lab.wait(lambda: lab.snapshot.cycle > lab.snapshot.stage.marks[0].cycle)


def test_momentum_is_seen_to_overshoot_beside_a_pinned_run(lab):
    line(lab)
    lab.train_to_the_end()
    lab.press("Ctrl+P")
    lab.wait(lambda: lab.document.contents.pins)
    lab.set_setting("momentum", 0.9)
    lab.train_to_the_end()
    survey = surveyed(lab)[2]
    paths = survey.pin_paths[0], survey.path.parameters
    plain, swinging = (survey.plane.through(parameters(lab), path)[:, 0] for path in paths)
    assert plain[0] == pytest.approx(swinging[0])
    assert plain.max() < 2.001 and swinging.max() > 2.2


def test_two_weights_are_chosen_and_a_pin_of_other_layers_is_named(lab):
    lab.steps(5)
    lab.press("Ctrl+P")
    lab.wait(lambda: lab.document.contents.pins)
    lab.press("Alt+2", "+")
    panel, view, _ = surveyed(lab)
    panel.across.setFocus()
    lab.press("Down", "Down")
    surveyed(lab)
    assert view.axes.x.name == "x2 → hidden 1"
    assert "1 pin with other layers" in panel.notes[1].text()
    before = parameters(lab)
    view.setFocus()
    lab.press("Right")
    assert np.flatnonzero(~np.isclose(parameters(lab), before)).tolist() == [1]


def test_a_diverged_run_has_a_landscape(lab):
    line(lab, rate=1000)
    assert lab.train_to_the_end().reason == "diverged"
    assert surveyed(lab)[1].axes


def test_a_pinned_path_shows_on_ground_of_its_own_colour(qapp):
    image, teal = QImage(40, 40, QImage.Format.Format_RGB32), QColor("teal")
    image.fill(teal)
    axes = Axes(Axis("", 0, 1), Axis("", 0, 1), QRectF(image.rect()))
    with QPainter(image) as painter:
        draw_path(painter, axes, np.array([[0, 0.5], [1, 0.5]]), teal, has_rim=True)
    across = [image.pixelColor(20, y).lightness() for y in range(40)]
    assert np.ptp(across) > 15

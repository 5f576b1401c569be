import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetricsF, QImage, QPainter
from saved_projects import SAVED
from tables import cells, flowers

from backproplab.app.charts.error_ranges import height_span, outline, pieces_below
from backproplab.app.charts.error_ticks import value_text, value_ticks
from backproplab.app.plot.overlay import Overlay
from backproplab.app.plot.wording import hover_lines
from backproplab.engine import example, open_project, prepare, table_of
from backproplab.engine.table import truth_table


def drawn(lab):
    return [curve.getData() for curve in lab.window.plot.plot.curves if curve.isVisible()]


def choose(lab, ending):
    entry = next(e for e in lab.window.plot.entries if e.text().replace("&", "").endswith(ending))
    assert entry.isEnabled()
    entry.trigger()


def labels(lab):
    lab.window.plot.plot.grab()
    return lab.window.plot.plot.labels


def noisy_line():
    random = np.random.default_rng(0)
    x = random.normal(size=(80, 3))
    return table_of(x, {"price": 5000 + 900 * (x[:, 0] + random.normal(0, 0.6, 80))})


def test_the_loss_then_the_current_and_best_error_on_either_scale(lab):
    lab.load("xor", rate=60)
    lab.steps(12)
    ((_, losses),) = drawn(lab)
    assert np.allclose(10**losses, lab.snapshot.curves.loss)
    choose(lab, "Error")
    errors = lab.snapshot.curves.error
    (_, best), (cycles, current) = drawn(lab)
    assert cycles.tolist() == list(range(13))
    assert np.allclose(10**current, errors)
    assert np.allclose(10**best, np.minimum.accumulate(errors))
    lab.press("Ctrl+L")
    assert np.array_equal(drawn(lab)[1][1], errors)


def test_validation_has_a_curve_of_its_own(lab):
    lab.load(flowers())
    lab.steps(3)
    assert drawn(lab)[0][1][-1] == pytest.approx(lab.snapshot.validation_loss)
    lab.press("Ctrl+L")
    choose(lab, "Error")
    assert 10 ** drawn(lab)[1][1][-1] == pytest.approx(lab.snapshot.validation_error)


def test_hovering_names_the_cycle_and_a_new_attempt(lab):
    lab.load("xor-classic", stall_limit=2, cycles=30)
    lab.train_to_the_end()
    cycle = lab.snapshot.stage.marks[0].cycle
    _, lines = hover_lines(lab.snapshot, "loss", cycle + 0.2, 0.5)
    assert (lines[0], lines[-1]) == (f"Cycle {cycle}", "New attempt, 13 hidden")
    plot = lab.window.plot.plot
    plain = plot.grab().toImage()
    lab.move(plot.viewport(), plot.area.center())
    assert plot.grab().toImage() != plain


def test_thinning_keeps_spikes_and_the_newest_point():
    errors = np.linspace(1, 0.1, 2001)
    errors[777] = 50
    cycles, heights = outline(np.arange(2001.0), np.column_stack([errors, errors]), 16)
    assert len(cycles) < 300
    assert (heights.max(), cycles[-1], heights[-1]) == (50, 2000, 0.1)


def test_dragging_rewinds_across_an_edit_and_training_goes_on_from_there(lab):
    lab.load("xor", cycles=60)
    lab.train_to_the_end()
    lab.edit_cell(0, "y", "1")
    lab.train_to_the_end()
    plot, edited = lab.window.plot.plot, cells(lab.document.table)
    lab.drag(plot.viewport(), *(QPointF(plot.x_of(cycle), 40) for cycle in (100, 70, 30)))
    lab.settle()
    expected = prepare(example("xor"))
    expected.train(lab.snapshot.cycle)
    assert lab.snapshot.cycle == pytest.approx(30, abs=1)
    assert np.array_equal(lab.snapshot.model.network.parameters, expected.model.network.parameters)
    assert lab.shown("y") == ["0", "1", "1", "0"]
    assert (
        np.array(lab.shown("y", "output"), float).tolist()
        == expected.model.predict(lab.document.table)["y"].tolist()
    )
    assert "with the present samples" in lab.window.status.text()

    lab.menu("Train", "Use the Old Samples")
    lab.settle()
    assert lab.shown("y") == ["0", "1", "1", "0"]
    lab.train_to_the_end()
    assert (lab.snapshot.cycle, lab.snapshot.stage.marks) == (60, ())
    lab.press("Ctrl+Z")
    assert cells(lab.document.table) == edited


def test_a_replay_ends_where_the_run_did(lab):
    lab.load("xor", cycles=3)
    lab.train_to_the_end()
    end, seen = lab.snapshot, []
    lab.document.progressed.connect(lambda: seen.append(lab.snapshot.cycle))
    lab.press("Ctrl+R")
    lab.wait(lambda: not lab.document.run.is_running)
    assert seen == [0, 1, 2, 3]
    assert lab.snapshot.stage.stop == end.stage.stop


def test_keys_move_through_the_past(lab):
    lab.steps(6)
    for keys, cycle in (("Left", 5), ("Home", 0), ("F10", 1), ("End", 6)):
        lab.press("Alt+4", keys)
        lab.settle()
        assert lab.snapshot.cycle == cycle
    assert not lab.document.report.is_rewound


def test_a_jump_at_an_edit_is_drawn_as_one_rise():
    bounds = np.array([[0.3, 0.3], [0.2, 0.2], [0.1, 0.9], [0.8, 0.8], [0.7, 0.7]])
    _, heights = outline(np.arange(5.0), bounds, 1)
    assert np.count_nonzero(np.diff(heights) > 0) == 1


def test_overfitting_shows_its_u_and_the_kept_cycle_is_marked(lab):
    room = {"validation": 0.3, "hidden": (40, 40), "l2": 0, "cycles": 600, "stall_limit": 0}
    lab.load(noisy_line(), patience=0, **room)
    lab.train_to_the_end()
    plot, (cycle, lowest) = lab.window.plot.plot, lab.snapshot.lowest_validation_loss
    assert f"lowest: cycle {cycle}" in labels(lab)
    assert plot.share_of(lab.snapshot.validation_loss) - plot.share_of(lowest) > 0.2
    lab.load(noisy_line(), patience=100, line_fallback=False, **room)
    assert f"kept: cycle {lab.train_to_the_end().kept_cycle}" in labels(lab)


def test_the_error_in_units_is_offered_only_for_one_number(lab):
    lab.load(noisy_line(), patience=50)
    lab.steps(3)
    choose(lab, "Units")
    assert 10 ** drawn(lab)[1][1][-1] == pytest.approx(lab.snapshot.own_error)
    assert lab.snapshot.own_error > 100
    lab.load(flowers())
    panel = lab.window.plot
    assert [(each.isEnabled(), each.isChecked()) for each in panel.entries[:3]] == [
        (True, False),
        (True, True),
        (False, False),
    ]
    assert panel.chooser.text() == "Mean error"


def test_the_axis_fits_the_curve_and_not_a_far_precision(lab):
    lab.load(noisy_line(), precision=1e-6, cycles=60, patience=500)
    lab.train_to_the_end()
    choose(lab, "Error")
    plot, errors = lab.window.plot.plot, lab.snapshot.curves.error
    assert plot.share_of(errors.max()) - plot.share_of(errors.min()) > 0.6
    assert "precision 1e-6 ↓" in labels(lab)
    lab.load("xor")
    lab.train_to_the_end()
    assert "precision 0.01" in labels(lab)


@pytest.mark.parametrize("is_log", [False, True])
def test_neither_a_huge_first_value_nor_a_zero_flattens_the_rest(is_log):
    values = np.r_[1e12, np.linspace(5, 1, 99), 0]
    heights = np.r_[np.log10(values[:-1]), -300] if is_log else values
    bottom, top = height_span([(np.arange(101.0), heights)], np.zeros(0), None, is_log)
    assert (heights[1] - heights[-2]) / (top - bottom) > 0.25
    assert bottom <= heights[-2] < heights[1] <= top


@given(
    power=st.floats(-20, 20),
    spread=st.floats(-9, 12),
    lines=st.integers(4, 40),
    is_log=st.booleans(),
)
def test_any_range_has_ticks_that_differ_and_have_room(power, spread, lines, is_log):
    values = 10**power * np.array([1 + 10**spread, 1])
    heights = np.log10(values) if is_log else values
    bottom, top = height_span([(np.arange(2.0), heights)], np.zeros(0), None, is_log)
    ticks = value_ticks(bottom, top, is_log, (top - bottom) / lines)
    places = ((np.log10(ticks) if is_log else np.array(ticks)) - bottom) / (top - bottom)
    written = [float(value_text(t).replace("−", "-").replace(",", "")) for t in ticks]
    assert len(ticks) >= 2
    assert written == pytest.approx(ticks, rel=1e-9, abs=0)
    assert np.diff(places).min() > 0.999 / lines
    assert -1e-9 <= places[0] < places[-1] <= 1 + 1e-9


@pytest.mark.parametrize(("times", "size"), [(1, (290, 88)), (2, (380, 130))])
def test_no_tick_is_cut_or_crowded_in_a_small_plot(lab, times, size):
    lab.load(noisy_line(), cycles=1500, patience=0, stall_limit=0)
    lab.train_to_the_end()
    choose(lab, "Units")
    plot, font = lab.window.plot.plot, lab.window.font()
    font.setPointSizeF(font.pointSizeF() * times)
    plot.setFont(font)
    plot.setFixedSize(*size)
    lab.settle()
    metrics = QFontMetricsF(plot.small_font)
    line, width_of = metrics.height(), metrics.horizontalAdvance
    assert min(len(plot.value_ticks), len(plot.cycle_ticks)) >= 2
    assert -np.diff([y for y, _ in plot.value_ticks]).max() >= line
    for y, text in plot.value_ticks:
        assert width_of(text) < plot.area.left() - 5
        assert line / 2 <= y <= size[1] - line / 2
    edges = [x + side * width_of(text) / 2 for x, text in plot.cycle_ticks for side in (-1, 1)]
    assert [0, *edges, size[0]] == sorted([0, *edges, size[0]])


def test_an_older_project_has_errors_but_no_losses_to_show(lab):
    lab.load(open_project(SAVED / "version-2.bplab"))
    assert all(len(cycles) <= 1 for cycles, _ in drawn(lab))
    lab.window.plot.plot.grab()
    choose(lab, "Error")
    assert len(drawn(lab)[-1][0]) > 5


def test_a_line_that_leaves_the_plot_is_cut_at_its_top_for_a_drawing():
    pieces = pieces_below(np.arange(5.0), np.array([3.0, 1, 1, 5, 1]), 2)
    assert pieces == [[(0.5, 2), (1, 1), (2, 1), (2.25, 2)], [(3.75, 2), (4, 1)]]


def test_a_falling_curve_is_not_made_to_swing_by_a_jump_after_it():
    errors = np.append(np.geomspace(1, 0.01, 28), 0.9)
    cycles, heights = outline(np.arange(29.0), np.column_stack([errors, errors]), 4)
    assert heights == pytest.approx(errors[cycles.astype(int)])
    assert (np.diff(cycles) >= 0).all()


def test_a_marks_label_keeps_clear_of_the_curve(lab):
    lab.load("xor", rate=0.001)
    lab.steps(2)
    lab.edit_cell(0, "y", "1")
    lab.steps(6)
    plot, image = lab.window.plot.plot, QImage(9, 9, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        (overlay := Overlay(painter, plot)).draw_marks(lab.snapshot)
    [(box, text)] = overlay.labels
    assert text == "Samples edited" and not plot.covered(box)
    assert plot.covered(box.translated(0, plot.area.top() - box.top()))


def test_the_key_forgets_a_run_that_is_gone(lab):
    key = lab.window.plot.picture[-1]
    lab.load(truth_table(2))
    empty = key.grab().toImage()
    lab.load(example("iris"))
    lab.steps(2)
    assert key.grab().toImage() != empty
    lab.load(truth_table(2))
    assert key.grab().toImage() == empty

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from tables import cells, flowers

from backproplab.app.charts.error_ranges import outline
from backproplab.app.plot.overlay import hover_lines
from backproplab.engine import example, prepare


def drawn(lab):
    return [curve.getData() for curve in lab.window.plot.plot.curves if curve.isVisible()]


def test_current_and_best_error_on_either_scale(lab):
    lab.load("xor", rate=60)
    lab.steps(12)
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
    assert 10 ** drawn(lab)[1][1][-1] == pytest.approx(lab.snapshot.validation_error)


def test_hovering_names_the_cycle_and_a_new_attempt(lab):
    lab.load("xor-classic", stall_limit=2, cycles=30)
    lab.train_to_the_end()
    cycle = lab.snapshot.stage.marks[0].cycle
    _, lines = hover_lines(lab.snapshot, cycle + 0.2, 0.5)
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

"""The buttons, the thread and its signal."""

import time

import numpy as np
import pytest
from PySide6.QtCore import Qt
from tables import flowers

from backproplab.engine import Project, example, prepare, train


def weights(lab):
    return lab.snapshot.model.network.parameters


def record(lab):
    reports = []
    lab.document.progressed.connect(lambda: reports.append(lab.document.report))
    return reports


def test_a_newcomer_trains_xor_and_then_changes_a_standard(lab):
    assert lab.window.status.text().startswith("Ready")
    lab.document.run.set_speed(0)
    assert lab.train_to_the_end().reason == "precision"
    assert lab.window.status.text().startswith("Reached precision 0.01 after")
    assert np.allclose(np.array(lab.shown("y", "output"), float), [0, 1, 1, 0], atol=0.04)

    lab.edit_cell(0, "y", "0.7")
    lab.settle()
    assert float(lab.shown("y", "error")[0]) == pytest.approx(0.7, abs=0.04)
    assert lab.train_to_the_end().reason == "precision"
    assert float(lab.shown("y", "output")[0]) == pytest.approx(0.7, abs=0.04)


def test_up_to_sixty_a_second_each_cycle_has_exactly_one_signal(lab):
    lab.load("xor-classic", speed=60, cycles=40, stall_limit=3)
    reports = record(lab)
    lab.train_to_the_end()
    assert lab.snapshot.stage.attempt > 1
    assert [report.snapshot.cycle for report in reports] == list(range(1, 41))


def test_at_full_speed_at_most_one_signal_is_in_flight(lab):
    lab.load("xor", precision=0, cycles=10**12)
    lab.train_past(1000)
    sent = []
    lab.document.training_thread.reported.connect(sent.append, Qt.ConnectionType.DirectConnection)
    time.sleep(0.3)  # The window is busy, and takes none of them.
    assert len(sent) <= 1
    lab.train_past(lab.snapshot.cycle + 1000)


def test_weights_error_and_history_belong_to_one_cycle(lab):
    lab.load("xor", precision=0, cycles=10**12)
    reports = record(lab)
    lab.press("F5")
    lab.wait(lambda: len(reports) > 8)
    lab.pause()
    for snapshot in (report.snapshot for report in reports):
        outputs = snapshot.model.predict(snapshot.stage.table)["y"]
        assert snapshot.error == pytest.approx(np.abs(outputs - [0, 1, 1, 0]).mean(), rel=1e-12)
        assert snapshot.curves.error[-1] == snapshot.error
        assert np.isfinite(snapshot.curves.error).all()


@pytest.mark.parametrize("name", ["xor-classic", "iris"])
def test_speed_and_pauses_change_no_bit(lab, name):
    lab.load(name, speed=60)
    lab.train_past(3)
    lab.pause()
    lab.steps(2)
    lab.document.run.set_speed(300)
    lab.train_past(lab.snapshot.cycle + 5)
    lab.pause()
    lab.document.run.set_speed(0)
    lab.train_to_the_end()
    assert np.array_equal(weights(lab), train(example(name)).model.network.parameters)


def test_step_reset_and_new_weights(lab):
    start = weights(lab)
    lab.steps(3)
    expected = prepare(example("xor"))
    expected.train(3)
    assert lab.window.controls.figures.cycle.value.text() == "3"
    assert np.array_equal(weights(lab), expected.model.network.parameters)
    lab.press("Shift+F5")
    lab.settle()
    assert lab.snapshot.cycle == 0
    assert np.array_equal(weights(lab), start)
    lab.press("Ctrl+F5")
    lab.settle()
    assert not np.array_equal(weights(lab), start)


def test_train_goes_on_after_the_end(lab):
    lab.load("xor", cycles=50)
    assert lab.train_to_the_end().reason == "cycle-limit"
    lab.train_to_the_end()
    assert lab.snapshot.cycle == 100


def test_an_edit_in_training_keeps_the_weights_and_marks_the_plot(lab):
    lab.load("xor", speed=60)
    expected = prepare(Project(lab.document.table, lab.document.settings))
    lab.train_past(5)
    lab.edit_cell(0, "y", "1")
    lab.wait(lambda: lab.snapshot.stage.marks)
    assert lab.document.run.is_running
    (mark,) = lab.snapshot.stage.marks
    lab.train_past(mark.cycle + 3)
    lab.pause()
    expected.train(mark.cycle)
    expected.change(lab.document.table)
    expected.reach(lab.snapshot.cycle)
    assert np.array_equal(weights(lab), expected.model.network.parameters)


def test_the_rate_changes_in_mid_run(lab):
    lab.load("xor", speed=60)
    lab.train_past(3)
    lab.set_setting("rate", "2")
    lab.wait(lambda: lab.snapshot.stage.settings.rate == 2)
    assert lab.snapshot.stage.marks[0].text == "Rate 2"
    assert lab.snapshot.stage.marks[0].cycle > 3
    assert lab.document.run.is_running


def test_reset_another_example_and_quit_in_mid_run(lab):
    lab.load("xor", precision=0, cycles=10**12)
    lab.train_past(1000)
    reports = record(lab)
    lab.press("Shift+F5")
    lab.settle()
    assert {report.snapshot.cycle for report in reports} == {0}
    lab.train_past(1000)
    lab.menu("File", "Examples", "Full adder")
    lab.settle()
    assert (lab.snapshot.cycle, lab.snapshot.model.network.shape.sizes[0]) == (0, 3)
    assert not lab.document.run.is_running
    lab.train_past(2)
    lab.press("Ctrl+Q")
    assert not lab.window.isVisible()
    assert lab.document.training_thread.isFinished()


def test_divergence_is_said_and_the_window_goes_on(lab):
    lab.load(flowers(), optimiser="descent", rate=1e9, activation="relu", output="linear")
    assert lab.train_to_the_end().reason == "diverged"
    assert lab.window.status.text().startswith("Diverged")
    assert np.isfinite(weights(lab)).all()
    lab.window.grab()


def test_a_network_past_the_limit_is_refused_in_place_and_undone(lab):
    lab.steps(4)
    lab.set_setting("hidden", "9000, 9000")
    lab.settle()
    assert "the limit is 5,000,000" in lab.window.status.text()
    lab.menu("Edit", "Undo")
    lab.settle()
    assert lab.snapshot.cycle == 4


def test_training_goes_on_through_a_string_of_edits(lab):
    lab.load("xor", speed=30)
    lab.train_past(1)
    lab.edit_cell(0, "y", "1")
    lab.document.run.set_speed(0)
    lab.wait(lambda: not lab.document.run.is_running)
    lab.document.run._editing_until += (
        3600  # However slow the machine, the next edit comes in time.
    )
    lab.edit_cell(1, "y", "0")
    lab.wait(lambda: not lab.document.run.is_running)
    assert [round(float(text)) for text in lab.shown("y", "output")] == [1, 0, 1, 0]

import time

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from backproplab.app.document.pins import pin_labels
from backproplab.engine import Place, open_project, table_of
from backproplab.engine.number_text import significant


def weights(lab):
    return lab.snapshot.model.network.parameters


def test_a_pinned_run_keeps_its_curve_and_is_restored(lab):
    lab.load("xor")
    start = weights(lab)
    lab.train_to_the_end()
    first, cycle = weights(lab), lab.snapshot.cycle
    lab.press("Ctrl+P")
    lab.set_setting("rate", "2")
    lab.settle()
    assert np.array_equal(weights(lab), start)
    lab.train_to_the_end()
    second = weights(lab)
    assert pin_labels(lab.document.contents.pins, lab.document.settings) == ["Rate 5"]
    assert lab.window.plot.plot.curves[0].getData()[0][-1] == cycle
    lab.click(lab.window.side.page("compare").runs.restore_buttons[0])
    lab.settle()
    assert (lab.document.settings.rate, lab.snapshot.cycle) == (5, cycle)
    assert np.array_equal(weights(lab), first)
    lab.menu("Edit", "Undo")
    lab.settle()
    assert np.array_equal(weights(lab), second)


@pytest.mark.parametrize("measure", ["mean", "max"])
def test_a_pin_shows_the_error_of_the_weights_that_it_restores(lab, tmp_path, measure):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 80)).round(3)
    lab.load(table_of({"a": a, "b": b}, a + noise / 2), measure=measure, line_fallback=False)
    kept = lab.train_to_the_end().kept_cycle
    last, error = lab.snapshot.curves.error[-1], significant(lab.snapshot.error, 3)
    assert significant(last, 3) != error
    lab.press("Ctrl+P")
    lab.window.files.save_to(tmp_path / "work.bplab")
    lab.load(open_project(tmp_path / "work.bplab"))
    panel = lab.window.side.show_page("compare")
    texts = [each.text() for each in panel.findChildren(QLabel)]
    assert f"Error {error}, cycle {kept:,} of {lab.snapshot.cycle:,}" in texts
    lab.press("Shift+F5")
    lab.click(panel.runs.restore_buttons[0])
    lab.settle()
    assert significant(lab.snapshot.error, 3) == error


def test_a_pin_s_long_name_takes_the_whole_line(lab):
    lab.steps(2)
    lab.press("Ctrl+P")
    lab.document.edit_settings("Change", rate=0.01, hidden=(8, 8), optimiser="rprop", l2=0.1)
    lab.settle()
    runs = lab.window.side.page("compare").runs
    widths = [each.width() for each in runs.widget().findChildren(QLabel) if each.wordWrap()]
    assert min(widths) > runs.width() / 2


def test_undo_brings_back_a_run_that_a_setting_replaced(lab):
    lab.steps(5)
    trained = weights(lab)
    lab.set_setting("hidden", "3")
    lab.steps(2)
    lab.menu("Edit", "Undo")
    lab.settle()
    assert lab.snapshot.cycle == 5
    assert np.array_equal(weights(lab), trained)


def test_advice_appears_its_fix_works_and_is_undone(lab):
    lab.load("xor", hidden=(), cycles=5000)
    lab.train_to_the_end()
    assert "No straight line" in lab.notice()
    lab.click(lab.window.caption.remedy)
    lab.wait(lambda: not lab.document.run.is_running)
    assert (lab.snapshot.stage.stop.reason, lab.notice()) == ("precision", "")
    lab.press("Ctrl+Z")
    lab.settle()
    assert (lab.document.settings.hidden, lab.snapshot.cycle) == ((), 5000)


def test_contradicting_rows_are_selected_and_dismissed_advice_stays_away(lab):
    lab.click_cell(4, "x1")
    lab.type("1\t-1\t0\n")
    lab.steps(1)
    assert "2 rows have the same inputs" in lab.notice()
    lab.click(lab.window.caption.remedy)
    assert lab.sheet.selected_rows().tolist() == [2, 4]
    lab.steps(2)
    assert lab.notice() == ""


def test_undo_and_redo_swap_runs_however_busy_the_thread_is(lab):
    lab.steps(5)
    lab.document.edit_settings("Rate", rate=2)
    lab.document.edit_settings("Layers", hidden=3)
    lab.steps(2)
    lab.press("Shift+F5")
    lab.document.training_thread.post(lambda _: time.sleep(0.1))
    lab.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    lab.settle()
    assert (lab.snapshot.cycle, lab.snapshot.stage.settings.rate) == (5, 5)
    lab.press("Ctrl+Y", "Ctrl+Y")
    lab.settle()
    assert (lab.snapshot.cycle, lab.snapshot.model.network.shape.hidden) == (2, (3,))


def test_typed_weights_and_what_was_learned_from_them_survive_undo(lab):
    start, place = weights(lab), Place(1, 0, 0)
    lab.window.network.view.edits.set_weight(place, 0.5)
    lab.press("Ctrl+F5", "Ctrl+Z")
    lab.settle()
    assert lab.snapshot.model.network[place] == 0.5
    lab.steps(3)
    trained = weights(lab)
    for keys, expected in (("Ctrl+Z", start), ("Ctrl+Y", trained)):
        lab.press(keys)
        lab.settle()
        assert np.array_equal(weights(lab), expected)


def test_the_cycles_given_up_after_a_rewind_come_back_with_undo(lab):
    lab.steps(9)
    lab.document.run.rewind(2)
    lab.settle()
    lab.document.edit_test("Test", lab.document.table)
    lab.settle()
    assert (lab.snapshot.cycle, lab.document.report.latest.cycle) == (2, 9)
    lab.edit_cell(0, "y", "1")
    lab.settle()
    assert lab.document.report.latest.cycle == 2
    lab.press("Ctrl+Z")
    lab.settle()
    assert (lab.snapshot.cycle, lab.shown("y")[0]) == (9, "0")


def test_a_pin_that_was_undone_no_longer_restarts_the_run(lab):
    lab.steps(4)
    lab.press("Ctrl+P", "Ctrl+Z")
    lab.set_setting("rate", "2")
    lab.settle()
    assert lab.snapshot.cycle == 4

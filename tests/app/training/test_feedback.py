"""Training a network with feedback in the window."""

import numpy as np
from PySide6.QtGui import QGuiApplication

from backproplab.engine import example


def words(lab):
    lab.settle()
    return lab.window.side.page("arithmetic").text.toPlainText()


def test_the_walk_goes_back_through_the_rows_before(lab):
    lab.load(example("running-parity"), hidden=2)
    lab.click_cell(2, "bit")
    titles = []
    for _ in range(15):
        lab.press("F8")
        titles.append(words(lab).splitlines()[0])
    assert titles[8:12] == [
        "Deltas of the hidden layer",
        "1 step back: deltas at row 2",
        "2 steps back: deltas at row 1",
        "The gradient, step by step",
    ]
    assert titles[-1] == "Loss after the step"
    lab.window.side.page("arithmetic").copy.trigger()
    assert "2 steps back" in QGuiApplication.clipboard().text()


def test_a_cell_edited_in_mid_run_changes_the_later_answers_of_its_sequence_alone(lab):
    lab.load(example("running-parity"))
    lab.steps(3)
    table, rows = lab.document.table, np.arange(40)
    before = lab.snapshot.model.outputs(table, rows)
    lab.edit_cell(1, "bit", str(1 - int(table.columns[1].numbers[1])))
    lab.settle()
    assert lab.snapshot.cycle == 3
    after = lab.snapshot.model.outputs(lab.document.table, rows)
    assert np.flatnonzero(after != before).tolist() == table.sequences.rows(0)[1:].tolist()
    lab.steps(1)
    assert lab.snapshot.cycle == 4


def test_feedback_is_offered_first_and_marquardt_is_refused_by_name(lab):
    lab.load(example("addition"))
    lab.set_setting("feedback", "elman")
    lab.settle()
    assert lab.snapshot.model.network.shape[1].kind == "elman"
    lab.set_setting("optimiser", "levenberg-marquardt")
    assert "cannot train a network with feedback" in lab.refusal() + lab.notice()
    assert lab.document.settings.optimiser == "adam"


def test_a_pinned_gru_comes_back_after_an_elman_run(lab):
    lab.load(example("addition"))
    lab.steps(3)
    pinned = lab.snapshot.model.network
    lab.press("Ctrl+P")
    lab.set_setting("feedback", "elman")
    lab.steps(2)
    lab.click(lab.window.side.page("compare").runs.restore_buttons[0])
    lab.settle()
    assert (lab.snapshot.cycle, lab.document.settings.feedback) == (3, "gru")
    assert lab.snapshot.model.network.to_layers() == pinned.to_layers()

"""What undo leaves of an edit in the run."""

import numpy as np
import pytest
from tables import faults

EDITS = [lambda lab: lab.edit_cell(0, "heat", "3"), lambda lab: lab.set_setting("l2", 0.5)]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_that_no_cycle_followed_leaves_no_trace(lab, edit):
    lab.load(faults(), cycles=20, validation=0)
    stop, before = lab.train_to_the_end(), lab.snapshot
    edit(lab)
    for _ in range(2):
        lab.settle()
        assert lab.snapshot.stage.stop is None and lab.snapshot.stage.marks != before.stage.marks
        lab.menu("Edit", "Undo")
        lab.settle()
        assert (lab.snapshot.stage.stop, lab.snapshot.stage.marks) == (stop, before.stage.marks)
        np.testing.assert_array_equal(lab.snapshot.curves.buckets, before.curves.buckets)
        lab.menu("Edit", "Redo")


def test_neither_undo_nor_redo_takes_back_training(lab):
    lab.load(faults(), cycles=20, validation=0)
    lab.steps(3)
    lab.edit_cell(0, "heat", "3")
    lab.menu("Edit", "Undo")
    for cycle, entry in ((5, "Redo"), (7, "Undo")):
        lab.steps(2)
        lab.menu("Edit", entry)
        lab.settle()
        assert lab.snapshot.cycle == cycle

"""Random actions on the real window while it trains. ACTIONS=50000 gives the long form."""

import os

import numpy as np
import pytest
from random_actions import RestlessUser
from tables import cells

SEEDS = 2 if "ACTIONS" not in os.environ else 10
ACTIONS = int(os.environ.get("ACTIONS", 800)) // SEEDS


def check_the_outputs(lab):
    lab.pause()
    document, sheet = lab.document, lab.sheet.sheet
    assert sheet.table is document.table
    if document.report.problem:
        assert document.report.problem.kind != "fault"
        return
    assert lab.snapshot.stage.table is document.table
    assert lab.snapshot.stage.settings == document.settings
    rows = sheet.rows_at(np.arange(len(document.table)))
    for column in lab.snapshot.model.answers(document.table):
        shown = lab.shown(column.name, "output")
        if column.kind == "number":
            numbers = np.array([text.replace(",", ".") or "nan" for text in shown], float)
            assert np.array_equal(numbers, column.numbers[rows], equal_nan=True)
        else:
            assert shown == column.texts(rows)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_breaks_and_undo_restores_the_samples(lab, tmp_path, seed):
    user, opened = RestlessUser(lab, tmp_path, seed), [cells(lab.document.table)]
    lab.document.opened.connect(lambda: opened.append(cells(lab.document.table)))
    for done in range(1, ACTIONS + 1):
        user.act()
        if done % 20 == 0:
            check_the_outputs(lab)
            lab.press("F5")
        if done % 200 == 0:
            lab.document.undo_stack.setIndex(0)
            assert cells(lab.document.contents.table) == opened[-1]

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from strokes import DIGITS
from tables import pictures

from backproplab.engine import example
from backproplab.engine.responses import Handwriting


def draw(lab, pad, strokes, size, corner):
    lab.right_click(pad)
    for stroke in strokes:
        shares = np.array(stroke) * size + corner
        lab.drag(pad, *(pad.box.topLeft() + QPointF(*at) * pad.box.width() for at in shares))
    lab.settle()


def answer(panel):
    return panel.answers.bars[0][2]


def test_drawn_digits_are_read_wherever_and_however_small(lab):
    lab.load("digits")
    lab.train_to_the_end()
    panel = lab.window.side.show_page("ask")
    for size, corner in ((0.9, 0.05), (0.35, 0.6)):
        read = []
        for strokes in DIGITS.values():
            draw(lab, panel.pad, strokes, size, corner)
            read.append(answer(panel))
        assert (np.array(read) == list(DIGITS)).sum() >= 8
    assert np.array_equal(lab.window.network.view.scene.sample.numbers, panel.pad.cells)
    assert len(panel.answers.bars) == 11


def test_the_ink_is_sized_and_weighted_like_the_samples():
    table = example("digits").table
    samples = np.column_stack([each.numbers for each in table.in_role("input")]).reshape(-1, 8, 8)
    hand = Handwriting.of(table, 8)
    drawn = np.array([hand.cells([np.array(s) for s in each]) for each in DIGITS.values()])
    drawn = drawn.reshape(-1, 8, 8)
    assert drawn.mean() == pytest.approx(samples.mean(), rel=0.2)
    assert (drawn.min(), drawn.max()) == (0, 16)
    for axis in (1, 2):
        profiles = (each.mean(axis=(0, axis)) for each in (drawn, samples))
        own, theirs = (np.average(np.arange(8), weights=profile) for profile in profiles)
        assert own == pytest.approx(theirs, abs=0.25)


def test_dark_ink_on_white_paper_stays_so():
    table = pictures()
    flipped = (replace(c, numbers=255 - c.numbers * 20) for c in table.in_role("input"))
    cells = Handwriting.of(table.with_columns(*flipped), 7).cells([np.array([(0, 0), (0, 1.0)])])
    assert np.median(cells) == 255 and cells.min() < 160


def test_a_display_s_bars_are_clicked_on_and_off(lab):
    lab.load("seven-segment")
    lab.train_to_the_end()
    panel = lab.window.side.show_page("ask")
    pad = panel.pad
    assert answer(panel) == "0"
    for name, digit in (("middle", "8"), ("lower left", "9"), ("upper right", "5")):
        bar = pad.picture.bar(pad.box, lab.snapshot.model.input_names.index(name))
        lab.click(pad, bar.boundingRect().center())
        assert answer(panel) == digit
    lab.menu("View", "Inputs as a Picture")
    assert len(panel.fields) == 7 and not pad.isVisible()

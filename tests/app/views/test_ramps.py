"""The views of a network whose numbers have ramps."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from strokes import DIGITS

from backproplab.app.charts.shading import Shading
from backproplab.app.maps.neuron_lines import NeuronLines
from backproplab.app.painting import contours

from .test_maps import drawn_map
from .test_pad import answer, draw


def test_ramps_bend_a_neurons_line(lab):
    lab.load("circle", ramps=3)
    lab.steps(20)
    model, axes = lab.document.model, drawn_map(lab)[1].chart.axes
    misses = []
    for number, sums in NeuronLines.of(model, lab.document.map_grid, None, True).sums.items():
        line = contours(sums, [0], axes.area)
        for x, y in line[~np.isnan(line[:, 0])].tolist():
            inputs = model.inputs_for(
                model.schema.read(axes.values_at(QPointF(x, y))), np.arange(1)
            )
            misses.append(model.network.sums(1, inputs)[0, number - 1] / np.ptp(sums))
    assert len(misses) > 40
    assert np.abs(misses).max() < 0.01


def test_a_ramp_is_fully_coloured_at_its_ends(lab):
    lab.load("circle", ramps=3)
    model, table = lab.document.model, lab.document.table
    inputs = model.inputs_for(table, np.arange(len(table)))
    shades = Shading(model, table).shades(model.network.shape, 0, inputs)
    assert (shades[:, 2].min(), shades[:, 2].max()) == pytest.approx((-1, 1))


def test_digits_can_still_be_drawn_though_their_weights_are_no_picture(lab):
    lab.load("digits", ramps=2, cycles=15)
    lab.train_to_the_end()
    drawn_map(lab)
    assert lab.window.network.view.scene.picture is None
    panel = lab.window.side.show_page("ask")
    draw(lab, panel.pad, DIGITS["0"], 0.9, 0.05)
    assert answer(panel) == "0"

"""Loops, the unrolled network and the Memory tab, and a forecast's parts."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from backproplab.app.network.frame.curve import ActivationCurve
from backproplab.app.network.frame.tips import tip_lines
from backproplab.engine import Place, table_of
from backproplab.engine.network import UPDATE


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def scene_of(lab):
    lab.settle()
    lab.window.grab()
    return lab.window.network.view.scene


def test_moving_down_the_rows_hands_each_step_s_values_to_the_memory(lab):
    lab.load("addition", feedback="elman", hidden=(3,))
    network, before = lab.snapshot.model.network, np.zeros(3)
    lab.click_cell(0, "a")
    for _ in range(3):
        scene = scene_of(lab)
        sums = network.weights(1) @ scene.values[0] + network.biases(1) + network.loops(1) @ before
        assert scene.memory == pytest.approx(before)
        before = np.tanh(sums)
        assert scene.values[1] == pytest.approx(before)
        assert ActivationCurve.of(scene, 1).sums == pytest.approx(sums)
        lab.press("Down")


@pytest.mark.parametrize("size", [2, 16])
def test_a_loop_is_read_and_cut_like_any_edge(lab, size):
    lab.load("addition", feedback="elman", hidden=(size,))
    view, loop = lab.window.network.view, Place(1, 1, 1, is_loop=True)
    point = scene_of(lab).anchor(loop)
    lab.move(view, point)
    assert tip_lines(view.scene, view.pointed)[0] == "hidden 2 before → hidden 2"
    lab.right_click(view, point)
    lab.steps(2)
    assert lab.snapshot.model.network.is_cut(loop)


def test_each_gate_s_weights_can_be_shown_and_edited(lab):
    lab.load("addition", hidden=(2,))
    lab.menu("Edit", "Network", "Weights on Show", "Show the Update Gate")
    scene, network = scene_of(lab), lab.snapshot.model.network
    assert np.array_equal(scene.links[-1].values, network.loops(1, UPDATE))
    sums = network.sums(1, scene.values[0], UPDATE) + network.loops(1, UPDATE) @ scene.memory
    curve = ActivationCurve.of(scene, 1)
    assert curve.values(curve.sums) == pytest.approx(sigmoid(sums))
    lab.press("Alt+2", "Down", "Left", "Up", "Return")
    lab.type("3\n")
    lab.settle()
    assert lab.snapshot.model.network.loops(1, UPDATE)[0, 1] == 3


def test_unrolled_steps_are_the_rows_of_the_sequence(lab):
    lab.load("recall")
    panel = lab.window.network
    assert lab.document.selection.row == 30
    lab.press("Ctrl+U")
    scene_of(lab)
    rows = list(panel.unrolled.columns)
    assert rows == list(range(rows[0], 31)) and len(rows) > 3 and not panel.view.isVisible()
    lab.click(panel.unrolled, panel.unrolled.columns[28].center())
    lab.press("Alt+2", "Left")
    assert lab.sheet.currentIndex().row() == 27
    lab.load("xor")
    assert panel.view.isVisible() and not panel.unrolled.isVisible()


def test_the_gradient_fades_in_elman_and_lasts_in_a_gru(lab):
    def reaching_the_start():
        panel = lab.window.side.show_page("memory")
        scene_of(lab)
        assert len(panel.shares) == 31
        return panel.shares[0]

    shares = {}
    for kind in ("gru", "elman"):
        lab.load("recall", feedback=kind)
        lab.steps(3)
        shares[kind] = reaching_the_start()
    assert shares["gru"] > 0.01 and shares["gru"] > 20 * shares["elman"]


def test_the_strips_hold_each_neuron_at_each_step(lab):
    lab.load("running-parity", hidden=(4,))
    panel = lab.window.side.page("memory")
    assert lab.window.side.current == "memory"
    scene_of(lab)
    strips, box = panel.strips[1]
    lab.click(panel, QPointF(box.left() + 1.5 * box.width() / len(panel.steps.rows), box.top() + 2))
    assert lab.document.selection.row == 1
    assert strips.values[:, 1] == pytest.approx(scene_of(lab).values[1])


def test_what_is_drawn_of_a_series_is_what_forecasts(lab):
    months = np.arange(72)
    sales = (100 + 3 * months) * (1 + np.sin(months * np.pi / 6) / 4)
    lab.load(table_of({}, {"sales": sales}))
    lab.steps(20)
    scene, row = scene_of(lab), lab.document.selection.row
    (parts,) = scene.parts
    answer = float(lab.shown("sales", "output")[row])
    assert row == 71
    assert (np.prod if parts.is_product else np.sum)(parts[:4]) == pytest.approx(answer, rel=1e-3)
    assert scene.inputs.names[0] == "sales t−1"
    assert float(scene.inputs.notes[0][0]) == pytest.approx(sales[70], rel=1e-3)


def test_a_question_is_asked_with_the_selected_row_s_memory(lab):
    lab.load("running-parity")
    lab.steps(20)
    panel, row = lab.window.side.show_page("ask"), lab.document.selection.row
    wanted = float(lab.shown(lab.snapshot.model.output_names[0], "output")[row])
    assert row > 0
    assert float(panel.answers.bars[0][2].replace("−", "-")) == pytest.approx(wanted, abs=5e-4)
    assert scene_of(lab).values[-1][0] == pytest.approx(wanted)


def test_the_walk_back_shows_each_earlier_row_with_its_own_standard(lab):
    lab.load("running-parity", hidden=(3,))
    row, standards = lab.document.selection.row, lab.document.table.in_role("standard")[0]
    met = []
    for _ in range(14):
        lab.press("F8")
        scene = scene_of(lab)
        if scene.walk and (back := scene.walk[1].back):
            met.append(scene.outputs.notes[0][-1] == f"standard {standards.text(row - back)}")
    assert len(met) > 2 and all(met)


def test_a_long_sequence_s_memory_may_lag_while_training_but_not_once_paused(lab):
    wave = np.sin(np.arange(20_000) / 5)
    lab.load(table_of({}, {"y": wave}), feedback="elman", patience=0, stall_limit=0, cycles=10**6)
    panel = lab.window.side.show_page("memory")
    for cycle in range(1, 6):
        lab.train_past(cycle)
        lab.window.grab()
    lab.pause()
    scene, document = scene_of(lab), lab.document
    exact = document.model.unrolled(document.table, document.selection.row, 60)
    assert scene.memory == pytest.approx(exact.memory, abs=1e-12)
    assert np.array_equal(panel.steps.values[1], exact.values[1])

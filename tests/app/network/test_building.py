"""Building the network by hand, with the mouse and with the keyboard."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from backproplab.engine import Place

EDGE, BIAS = Place(2, 0, 0), Place(1, 2)


def network(lab):
    lab.settle()
    lab.wait(lambda: lab.window.network.view.builder.growth == 1)
    return lab.snapshot.model.network


def outputs(lab):
    network(lab)
    return lab.snapshot.model.answers(lab.document.table)[0].numbers


def press(lab, name, layer):
    lab.hover(lab.window.network.view)
    button = lab.window.network.headings.buttons[name, layer]
    assert button.isVisible()
    lab.click(button)


def choose(lab, layer, text):
    bar = lab.window.network.headings
    lab.click(bar, bar.curve_box(layer).center())
    menu = QApplication.activePopupWidget()
    entry = next(each for each in menu.actions() if each.text() == text)
    lab.click(menu, menu.actionGeometry(entry).center())


def point_of(lab, place):
    scene = lab.window.network.view.scene
    return scene.layout[1].bias_box(2).center() if place == BIAS else scene.anchor(place)


def test_plus_and_minus_keep_what_was_learned(lab):
    lab.train_to_the_end()
    before, cycle = outputs(lab), lab.snapshot.cycle
    press(lab, "plus", 1)
    press(lab, "plus", 1)
    assert network(lab).shape.hidden == (8,)
    assert outputs(lab) == pytest.approx(before, abs=1e-12)
    press(lab, "minus", 1)
    assert (network(lab).shape.hidden, lab.snapshot.cycle) == ((7,), cycle)
    lab.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert network(lab).shape.hidden == lab.document.settings.hidden == (6,)


def test_a_layer_is_added_in_mid_run_and_training_goes_on(lab):
    lab.load("xor", speed=2000, precision=0)
    lab.train_past(1200)
    run_number = lab.document.report.run_number
    press(lab, "layer", 2)
    assert network(lab).shape.hidden == (6, 6)
    lab.train_past(lab.snapshot.cycle + 300)
    assert lab.document.report.run_number == run_number
    assert outputs(lab) == pytest.approx([0, 1, 1, 0], abs=0.1)


def test_the_last_neuron_takes_its_layer_with_it(lab):
    lab.load("xor", hidden=(2,))
    press(lab, "minus", 1)
    press(lab, "minus", 1)
    assert network(lab).shape.hidden == ()
    lab.press("Alt+2", "L", "+")
    assert network(lab).shape.hidden == (3,)


@pytest.mark.parametrize("place", [EDGE, BIAS])
def test_a_right_click_cuts_and_joins(lab, place):
    view = lab.window.network.view
    lab.right_click(view, point_of(lab, place))
    lab.steps(5)
    assert network(lab).is_cut(place) and network(lab)[place] == 0
    lab.press("Ctrl+F5")
    assert network(lab).is_cut(place)
    lab.right_click(view, point_of(lab, place))
    lab.steps(5)
    assert network(lab)[place] != 0


def test_a_neuron_is_removed_by_a_right_click_or_delete(lab):
    view, before, rows = lab.window.network.view, network(lab), len(lab.document.table)
    lab.right_click(view, point_of(lab, Place(1, 1)))
    network(lab)
    lab.click(view, point_of(lab, Place(1, 3)))
    lab.press("Del")
    assert np.array_equal(network(lab).weights(1), before.weights(1)[[0, 2, 3, 5]])
    assert len(lab.document.table) == rows
    lab.right_click(view, point_of(lab, Place(0, 0)))
    assert "Ignored" in lab.notice()


@pytest.mark.parametrize("place", [EDGE, BIAS])
def test_what_is_frozen_stays_until_it_is_thawed(lab, place):
    before = network(lab)[place]
    lab.click(lab.window.network.view, point_of(lab, place))
    lab.press("F")
    lab.steps(5)
    assert network(lab)[place] == before
    lab.menu("Edit", "Network", "Thaw")
    lab.steps(1)
    assert network(lab)[place] != before


def test_a_heading_freezes_its_layer_and_changes_its_activation(lab):
    lab.steps(3)
    before = network(lab)
    choose(lab, 1, "Freeze Its Weights")
    network(lab)
    choose(lab, 1, "Tanh")
    lab.steps(3)
    after = network(lab)
    assert (lab.snapshot.cycle, after.shape.activations[0]) == (6, "tanh")
    assert np.array_equal(after.weights(1), before.weights(1))
    assert not np.array_equal(after.weights(2), before.weights(2))
    assert lab.document.settings.activation == ("tanh",)


def test_a_drag_is_followed_live_and_undone_at_once(lab):
    view, before, answers = lab.window.network.view, network(lab)[EDGE], outputs(lab)
    start = point_of(lab, EDGE)
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start.toPoint())
    seen = [before]
    for rise in (20, 40, 80):
        lab.move(view, start - QPointF(0, rise), Qt.MouseButton.LeftButton)
        seen.append(network(lab)[EDGE])
    assert seen == sorted(set(seen))
    assert (outputs(lab) > answers).all()
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=start.toPoint())
    assert network(lab)[EDGE] == seen[-1] and not network(lab).is_frozen(EDGE)
    lab.press("Ctrl+Z")
    assert network(lab)[EDGE] == before
    assert not lab.document.undo_stack.canUndo()


def test_training_leaves_a_weight_alone_while_it_is_held(lab):
    lab.load("xor", speed=500, precision=0)
    view = lab.window.network.view
    lab.train_past(5)
    start = point_of(lab, EDGE)
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start.toPoint())
    for rise in (30, 40, 50, 60):
        lab.move(view, start - QPointF(0, rise), Qt.MouseButton.LeftButton)
        lab.train_past(lab.snapshot.cycle + 20)
    held = network(lab)[EDGE]
    lab.train_past(lab.snapshot.cycle + 20)
    assert network(lab)[EDGE] == held
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=start.toPoint())
    lab.wait(lambda: network(lab)[EDGE] != held)
    assert len(lab.snapshot.stage.marks) == 2


def test_a_perceptron_is_offered_no_hidden_layer(lab):
    lab.set_setting("recipe", "perceptron")
    network(lab)
    assert not any(each.isVisible() for each in lab.window.network.headings.buttons.values())
    lab.press("Alt+2", "L")
    assert network(lab).shape.hidden == ()


def test_undo_in_mid_run_goes_on_training(lab):
    lab.load("xor", speed=200, precision=0)
    lab.train_past(5)
    press(lab, "plus", 1)
    lab.wait(lambda: lab.snapshot.model.network.shape.hidden == (7,))
    lab.press("Ctrl+Z")
    lab.wait(lambda: lab.snapshot.model.network.shape.hidden == (6,))
    cycle = lab.snapshot.cycle
    lab.wait(lambda: lab.snapshot.cycle > cycle + 5)


@pytest.mark.parametrize("hidden", [(2,), (2, 2), (2, 2, 2), (6, 6), (3, 3, 3, 3)])
def test_edges_keep_room_to_be_seen_and_held(lab, hidden):
    lab.load("xor", hidden=hidden)
    assert (
        min(link.end.left - link.start.right for link in lab.window.network.view.scene.links) > 36
    )

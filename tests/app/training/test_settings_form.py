import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QScrollArea
from tables import flowers

from backproplab.app.settings.sections import without_use
from backproplab.engine import prepare
from backproplab.engine.settings import DECLARATIONS


def visible(lab):
    return {name for name, field in lab.window.form.fields.items() if field.isVisible()}


def test_the_first_screen_is_short_and_more_shows_what_applies(lab):
    assert {"activation", "rate", "momentum", "stall_limit"} < visible(lab)
    assert not {"flat_spot", "output"} & visible(lab)
    lab.press("Ctrl+M")
    assert set(lab.window.form.fields) == set(DECLARATIONS) - without_use(is_series=False)
    assert {"momentum", "divisor", "flat_spot"} <= visible(lab)
    assert not {"patience", "largest_hidden", "shuffle"} & visible(lab)
    lab.set_setting("optimiser", "levenberg-marquardt")
    assert not {"rate", "momentum", "batch_size", "l1", "flat_spot"} & visible(lab)


def test_a_value_out_of_range_is_refused_with_the_range(lab):
    lab.set_setting("rate", "-1")
    assert "Rate must be a number above 0" in lab.refusal()
    assert lab.document.settings.rate == 5


def test_layers_and_their_activations(lab):
    lab.set_setting("hidden", "4 3")
    lab.press("Ctrl+M")
    second = lab.window.form.fields["activation"].findChildren(QComboBox)[1]
    second.setFocus()
    lab.press("Down")
    lab.settle()
    shape = lab.snapshot.model.network.shape
    assert (shape.sizes, shape.activations) == ((2, 4, 3, 1), ("sigmoid", "tanh", "sigmoid"))


def test_arrows_go_by_round_steps(lab):
    lab.window.form.fields["rate"].setFocus()
    rates = []
    for key in ("Up", "Up", "Down", "Down", "Down", "Down", "Down"):
        lab.press(key)
        rates.append(lab.document.settings.rate)
    assert rates == [10, 20, 10, 5, 2, 1, 0.5]


def test_a_recipe_sets_everything_in_one_undo_step(lab):
    lab.load(flowers())
    auto = lab.document.settings
    lab.set_setting("recipe", "online")
    assert not (lab.document.settings.biases or lab.document.settings.scale_inputs)
    lab.menu("Edit", "Undo")
    assert lab.document.settings == auto


def test_train_takes_a_value_that_was_typed_but_not_entered(lab):
    lab.load("xor")
    lab.window.form.fields["precision"].setFocus()
    lab.press("Ctrl+A")
    lab.type("0.3")
    lab.train_to_the_end()
    assert 0.29 < lab.snapshot.error <= 0.3


def test_auto_suits_itself_to_no_validation_as_on_the_command_line(lab):
    lab.load(flowers())
    lab.set_setting("validation", "0")
    assert lab.document.settings == prepare(flowers(), validation=0).stage.settings


@pytest.mark.parametrize("recipe", DECLARATIONS["recipe"].values.labels)
def test_each_recipe_s_first_screen_needs_no_scrolling(lab, recipe):
    lab.load(flowers())
    lab.set_setting("recipe", recipe)
    lab.settle()
    assert lab.window.form.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    assert {"recipe", "rate"} < visible(lab) and len(visible(lab)) <= 7


def test_a_changed_setting_stays_in_sight_until_another_project_opens(lab):
    first = visible(lab)
    lab.set_setting("l2", "0.01")
    lab.press("Ctrl+M")
    assert visible(lab) == first | {"l2"}
    lab.set_setting("l2", "0")
    assert visible(lab) == first | {"l2"}
    lab.load("xor")
    assert visible(lab) == first


def test_the_setting_in_focus_or_under_the_pointer_is_explained_and_nothing_moves(lab):
    form = lab.window.form
    before = form.explanation.geometry()
    form.fields["recipe"].setFocus()
    met = []
    for _ in range(5):
        lab.press("Tab")
        met.append(form.explanation.name)
    assert met == ["hidden", "activation", "rate", "momentum", "precision"]
    QTest.mouseMove(lab.window.windowHandle(), form.rows["rate"].mapTo(lab.window, QPoint(5, 5)))
    assert DECLARATIONS["rate"].help in form.explanation.accessibleDescription()
    QTest.mouseMove(lab.window.windowHandle(), lab.window.rect().center())
    assert (form.explanation.name, form.explanation.geometry()) == ("precision", before)


def test_no_value_is_cut(lab):
    lab.load("xor", hidden=(3,) * 20, optimiser="levenberg-marquardt", output="matched")
    lab.press("Ctrl+M")
    lab.settle()
    form = lab.window.form
    choosers = [each for each in form.findChildren(QComboBox) if each.isVisible()]
    assert len(choosers) > 20
    for each in choosers:
        assert each.fontMetrics().horizontalAdvance(each.currentText()) <= each.width() - 30
    assert form.rows["hidden"].overflow.isVisible()
    assert form.rows["hidden"].overflow.text().count("3") == 20


def test_a_choice_that_does_not_go_with_the_others_is_refused_in_place(lab):
    lab.set_setting("output", "step")
    assert "A step has no slope" in lab.refusal()
    assert lab.window.form.fields["output"].currentData() == lab.document.settings.output != "step"


def test_a_click_on_a_switch_s_title_flips_it(lab):
    lab.press("Ctrl+M")
    lab.settle()
    lab.click(lab.window.form.rows["biases"], QPoint(5, 8))
    assert not lab.document.settings.biases


def test_a_recipe_keeps_the_layers_that_were_built_or_says_that_it_does_not(lab):
    lab.set_setting("hidden", "3, 2")
    lab.set_setting("recipe", "online")
    assert (lab.document.settings.hidden, lab.notice()) == ((3, 2), "")
    lab.set_setting("recipe", "auto")
    assert lab.document.settings.hidden == (8,) and "its own layers" in lab.notice()

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from sklearn.metrics import confusion_matrix
from tables import column, faults, flowers

from backproplab.engine import Run, open_project


@pytest.fixture
def panel(lab):
    lab.load(faults(), validation=0, cycles=60)
    lab.train_to_the_end()
    panel = lab.window.side.show_page("results")
    panel.grid.wanted = "training"
    panel.grid.chosen_changed.emit()
    panel.grab()
    return panel


def drag(lab, panel, *chances):
    strip = panel.area.plots["threshold"]
    lab.drag(strip, *(QPointF(strip.x_of(each), strip.height() / 2) for each in chances))


def test_a_drag_is_one_undo_step_that_the_matrix_and_the_table_follow(lab, panel, tmp_path):
    before, steps, table = lab.snapshot, lab.document.undo_stack.count(), lab.document.table
    matrix = panel.scored.classes.confusion.tolist()
    drag(lab, panel, 0.5, 0.4, 0.2, 0.1)
    chances = before.model.predict(table, chances=True)["fault=yes"]
    answers = np.where(chances > 0.1, "yes", "no")
    wanted = confusion_matrix(column(table, "fault").texts(), answers).tolist()
    assert panel.scored.classes.confusion.tolist() == wanted != matrix  # Without waiting.
    lab.settle()
    assert [text.split()[0] for text in lab.shown("fault", "output")] == answers.tolist()
    assert (lab.snapshot.cycle, lab.snapshot.stage.stop) == (before.cycle, before.stage.stop)
    assert lab.window.form.fields["threshold"].isVisible()
    assert lab.window.files.save_to(tmp_path / "faults.bplab")
    assert open_project(tmp_path / "faults.bplab").model.threshold == 0.1
    assert lab.document.undo_stack.count() == steps + 1
    lab.press("Ctrl+Z")
    lab.settle()
    assert panel.scored.classes.confusion.tolist() == matrix
    assert lab.snapshot.model.threshold is None


def test_the_output_neuron_changes_colour_where_the_answer_does(lab, panel):
    def shade(chance):
        scene = lab.window.network.view.scene
        shape = scene.model.network.shape
        return scene.shading.shades(shape, len(shape.layers), np.array([[chance]])).item()

    assert shade(0.3) < 0 == shade(0.5)
    lab.document.set_threshold(0.1)
    lab.settle()
    assert shade(0.3) > 0 == shade(0.1)


def test_the_hidden_space_is_coloured_by_it(lab, panel):
    view = lab.window.side.show_page("hidden").view
    for threshold in (None, 0.1):
        lab.document.set_threshold(threshold)
        lab.settle()
        view.grab()
        assert view.standard.threshold == threshold


def test_keys_and_the_menu_move_it(lab, panel):
    panel.area.plots["threshold"].setFocus()
    lab.press("PgDown", "Left", "Shift+Right")
    assert lab.document.settings.threshold == 0.391
    lab.press("Ctrl+Z")
    assert lab.document.settings.threshold is None
    plain = panel.scored.classes.balanced_accuracy
    lab.menu("Train", "Classes", "Balance the Threshold")
    assert panel.scored.classes.balanced_accuracy > plain + 0.1
    lab.press(*["PgUp"] * 11)
    assert lab.document.settings.threshold == 0.999
    lab.press("Home")
    assert lab.document.settings.threshold is None


@pytest.mark.parametrize("place", [0, 1])
def test_the_dot_on_either_class_s_curve_goes_where_it_is_put(lab, panel, place):
    panel.area.board.bring("roc")
    panel.area.focus["roc"].setCurrentIndex(place)
    panel.area.focus["roc"].activated.emit(place)
    panel.grab()
    plot, score = panel.area.plots["roc"], panel.scored.classes
    wanted = score.at_threshold(0.07).recalls
    own, other = wanted[score.classes[place]], wanted[score.classes[1 - place]]
    lab.click(plot, plot.axes.point(1 - other, own))
    assert panel.scored.classes.recalls == pytest.approx(wanted, abs=0.01)


def test_a_rewound_or_pinned_run_keeps_its_cycles(lab, panel):
    cycle, document = lab.snapshot.cycle, lab.document
    lab.press("Ctrl+P")
    lab.wait(lambda: document.contents.pins)
    lab.set_setting("threshold", 0.3)
    lab.settle()
    document.run.rewind(5)
    lab.settle()
    assert lab.snapshot.model.threshold == 0.3
    lab.window.side.show_page("results").grab()
    drag(lab, panel, 0.2)
    lab.settle()
    assert (lab.snapshot.cycle, document.report.latest.cycle) == (5, cycle)
    assert lab.snapshot.model.threshold == document.report.latest.model.threshold == 0.2


def test_it_outlasts_a_recipe_but_not_its_standard(lab, panel):
    drag(lab, panel, 0.2)
    lab.set_setting("recipe", "textbook")
    assert lab.document.settings.threshold == 0.2
    lab.column_menu("fault", "Ignored")
    assert lab.document.settings.threshold is None


def test_a_missed_rare_class_is_offered_weights(lab, panel):
    missed, button = panel.scored.classes.recalls["yes"], panel.area.weight_button
    assert lab.document.notices.current.remedy_label == "Weight the Classes"
    drag(lab, panel, 0.4)
    lab.click(button)
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    assert (lab.document.settings.class_weights, lab.document.settings.threshold) == (
        "balanced",
        None,
    )
    assert panel.scored.classes.recalls["yes"] > missed + 0.3
    assert not button.isVisible()


def test_three_classes_have_no_threshold(lab):
    lab.load(flowers())
    panel = lab.window.side.show_page("results")
    lab.press("Ctrl+M")
    assert lab.window.form.fields["class_weights"].isVisible()
    assert "threshold" not in lab.window.form.fields
    assert "threshold" not in panel.picture_titles()


def test_ask_and_the_map_answer_by_it(lab, panel):
    chances = lab.snapshot.model.predict(lab.document.table, chances=True)["fault=yes"]
    lab.document.selection.select_row(int(np.abs(chances - 0.25).argmin()))
    drag(lab, panel, 0.1)
    lab.settle()
    ask = lab.window.side.show_page("ask")
    lab.wait(lambda: ask.answers.bars)
    assert ask.answers.bars[0][2] == "yes"
    standard = lab.window.side.show_page("map").view.standard
    assert np.sign(standard.output_shades(np.array([[0.09], [0.11]]))).tolist() == [[-1], [1]]


def test_a_drag_while_training_changes_no_weight(lab):
    lab.load(table := faults(), speed=60, validation=0, cycles=20)
    settings, panel = lab.document.settings, lab.window.side.show_page("results")
    lab.train_past(2)
    drag(lab, panel, 0.5, 0.3, 0.2)
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    (alone := Run.begin(table, settings)).train()
    assert lab.snapshot.model.threshold == 0.2
    assert np.array_equal(lab.snapshot.model.network.parameters, alone.model.network.parameters)

"""The Try Many dialog."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from tables import flowers

from backproplab.app.compare.results_tree import CYCLES, STANDING
from backproplab.app.compare.suggestions import suggestion, variable_settings
from backproplab.engine import Settings, prepare, try_many
from backproplab.engine.recipes import recipe_settings
from backproplab.engine.settings import DECLARATIONS
from backproplab.engine.trials import parse_values


def asking(lab, folds=-1, **vary):
    lab.press("Ctrl+T")
    dialog = lab.window.side.page("compare").trials
    form = dialog.form
    for number, (name, values) in enumerate((vary or {"": ""}).items()):
        if number:
            lab.click(form.add_button)
        line = form.lines[number]
        line.varied.setCurrentIndex(line.varied.findData(name))
        line.varied.activated.emit(0)
        line.values.setText(values)
    form.test_folds.setCurrentIndex(form.test_folds.findData(folds))
    return dialog


def run(lab, dialog):
    lab.click(dialog.run_button)
    lab.wait(lambda: not dialog.is_busy)
    dialog.grab()
    return dialog


def lines(dialog):
    return [dialog.tree.topLevelItem(at) for at in range(dialog.tree.topLevelItemCount())]


def test_many_rates_are_tried_sorted_and_one_adopted(lab):
    dialog = run(lab, asking(lab, rate="1, 3; 10"))
    assert [name for _, name, *_ in dialog.plot.groups] == ["Rate 1", "Rate 3", "Rate 10"]
    assert "Rate 10 took fewest cycles" in dialog.finding.text()
    dialog.tree.sortByColumn(CYCLES, Qt.SortOrder.DescendingOrder)
    assert [line.text(0) for line in lines(dialog)] == ["Rate 1", "Rate 3", "Rate 10"]
    dialog.tree.setCurrentItem(lines(dialog)[1])
    assert [name for _, name, *_ in dialog.plot.groups] == ["Rate 3"]
    dialog.tree.setCurrentItem(chosen := lines(dialog)[2].child(0))
    lab.click(dialog.adopt_button)
    lab.settle()
    assert (lab.document.settings.rate, f"{lab.snapshot.cycle:,}") == (10, chosen.text(CYCLES))


def test_several_settings_give_what_python_gives_and_the_best_learns_every_row(lab):
    lab.load(flowers())
    dialog = run(lab, asking(lab, 3, recipe="auto; committee", cycles="2; 30"))
    vary = {"recipe": ["auto", "committee"], "cycles": [2, 30]}
    expected = try_many(lab.document.table, vary=vary, test_folds=3)
    assert dialog.comparison.rows() == expected.rows()
    assert (dialog.finding.text(), dialog.caution.text()) == expected.verdict
    assert lines(dialog)[0].text(STANDING) == "Best"
    lab.click(dialog.copy_button)
    assert QGuiApplication.clipboard().text().startswith("recipe\tcycles\tstanding\tscore\t")
    line = next(each for each in lines(dialog) if each.text(0).startswith("Recipe Committee"))
    dialog.tree.setCurrentItem(line)
    lab.click(dialog.pin_button)
    lab.click(dialog.adopt_button)
    lab.wait(lambda: not lab.document.run.is_running)
    assert lab.document.settings == line.subject.combination.settings
    assert lab.document.contents.preset == recipe_settings(lab.document.table, "committee")
    assert (len(lab.snapshot.stage.table), len(lab.document.contents.pins)) == (90, 1)
    assert lab.snapshot.cycle == lab.document.settings.cycles


def test_adopting_a_lucky_winner_says_so(lab):
    lab.load(flowers(), cycles=0)
    dialog = run(lab, asking(lab, 10, seed="; ".join(map(str, range(12)))))
    assert dialog.comparison.fair_score < dialog.comparison.results[0].score
    dialog.tree.setCurrentItem(lines(dialog)[0])
    lab.click(dialog.adopt_button)
    assert f"fairer one is {dialog.comparison.fair_score:.1%}" in lab.notice()


def test_adopting_a_fold_loses_no_rows(lab):
    lab.load(flowers())
    table = lab.document.table
    dialog = run(lab, asking(lab, 3))
    assert dialog.finding.text().startswith("Present settings: accuracy")
    dialog.tree.setCurrentItem(lines(dialog)[0].child(1))
    lab.click(dialog.adopt_button)
    lab.settle()
    assert lab.document.table is table is lab.snapshot.stage.table
    assert lab.snapshot.cycle > 0


def test_a_fault_is_said_in_place_and_leaves_the_last_results(lab):
    dialog = run(lab, asking(lab, rate="5", output="sigmoid; step"))
    assert "no slope" in dialog.status.text()
    assert [line.text(STANDING) for line in lines(dialog)] == ["Unranked", "Failed"]
    lab.click(dialog.form.lines[1].remove_button)
    dialog.form.cluster.setText("<b>somewhere")
    assert "not '<b>somewhere'" in run(lab, dialog).status.text()
    dialog.form.lines[0].values.setText("fast")
    assert "Rate must be" in run(lab, dialog).status.text()
    assert len(lines(dialog)) == 2


def test_trying_many_can_be_cancelled_or_quit(lab):
    lab.load("xor", precision=0, cycles=10**12)
    dialog = asking(lab, seed="1; 2; 3")
    lab.click(dialog.run_button)
    assert run(lab, dialog).status.text().startswith("Cancelled")
    lab.click(dialog.run_button)
    lab.window.close()
    assert not dialog.is_busy


def test_every_setting_is_offered_with_values_that_can_be_tried():
    for settings in (Settings(lags=3), prepare(flowers()).stage.settings):
        for name in variable_settings(settings):
            assert len(parse_values(name, suggestion(name, settings))) > 1, name
    assert set(variable_settings(Settings(lags=3))) == DECLARATIONS.keys() - {"threads"}

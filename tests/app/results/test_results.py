import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetrics
from tables import as_csv, column, faults, flowers, prices

from backproplab.app.results.plots.confusion_layout import lay_out
from backproplab.engine.readers import ReadOptions, read_file


def test_a_new_run_with_an_equal_encoder_is_scored_on_its_own_samples(lab):
    lab.load("running-parity", feedback="none", hidden=(4,), precision=0.01)
    lab.set_setting("feedback", "gru")
    lab.train_to_the_end()
    assert lab.document.report.findings.scores.sets["validation"].accuracy > 0.98


def test_a_cell_of_the_confusion_matrix_selects_its_rows(lab):
    lab.load(flowers(), validation=0)
    panel = lab.window.side.show_page("results")
    panel.grab()
    table = lab.document.table
    answers = lab.snapshot.model.predict(table)["species"]
    classes = ["aster", "bluebell", "clover"]
    lab.click(
        panel.area.plots["confusion"],
        panel.area.plots["confusion"].cell_box(1, classes.index(answers[40])).center(),
    )
    expected = (np.array(column(table, "species").texts()) == "bluebell") & (answers == answers[40])
    assert lab.sheet.selected_rows().tolist() == np.flatnonzero(expected).tolist()


def test_each_set_is_scored_beside_its_baseline(lab, tmp_path):
    lab.load(prices())
    with lab.answering(as_csv(prices(40, seed=1), tmp_path / "later.csv")):
        lab.menu("File", "Score a Test File")
    lab.train_to_the_end()
    panel = lab.window.side.show_page("results")
    assert list(panel.grid.lines) == ["training", "validation", "test"]
    assert list(panel.grid.lines["test"]) == ["accuracy", "commonest"]
    panel.standard.setFocus()
    lab.press("Down")
    scores = panel.grid.lines["test"]
    assert float(scores["r2"]) > 0.99 > float(scores["line_r2"]) > 0.9
    lab.click(panel.grid, QPointF(20, panel.grid.height() * 1.5 / 4))
    panel.grab()
    price = panel.scored.score
    lab.click(
        panel.area.plots["scatter"],
        panel.area.plots["scatter"].axes.point(
            price.actual.max(), price.predicted[price.actual.argmax()]
        ),
    )
    assert column(lab.document.table, "price").numbers[lab.document.selection.row] > 10_000


def test_scores_and_axes_are_written_like_their_column(lab, tmp_path):
    path = tmp_path / "shares.csv"
    path.write_text("size;share\n" + "".join(f"{n},5;{n},25%\n" for n in range(40)))
    lab.load(read_file(path, ReadOptions()).table, validation=0)
    panel = lab.window.side.show_page("results")
    lab.wait(lambda: panel.grid.lines)
    panel.grab()
    scores = panel.grid.lines["training"]
    assert scores["line_r2"] == "1,000"
    rmse = float(scores["rmse"].removesuffix("%").replace(",", "."))
    assert abs(rmse / (100 * panel.scored.score.rmse) - 1) < 0.01
    assert "20%" in [text for _, text in panel.area.plots["scatter"].axes.y.ticks(5)]


def test_scores_that_do_not_fit_go_on_below(lab):
    lab.load(prices())
    panel = lab.window.side.show_page("results")
    panel.standard.setFocus()
    lab.press("Down")
    assert len(panel.grid.blocks) == 1
    panel.grid.setFixedWidth(panel.fontMetrics().horizontalAdvance("0" * 30))
    assert [list(block) for block in panel.grid.blocks] == [
        ["r2", "line_r2"],
        ["rmse", "line_rmse"],
    ]


def test_classes_too_long_for_their_columns_are_numbered(application):
    font, classes = application.font(), ("Unremarkable growth", "Extraordinary loss", "Bankruptcy")
    line = QFontMetrics(font).height()
    narrow, wide = (lay_out(classes, font, lines * line, 20 * line) for lines in (21, 70))
    assert narrow.column_names == [["1"], ["2"], ["3"]]
    assert " ".join(narrow.row_names[1]) == "2 Extraordinary loss"
    assert tuple(" ".join(lines) for lines in wide.column_names) == classes


def test_cross_validated_rows_are_preferred_and_follow_the_threshold(lab):
    lab.load(faults(), cycles=30)
    lab.train_to_the_end()
    panel = lab.window.side.show_page("results")
    lab.wait(lambda: panel.grid.chosen == "cross-validated")
    lab.document.set_threshold(0.1)
    held = lab.snapshot.stage.assessment.held_out
    is_fault = np.array(column(lab.document.table, "fault").texts()) == "yes"
    missed = held.rows[is_fault[held.rows] & (held.outputs[:, 0] <= 0.1)]
    (matrix,) = panel.picture_of("confusion")
    matrix.grab()
    lab.click(matrix, matrix.cell_box(1, 0).center())
    assert len(missed) and lab.sheet.selected_rows().tolist() == missed.tolist()
    assert len(panel.scored.rows) == len(is_fault)

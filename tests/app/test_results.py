import numpy as np
from PySide6.QtCore import QPointF
from tables import as_csv, column, flowers, prices


def test_a_cell_of_the_confusion_matrix_selects_its_rows(lab):
    lab.load(flowers(), validation=0)
    panel = lab.window.side.show_page("results")
    panel.grab()
    table = lab.document.table
    answers = lab.snapshot.model.predict(table)["species"]
    classes = ["aster", "bluebell", "clover"]
    lab.click(panel.confusion, panel.confusion.cell_box(1, classes.index(answers[40])).center())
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
    price = panel.scatter.score
    lab.click(
        panel.scatter,
        panel.scatter.axes.point(price.actual.max(), price.predicted[price.actual.argmax()]),
    )
    assert column(lab.document.table, "price").numbers[lab.document.selection.row] > 10_000

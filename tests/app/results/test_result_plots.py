from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication, QImage
from tables import as_csv, column, faults, flowers, prices

from backproplab.app.theme import colours
from backproplab.engine import table_of
from backproplab.engine.pages import Axis, Chart


def results(lab, table, **settings):
    lab.load(table, **{"validation": 0, "cycles": 30} | settings)
    lab.train_to_the_end()
    panel = lab.window.side.show_page("results")
    panel.grid.wanted = "training"
    panel.grid.chosen_changed.emit()
    return panel


def plot_of(panel, name):
    (plot,) = panel.picture_of(name)
    plot.grab()
    return plot


def amounts(rows=200, seed=0):
    size, noise = np.random.default_rng(seed).uniform(0, 10, (2, rows)).round(2)
    return table_of({"size": size, "kind": ["a", "b"] * (rows // 2)}, {"cost": 5 * size + noise})


def residuals(lab):
    table = lab.document.table
    return column(table, "cost").numbers - lab.snapshot.model.predict(table)["cost"]


def test_a_dot_a_box_and_a_bar_of_residuals_select_their_rows(lab):
    panel = results(lab, amounts())
    misses, sizes = residuals(lab), column(lab.document.table, "size").numbers
    plot, worst = plot_of(panel, "by-input"), int(misses.argmax())
    lab.click(plot, plot.axes.point(sizes[worst], misses[worst]))
    assert lab.sheet.selected_rows().tolist() == [worst]
    corners = [
        QPointF(plot.axes.point(*each).toPoint()) for each in ((2, 0), (6, plot.axes.y.high))
    ]
    lab.drag(plot, *corners)
    (left, low), (right, _) = map(plot.axes.values_at, corners)
    wanted = np.flatnonzero((sizes > left) & (sizes < right) & (misses > low))
    assert len(wanted) > 5 and lab.sheet.selected_rows().tolist() == wanted.tolist()
    plot = plot_of(panel, "spread")
    lab.click(plot, plot.axes.point(0, 1))
    half = np.abs(plot.spread.edges).min()
    assert lab.sheet.selected_rows().tolist() == np.flatnonzero(np.abs(misses) < half).tolist()


def test_a_test_file_s_residuals_stand_at_its_own_inputs(lab, tmp_path):
    panel = results(lab, amounts())
    with lab.answering(as_csv(later := amounts(40, seed=1), tmp_path / "later.csv")):
        lab.menu("File", "Score a Test File")
    lab.settle()
    panel.grid.setFocus()
    lab.press("Down", "Down")
    assert plot_of(panel, "by-input").cloud.xs.tolist() == column(later, "size").numbers.tolist()
    panel.area.against.setFocus()
    lab.press("Down")
    assert plot_of(panel, "by-input").axes.x.labels == ("a", "b")


def test_many_classes_are_listed_worst_first_and_select_their_misses(lab):
    random = np.random.default_rng(0)
    kind = np.arange(900) % 30
    names = np.array([f"Lesser spotted kind number {at}" for at in kind])
    table = table_of({"x": kind + random.normal(size=900) * kind / 30}, {"kind": names.tolist()})
    panel = results(lab, table)
    assert panel.area.board.on_show == ["classes"]
    bars, score = plot_of(panel, "classes"), panel.scored.classes
    recalls = [score.recalls[score.classes[at]] for at in bars.places]
    assert len(recalls) == 30 and recalls == sorted(recalls)
    lab.click(bars, bars.box(0, 2).center())
    is_missed = lab.snapshot.model.predict(table)["kind"] != names
    wanted = np.flatnonzero(is_missed & (names == score.classes[bars.places[0]]))
    assert lab.sheet.selected_rows().tolist() == wanted.tolist()


def test_a_dot_of_the_calibration_selects_the_rows_of_its_chances(lab):
    panel = results(lab, faults())
    plot = plot_of(panel, "calibration")
    lab.click(plot, plot.axes.point(plot.bins.chance[-1], plot.bins.share[-1]))
    chances = lab.snapshot.model.predict(lab.document.table, chances=True)["fault=yes"]
    assert len(rows := lab.sheet.selected_rows()) == plot.bins.rows[-1]
    assert chances[rows].mean() == pytest.approx(plot.bins.chance[-1])


def test_one_plot_shows_when_small_and_all_when_enlarged(lab):
    lab.window.resize(1366, 768)
    board = results(lab, flowers()).area.board
    lab.menu("View", "Plot in Results", "ROC")
    assert board.on_show == ["roc"]
    lab.click(lab.window.layout_commands.buttons["side"])
    lab.wait(lambda: len(board.on_show) == 5)
    places = [board.tiles[name].geometry() for name in board.on_show]
    assert all(board.rect().contains(each) for each in places)
    assert sum(one.intersects(other) for one in places for other in places) == 5
    lab.menu("View", "Plot in Results", "One Plot")
    assert board.on_show == ["roc"] and board.tiles["roc"].size() == board.size()


@pytest.mark.parametrize(("table", "count"), [(faults(), 6), (amounts(), 4)])
def test_every_plot_is_copied_and_saved_under_its_title(lab, tmp_path, table, count):
    panel = results(lab, table)
    titles = panel.picture_titles()
    assert len(titles) == count
    for name, title in titles.items():
        with lab.answering(path := tmp_path / f"{name}.svg"):
            lab.menu("File", "Export", "Results Picture", title)
        texts = [each.text for each in ElementTree.parse(path).findall(".//{*}text")]
        assert texts[0].startswith(title) and len(texts) > 4
        QGuiApplication.clipboard().clear()
        lab.menu("Edit", "Copy Picture", "Results", title)
        assert QGuiApplication.clipboard().image().width() > 2 * panel.area.plots[name].width()


def test_a_plot_s_own_menu_saves_it_and_its_names_stay_text(lab, tmp_path):
    panel = results(lab, faults(names=("<b>no</b>", "a & <c>")))
    menu = panel.area.board.tiles["confusion"].more.menu()
    for path in (tmp_path / "matrix.png", tmp_path / "matrix.svg"):
        menu.aboutToShow.emit()
        with lab.answering(path):
            next(each for each in menu.actions() if each.text() == "Save Picture…").trigger()
    assert not QImage(str(tmp_path / "matrix.png")).isNull()
    assert "<b>no</b>" in [each.text for each in ElementTree.parse(path).findall(".//{*}text")]


def test_a_diverged_run_s_plots_are_still_drawn(lab):
    panel = results(lab, prices(), optimiser="descent", rate=1e6, activation="linear", cycles=200)
    assert lab.snapshot.stage.stop.reason == "diverged"
    for place in range(panel.standard.count()):
        panel.standard.setCurrentIndex(place)
        panel.standard.activated.emit(place)
        for name in panel.picture_titles():
            lab.move(plot := plot_of(panel, name), plot.rect().center())
            assert not plot.grab().isNull()


def test_an_output_beyond_the_axes_is_an_arrowhead_that_can_be_picked(lab, tmp_path):
    panel = results(lab, amounts(), hidden=(), cycles=300)
    sizes = [*range(10), 20]
    later = table_of({"size": sizes, "kind": ["a"] * 11}, {"cost": [*range(5, 55, 5), 30]})
    with lab.answering(as_csv(later, tmp_path / "later.csv")):
        lab.menu("File", "Score a Test File")
    lab.settle()
    panel.grid.wanted = "test"
    panel.grid.chosen_changed.emit()
    plot = plot_of(panel, "scatter")
    assert plot.cloud.ways_out(np.arange(11)).tolist() == [[0, 0]] * 10 + [[0, -1]]
    edge, image = plot.axes.point(30, plot.axes.y.high), plot.grab().toImage()
    assert image.pixelColor((edge + QPointF(0, 1)).toPoint()) == colours().text
    assert plot.tip(panel.scored, edge)[0] == "Row 11"


def test_a_report_s_point_beyond_the_axes_is_no_dot():
    chart = Chart(Axis(0, 1), Axis(0, 1))
    chart.dots([0.5, 0.5, 0.2], [1, 7, np.nan])
    marks = ElementTree.fromstring(str(chart.svg(""))).find("g")
    assert [mark.tag for mark in marks] == ["circle", "path"]
    assert "rotate(-90)" in marks[1].get("transform")


def test_balanced_accuracy_has_its_own_baseline(lab):
    cells = results(lab, faults()).grid.lines["training"]
    assert list(cells) == ["balanced", "even", "accuracy", "commonest"]
    assert cells["even"] == "50.0%" and float(cells["commonest"][:-1]) > 90

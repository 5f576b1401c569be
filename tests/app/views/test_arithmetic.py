import numpy as np
from PySide6.QtGui import QGuiApplication

from backproplab.engine import Place, example, explain, prepare, table_of


def scene(lab):
    lab.settle()
    lab.window.network.view.grab()
    return lab.window.network.view.scene


def words(lab):
    lab.settle()
    text = lab.window.side.page("arithmetic").text.toPlainText()
    return text.replace("\u2060", "").replace("−", "-")


def test_a_walk_goes_forward_and_back_and_ends_by_running_the_cycle(lab):
    titles = []
    for _ in range(11):
        lab.press("F8")
        titles.append(words(lab).split()[0])
    assert titles == [
        "Inputs",
        *["Weighted", "Activations"] * 2,
        "Error",
        "Loss",
        "Deltas",
        "Deltas",
        "Changes",
        "Changes",
    ]
    shown = scene(lab)
    assert (shown.quantity, shown.number_names) == ("change", {1: "deltas", 2: "deltas"})
    lab.press("F7", "F7")
    assert words(lab).startswith("Deltas of the hidden layer")
    before = lab.snapshot.model.network.parameters
    lab.press("F8", "F8", "F8")
    assert words(lab).startswith("Loss after the step")
    lab.press("F8")
    lab.settle()
    assert lab.snapshot.cycle == 1
    assert np.array_equal(lab.snapshot.model.network.parameters - before, shown.coloured.parameters)


def test_values_appear_only_once_the_walk_has_reached_them(lab):
    lab.press("F8")
    lab.settle()
    lab.press("F8")
    assert [numbers is None for numbers in scene(lab).numbers] == [False, False, True]


def test_a_click_on_an_edge_gives_its_formula(lab):
    lab.press("Ctrl+3")
    edge = Place(2, 0, 0)
    lab.click(lab.window.network.view, scene(lab).anchor(edge))
    text = words(lab)
    lab.steps(1)
    assert text.startswith("hidden 1 → y")
    assert f"{lab.snapshot.model.network[edge]:.6g}" in text


def test_the_copy_and_the_file_are_what_explain_prints(lab, tmp_path):
    lab.press("Ctrl+3")
    lab.click_cell(2, "y")
    lab.settle()
    lab.window.side.page("arithmetic").copy.trigger()
    with lab.answering(tmp_path / "work.md"):
        lab.menu("File", "Export", "Arithmetic")
    expected = explain(prepare(example("xor")), 2)
    assert (
        QGuiApplication.clipboard().text()
        == (tmp_path / "work.md").read_text(encoding="utf-8")
        == expected
    )


def test_a_name_is_never_read_as_markup(lab):
    lab.load(table_of({"<h1>big</h1>": [0, 1]}, [0, 1]))
    lab.press("F8")
    assert "<h1>big</h1>" in words(lab)


def test_edges_can_be_coloured_by_gradient(lab):
    lab.load("xor", flat_spot=0)
    lab.press("Ctrl+G")
    gradient, before = scene(lab).coloured.parameters, lab.snapshot.model.network.parameters
    lab.steps(1)
    assert scene(lab).quantity == "gradient"
    # One step of the batch recipe is −η √N times the mean gradient.
    assert np.allclose(lab.snapshot.model.network.parameters - before, -5 * 2 * gradient)


def test_the_opening_page_says_why_it_differs_from_the_diagram(lab):
    lab.load("recall")
    lab.press("F8")
    lab.settle()
    lab.press("F7")
    assert lab.document.report.findings.worked.update.earlier
    assert "can differ from the diagram's" in words(lab).split("=")[0]

"""Dates, series and sequences in the preview and the table."""

from datetime import datetime

from PySide6.QtWidgets import QApplication

from backproplab.engine import read_table
from backproplab.engine.project.file import open_project
from backproplab.engine.table import as_datetime

SHOP = "day,price,sales\n" + "".join(f"{n}/01/2021,{n % 4}.5,{n}.25\n" for n in range(5, 30))


def preview(lab, path, text, look=lambda dialog: None):
    def answer(dialog):
        look(dialog)
        dialog.accept()

    path.write_text(text)
    with lab.answering(path, answer):
        lab.press("Ctrl+O")
    lab.settle()
    return lab.document.table


def test_the_preview_offers_a_forecast_and_takes_it_back(lab, tmp_path):
    def look(dialog):
        for summary in ("by 'day'. Forecasting 'sales'", "Learning 'sales'", "Forecasting"):
            lab.click(dialog.series.button)
            assert summary in dialog.summary.text()
        lab.column_menu("price", "Known Ahead", view=dialog.view)
        dialog.missing.setFocus()
        lab.type("none\t")  # The file is read again, and the choices stay.

    table = preview(lab, tmp_path / "shop.csv", SHOP, look)
    assert [(c.role, c.known_ahead) for c in table.columns[:2]] == [
        ("time", False),
        ("input", True),
    ]
    lab.column_menu("price", "Only from the Past")
    assert not lab.document.table.columns[1].known_ahead


def test_the_preview_asks_for_the_order_of_day_and_month(lab, tmp_path):
    def look(dialog):
        assert "1 February 2020 or 2 January 2020" in dialog.problem.text()
        assert not dialog.mend.isVisible()
        dialog.choosers["dates"].setFocus()
        lab.press("Down")
        assert not dialog.problem.isVisible()

    table = preview(lab, tmp_path / "a.csv", "day,n\n01/02/2020,1.5\n05/03/2020,2.5\n", look)
    assert as_datetime(table.time.numbers[0]) == datetime(2020, 2, 1)
    lab.column_menu("day", "Month First")
    assert as_datetime(lab.document.table.time.numbers[0]) == datetime(2020, 1, 2)
    assert lab.shown("day") == ["01/02/2020", "05/03/2020"]


def test_dates_are_typed_sorted_copied_and_saved(lab, tmp_path):
    preview(lab, tmp_path / "shop.csv", SHOP)
    lab.edit_cell(0, "day", "2021-02-03")
    lab.edit_cell(1, "day", "12/31/2020")
    assert "day first" in lab.refusal()
    lab.press("Esc")
    lab.click_cell(2, "day")
    lab.paste("Dec 30, 2020\n31.12.2020")
    lab.column_menu("day", "Sort Ascending")
    shown = lab.shown("day")
    assert [*shown[:3], shown[-1]] == ["30/12/2020", "31/12/2020", "6/01/2021", "3/02/2021"]
    lab.click_cell(0, "day")
    lab.press("Ctrl+C")
    assert QApplication.clipboard().text() == "30/12/2020\n"
    with lab.answering(tmp_path / "shop.bplab"):
        lab.press("Ctrl+S")
    saved = open_project(tmp_path / "shop.bplab").table.columns[0]
    assert (saved.kind, saved.texts()) == ("date", lab.document.table.columns[0].texts())


def test_sequences_are_shown_as_groups_and_new_rows_join_them(lab):
    lab.load(read_table({"run": list("aabbb"), "x": [0, 1, 1, 0, 1], "y": [0.5, 1, 1, 0.5, 1]}))
    lab.column_menu("run", "Sequence")
    assert "5 rows in 2 sequences" in lab.window.table.summary.text()
    image = lab.sheet.viewport().grab().toImage()
    corners = [lab.sheet.visualRect(lab.sheet.model().index(at, 1)) for at in range(5)]
    shades = [image.pixel(box.left() + 3, box.top() + 3) for box in corners]
    assert shades[0] == shades[1] != shades[2] == shades[3] == shades[4]
    lab.click_cell(1, "x")
    lab.press("Ctrl+I")
    lab.edit_cell(6, "x", "1")
    assert lab.shown("run") == list("aaabbbb")

"""Dates, series and sequences in the preview and the table."""

from datetime import datetime

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from backproplab.engine import read_table
from backproplab.engine.network import textbook_feedback
from backproplab.engine.project.file import open_project
from backproplab.engine.table import as_datetime

SHOP = "day,price,sales\n" + "".join(f"{n}/01/2021,{n % 4}.5,{n}.25\n" for n in range(5, 30))


def test_the_preview_offers_a_forecast_and_takes_it_back(lab, tmp_path):
    def look(dialog):
        for summary in ("by 'day'. Forecasting 'sales'", "Learning 'sales'", "Forecasting"):
            lab.click(dialog.series.button)
            assert summary in dialog.summary.text()
        lab.column_menu("price", "Known Ahead", view=dialog.view)
        dialog.form.missing.setFocus()
        lab.type("none\t")  # The file is read again, and the choices stay.

    table = lab.open_text(tmp_path / "shop.csv", SHOP, look)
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
        dialog.form.choosers["dates"].setFocus()
        lab.press("Down")
        assert not dialog.problem.isVisible()

    table = lab.open_text(tmp_path / "a.csv", "day,n\n01/02/2020,1.5\n05/03/2020,2.5\n", look)
    assert as_datetime(table.time.numbers[0]) == datetime(2020, 2, 1)
    lab.column_menu("day", "Month First")
    assert as_datetime(lab.document.table.time.numbers[0]) == datetime(2020, 1, 2)
    assert lab.shown("day") == ["01/02/2020", "05/03/2020"]


def test_dates_are_typed_sorted_copied_and_saved(lab, tmp_path):
    lab.open_text(tmp_path / "shop.csv", SHOP)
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


@pytest.mark.parametrize("length", [6, 30_000])
def test_each_row_shows_its_own_output_and_stays_editable(lab, length):
    bits = np.random.default_rng(0).integers(2, size=2 * length)
    cells = {"run": [0, 1] * length, "x": bits, "y": np.roll(bits, 2) / 2}
    lab.load(
        read_table(cells, sequence="run"), feedback="gru", cycles=10**9, precision=0, validation=0
    )
    lab.train_past(1)
    lab.edit_cell(2 * length - 5, "x", "0.25")
    lab.pause()
    table, model = lab.document.table, lab.document.model
    assert np.abs(model.network.loops(1)).max() > 0.01
    assert table.columns[1].numbers[-5] == 0.25
    rows = table.sequences.rows(1)
    wanted = textbook_feedback.forward(model.network, model.encoder.encode_inputs(table, rows))[-1]
    code = model.encoder.standards[0]
    shown = lab.sheet.model().index(2 * length - 1, lab.section("y", "output")).data()
    assert float(shown) == pytest.approx(wanted[-1, 0] * code.scale + code.offset)


def test_a_forecast_is_exported(lab, tmp_path):
    months = (f"{1950 + n // 12}-{n % 12 + 1:02},{100 + n + n % 12}" for n in range(60))
    lab.open_text(tmp_path / "air.csv", "\n".join(["month,seats", *months]))
    lab.train_to_the_end()
    with lab.answering("Return", tmp_path / "out.csv"):
        lab.menu("File", "Export", "Forecast")
    header, first, *_ = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert header == "month,seats,seats low,seats high"
    assert first.split(",")[:2] == ["1955-01", str(lab.document.model.forecast()["seats"][0])]


DOUBTFUL = "day,n\n" + "".join(f"{n:02}/03/2024,{n}.5\n" for n in range(1, 13))


def test_the_preview_has_a_button_for_each_order(lab, tmp_path):
    def look(dialog):
        assert "In all" not in dialog.problem.text()
        assert "once you choose the order" in dialog.series.text.text()
        lab.click(dialog.orders["mdy"])
        assert not dialog.orders["dmy"].isVisible()
        assert "press Train" in dialog.series.text.text()

    table = lab.open_text(tmp_path / "a.csv", DOUBTFUL, look)
    assert as_datetime(table.time.numbers[0]) == datetime(2024, 1, 3)


def test_the_order_is_chosen_after_importing(lab, tmp_path):
    lab.open_text(tmp_path / "a.csv", DOUBTFUL)
    assert "the day or the month first" in lab.notice()
    for first in (datetime(2024, 3, 1), datetime(2024, 1, 3)):
        lab.window.caption.remedy_action.trigger()
        lab.settle()
        assert as_datetime(lab.document.table.time.numbers[0]) == first


def test_the_preview_points_out_runs(lab, tmp_path):
    def look(dialog):
        assert "runs by 'patient'" in dialog.notes.text()
        lab.column_menu("patient", "Sequence", view=dialog.view)
        assert "patient" not in dialog.notes.text()

    rows = "".join(f"p{n // 5},{n % 7}.5,{n % 3}.25\n" for n in range(60))
    assert lab.open_text(tmp_path / "a.csv", "patient,dose,total\n" + rows, look).sequence


def test_lags_take_the_dates_as_the_time_in_one_undo_step(lab, tmp_path):
    lab.open_text(tmp_path / "shop.csv", SHOP)
    lab.document.edit_settings("Lags", lags=3)
    lab.settle()
    assert (lab.document.table.time.name, lab.document.settings.lags) == ("day", 3)
    assert "day" in lab.document.model.forecast()
    lab.menu("Edit", "Undo Lags")
    lab.settle()
    assert (lab.document.table.time, lab.document.settings.lags) == (None, 0)

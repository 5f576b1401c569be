"""A series in the window."""

import csv

import numpy as np
import pytest
from series_tables import dated, random_walk, sales
from tables import prices

from backproplab.engine import forecast, open_project
from backproplab.engine.table import with_choices


def offered(lab):
    return [entry.text() for entry in lab.window.side.show_actions if entry.isVisible()]


def test_a_file_is_opened_trained_and_its_forecast_saved(lab, tmp_path):
    values, source, saved = sales(132), tmp_path / "sales.csv", tmp_path / "ahead.csv"
    months = np.datetime64("2010-01") + np.arange(120)
    source.write_text("Month,Sales\n" + "".join(map("{},{}\n".format, months, values)))
    with lab.answering("Return"):
        lab.window.files.open_path(source)
    lab.document.run.set_speed(0)
    lab.settle()
    panel = lab.window.side.page("series")
    assert panel.isVisible()
    assert offered(lab) == ["Series", "Results", "Arithmetic", "Compare"]
    assert panel.verdict.text().startswith("Press Train")
    assert not panel.table_action.isEnabled()
    untrained = panel.chart.lines.forecast.values
    lab.train_to_the_end()
    lines = panel.chart.lines
    assert lines.forecast.values == pytest.approx(values[120:], rel=0.1)
    assert not np.array_equal(lines.forecast.values, untrained)
    assert 12 / (len(lines.times) - panel.chart.first) >= 0.25  # The forecast's share of the chart.
    assert lines.baseline.values.tolist() == values[108:120].tolist()
    assert "less than repeating the last season" in panel.verdict.text()
    outputs = list(map(float, lab.shown("Sales", "output")))
    assert outputs[-36:] == pytest.approx(lines.fit.values[-36:], 1e-3)
    with lab.answering("Return", saved):
        panel.table_action.trigger()
    header, *rows = csv.reader(saved.read_text(encoding="utf-8-sig").splitlines())
    assert (header, rows[0][0]) == (["Month", "Sales", "Sales low", "Sales high"], "2020-01")
    assert [float(row[2]) for row in rows] == pytest.approx(lines.low.values)


def test_the_horizon_and_the_band_are_chosen_without_losing_the_run(lab):
    lab.load(dated(sales()))
    stop, panel = lab.train_to_the_end(), lab.window.side.page("series")
    wide = panel.chart.lines.high.values[0]
    panel.horizon.setFocus()
    panel.horizon.selectAll()
    lab.type("5\n")
    panel.interval.setFocus()
    lab.press("Up")
    lab.settle()
    assert len(panel.chart.lines.forecast.values) == 5
    assert panel.chart.lines.high.values[0] < wide
    assert "up to 5 steps ahead" in panel.verdict.text()
    assert lab.snapshot.stage.stop == stop
    lab.menu("Edit", "Undo")
    lab.settle()
    assert panel.horizon.value() == len(panel.chart.lines.forecast.values) == 12


def test_it_says_when_the_last_value_does_as_well(lab):
    lab.load(dated(random_walk(1500), "2015-01-01", "D"))
    lab.train_to_the_end()
    for said in (lab.window.side.page("series").verdict.text(), lab.notice()):
        assert "does not" in said
        assert "beat repeating the last value" in said


def test_a_click_selects_the_row_and_an_edit_moves_the_forecast(lab, tmp_path):
    lab.load(dated(sales()).take(np.arange(120)[::-1]))
    lab.train_to_the_end()
    panel = lab.window.side.page("series")
    chart, before = panel.chart, panel.chart.lines.forecast.values
    assert "newest row comes first" in panel.notes.text()
    chart.grab()
    lab.click(chart, chart.axes.point(110, chart.axes.y.value(0.5)))
    assert lab.document.selection.row == 9
    assert chart.accessibleDescription().startswith(f"2019-03-01. Value: {sales()[110]}")
    lab.edit_cell(0, "sales", "340")
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    assert chart.lines.history.values[-1] == 340
    assert chart.lines.forecast.values[0] > before[0]
    assert lab.window.files.save_to(path := tmp_path / "sales.bplab")
    assert forecast(open_project(path))["sales"] == pytest.approx(chart.lines.forecast.values)


def test_rewinding_shows_that_cycles_forecast(lab):
    lab.load(dated(sales()))
    lab.steps(3)
    chart = lab.window.side.page("series").chart
    early = chart.lines.forecast.values
    lab.train_to_the_end()
    assert not np.array_equal(chart.lines.forecast.values, early)
    lab.document.run.rewind(3)
    lab.settle()
    assert np.array_equal(chart.lines.forecast.values, early)


def test_lags_make_a_series_of_any_table(lab):
    lab.load(with_choices(prices(), standards=["price"], ignore=["band"]))
    assert "Series" not in offered(lab)
    lab.set_setting("lags", 3)
    lab.settle()
    assert lab.window.side.current == "series"
    assert lab.snapshot.model.input_names[:3] == ["price t−1", "price t−2", "price t−3"]
    lab.set_setting("lags", 0)
    lab.settle()
    assert offered(lab)[0] == "Map"
    assert lab.snapshot.model.series is None
    assert lab.document.settings.hold_out == "random"


@pytest.mark.parametrize("order", [1, -1])
def test_an_ordinary_table_in_date_order_is_warned_of(lab, order):
    table = dated(sales(), size=sales(seed=1)).take(np.arange(120)[::order])
    lab.load(table.with_columns(table.columns[0].as_role("ignored")))
    assert "in the order of 'date', but are held out at random" in lab.notice()
    lab.window.caption.remedy_action.trigger()
    lab.settle()
    dates = lab.document.table.columns[0].numbers
    assert sorted(dates[lab.snapshot.validation_rows]) == sorted(dates)[-12:]
    assert "held out at random" not in lab.notice()

"""An analyst forecasts an airline's next year, and takes the numbers and a picture away."""

import csv
import io

import numpy as np
import pytest
from pages import Page
from PIL import Image
from PySide6.QtWidgets import QApplication

MONTHS = np.datetime64("1949-01") + np.arange(156)
SEASON = np.array([0.91, 0.89, 1.01, 0.98, 0.98, 1.11, 1.23, 1.22, 1.06, 0.92, 0.80, 0.90])
TRUTH = 120 * 1.01 ** np.arange(156) * np.tile(SEASON, 13)  # The season grows with the level.


@pytest.fixture
def source(tmp_path):
    counts = np.round(TRUTH[:144] * np.random.default_rng(0).lognormal(0, 0.025, 144))
    lines = ['"Month","Passengers"', *map('"{}",{:.0f}'.format, MONTHS, counts)]
    (path := tmp_path / "airline.csv").write_bytes("\r\n".join(lines).encode())
    return path


def checked_forecast(text, delimiter=","):
    header, *rows = csv.reader(io.StringIO(text), delimiter=delimiter)
    assert header == ["Month", "Passengers", "Passengers low", "Passengers high"]
    assert [row[0] for row in rows] == list(map(str, MONTHS[144:]))
    forecast, low, high = np.array([row[1:] for row in rows], float).T
    assert forecast == pytest.approx(TRUTH[144:], rel=0.05)
    assert (low < TRUTH[144:]).all() and (TRUTH[144:] < high).all() and (high < 1.3 * low).all()
    return forecast


def test_in_the_window(lab, source, tmp_path):
    exports = lab.window.exports
    assert exports.predict_action.isVisible()
    with lab.answering(source, "Return"):
        lab.menu("File", "Open…")
    lab.settle()
    lab.document.run.set_speed(0)
    lab.train_to_the_end()
    panel = lab.window.side.page("series")
    assert panel.isVisible() and not exports.predict_action.isVisible()
    assert "less than repeating the last season" in panel.verdict.text()

    def read_copy_and_save(dialog):
        shown = [float(dialog.sheet.index(line, 1).data()) for line in range(12)]
        assert shown == panel.chart.lines.forecast.values.round(2).tolist()
        dialog.copy_button.click()
        dialog.save_button.click()

    with lab.answering(read_copy_and_save, saved := tmp_path / "next year.csv"):
        panel.table_action.trigger()
    forecast = checked_forecast(saved.read_text("utf-8-sig"))
    assert checked_forecast(QApplication.clipboard().text(), "\t") == pytest.approx(forecast)

    pictures = []
    for step in (100, 150):  # Neither the pointer nor the selection belongs in a picture.
        panel.chart.point_at(step)
        lab.document.selection.select_row(step - 10)
        with lab.answering(path := tmp_path / f"{step}.png"):
            lab.menu("File", "Export", "Series Picture")
        with Image.open(path) as picture:
            pictures.append(np.asarray(picture.convert("RGB"), int))
    red, _, blue = np.moveaxis(pictures[0], 2, 0)
    assert np.array_equal(*pictures) and red.shape[1] > 1.5 * red.shape[0] > 900
    assert (blue - red > 100)[:, -red.shape[1] // 8 :].sum() > 500  # The forecast's line.

    with lab.answering(report := tmp_path / "report.html"):
        lab.menu("File", "Write a Report")
    assert float(Page(report).row("1961-07")[0]) == pytest.approx(forecast[6], abs=0.05)


def test_on_the_command_line(call, source, tmp_path):
    trained = call("train", source, "--save", project := tmp_path / "airline.bplab")
    assert "a season of 12" in trained.err and "less than repeating" in trained.out
    checked_forecast(call("forecast", project).out)

"""A date as an input of an ordinary table."""

import datetime

import numpy as np
import pytest
from series_tables import dated, sales

from backproplab.engine import open_project, prepare, save, score, train
from backproplab.engine.readers import read_file
from backproplab.engine.series import why_split_flatters
from backproplab.engine.table import Column, Table


def ordinary(table):
    return table.with_columns(table.columns[0].as_role("input"))


def test_its_trend_month_and_weekday_are_learned(tmp_path):
    days = [datetime.date(2020, 1, 1) + datetime.timedelta(count) for count in range(900)]
    values = [
        10 * (day.weekday() > 4) + 6 * (day.month in (6, 7, 8)) + at / 100
        for at, day in enumerate(days)
    ]
    run = train(ordinary(dated(values, "2020-01-01", "D")))
    parts = ["trend", "month sin", "month cos", "weekday sin", "weekday cos"]
    assert run.model.input_names == [f"date {part}" for part in parts]
    assert len(run.samples.validation) == 90
    assert score(run).summary()["validation"]["r2"] > 0.97
    save(run, path := tmp_path / "days.bplab")
    answers = open_project(path).model.predict({"date": ["2021-07-03", "2021-03-03"]})["sales"]
    assert answers == pytest.approx([21.5, 4.3], abs=1)


def test_months_have_no_weekday():
    assert len(prepare(ordinary(dated(sales()))).model.input_names) == 3


def test_a_random_split_of_rows_in_date_order_is_named():
    def remark(table, **settings):
        stage = prepare(table, **settings).stage
        return why_split_flatters(stage.table, stage.settings, stage.held_out)

    table = ordinary(dated(sales()))
    assert "in the order of 'date'" in remark(table)
    assert remark(table, hold_out="last") is None
    assert remark(table.take(np.random.default_rng(0).permutation(120))) is None
    assert remark(dated(sales())) is None
    with pytest.warns(UserWarning, match="may flatter it. Add hold_out='last'"):
        train(table, cycles=1)


def test_dates_that_show_no_order_are_asked_in_the_trained_one(tmp_path):
    days = np.arange("2024-01-01", "2024-07-01", dtype="M8[D]").astype("M8[s]").astype(float)
    date = Column.of_times("date", days, pattern="%m/%d/%Y")
    model = train(Table.of([date, Column.of_numbers("y", days / 1e6, "standard")]), cycles=5).model
    wanted = model.predict({"date": ["2024-05-01", "2024-05-02"]})["y"].tolist()
    (path := tmp_path / "ask.csv").write_text("date,n\n05/01/2024,1\n05/02/2024,2\n")
    for asked in (path, read_file(path).table, {"date": ["05/01/2024", "05/02/2024"]}):
        assert model.predict(asked)["y"].tolist() == wanted

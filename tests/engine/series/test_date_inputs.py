"""A date as an input of an ordinary table."""

import datetime

import numpy as np
import pytest
from series_tables import dated, sales

from backproplab.engine import open_project, prepare, save, score, train
from backproplab.engine.series import why_split_flatters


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

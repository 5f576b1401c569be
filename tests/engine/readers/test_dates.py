"""Dates from files, frames and typing. Python's datetime is the oracle."""

import sqlite3
from contextlib import closing
from datetime import date, datetime, time, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backproplab.engine import InputError
from backproplab.engine.readers import ReadOptions, append_file, read_file, read_table, read_text
from backproplab.engine.table import (
    Column,
    as_datetime,
    likely_time,
    with_choices,
    with_texts,
    write_table,
)

DAYS = [datetime(2019, 12, 25) + timedelta(9 * step) for step in range(12)]
MONTHS = [datetime(1949 + step // 12, 1 + step % 12, 1) for step in range(30)]
HOURS = [datetime(2020, 12, 30, 0, 5) + timedelta(hours=6 * step) for step in range(12)]


def read(cells, **options):
    lines = (f"{cell};{at * at + 0.5}" for at, cell in enumerate(cells))
    return read_text("\n".join(["when;value", *lines]), ReadOptions(**options))


def times(column):
    return [as_datetime(seconds) for seconds in column.numbers]


@pytest.mark.parametrize(
    ("moments", "spelling"),
    [
        *(
            (DAYS, form)
            for form in ("{0:%Y-%m-%d}", "{0:%Y/%m/%d}", "{0:%d/%m/%Y}", "{0:%m/%d/%y}")
        ),
        *((DAYS, form) for form in ("{0:%d.%m.%Y}", "{0:%d-%b-%y}", "{0:%a, %d %b %Y}")),
        (DAYS, "{0.month}/{0.day}/{0.year}"),
        (DAYS, "{0:%B} {0.day}, {0.year}"),
        (DAYS, "{0:%y/%m/%d}"),
        (DAYS, "{0.year}年{0.month}月{0.day}日"),
        *((MONTHS, form) for form in ("{0:%Y-%m}", "{0:%b %Y}", "{0:%b-%y}", "{0:%m/%Y}")),
        *((MONTHS, form) for form in ("{0:%YM%m}", "{0:%Y %B}", "{0:%d/%m/%Y}", "{0:%m/%d/%Y}")),
        *((MONTHS[::3], form) for form in ("{0.year}Q{1}", "{0.year}-Q{1}", "Q{1} {0.year}")),
        *((HOURS, form) for form in ("{0:%Y-%m-%dT%H:%M:%S}Z", "{0:%Y-%m-%d %H:%M}+05:30")),
        *((HOURS, form) for form in ("{0:%m/%d/%Y %I:%M %p}", "{0:%Y%m%dT%H%M%S}")),
        ([hour + timedelta(milliseconds=250) for hour in HOURS], "{0:%Y-%m-%d %H:%M:%S}.250"),
    ],
)
def test_a_spelling_is_read_and_written_back(moments, spelling):
    cells = [spelling.format(moment, (moment.month + 2) // 3) for moment in moments]
    table = read(cells).table
    assert [(c.kind, c.role) for c in table.columns] == [("date", "time"), ("number", "standard")]
    assert times(table.time) == moments
    assert table.time.texts() == cells


@settings(max_examples=60, deadline=None)
@given(
    st.datetimes(datetime(1600, 1, 1), datetime(2099, 1, 1)).map(
        lambda t: t.replace(microsecond=0)
    ),
    st.sampled_from(["%Y-%m", "%d.%m.%y", "%-m/%-d/%Y %-I:%M %p", "%b %Y", "%YQ%q", "%y/%m/%d"]),
)
def test_any_time_is_spelled_so_that_its_column_reads_it_back(moment, pattern):
    seconds = (moment - datetime(1970, 1, 1)).total_seconds()
    column = Column.of_times("when", [seconds], pattern=pattern)
    assert column.notation.number(column.text(0)) == seconds


def test_an_order_that_nothing_shows_is_asked_for():
    cells = ["01/02/2020", "05/03/2020", "04/07/2020"]
    reading = read(cells)
    assert reading.doubts_dates
    assert reading.table.time.texts() == cells
    (spoiled,) = reading.table.spoiled_columns()
    assert "'01/02/2020' could be 1 February 2020 or 2 January 2020" in spoiled.describe_stray(0)
    for order, first in (("dmy", datetime(2020, 2, 1)), ("mdy", datetime(2020, 1, 2))):
        told = read(cells, dates=order)
        assert (times(told.table.time)[0], told.doubts_dates) == (first, False)
        assert times(reading.table.time.as_dates(order))[0] == first


def test_a_guess_of_the_order_is_never_silent():
    for cells in ([f"{month:%d/%m/%Y}" for month in MONTHS], ["01.02.2020", "05.03.2020"]):
        assert any(
            "1 February" in note and "choose the order" in note for note in read(cells).notes
        )


def test_a_wrong_date_is_kept_and_named():
    cells = [f"{day}/01/2021" for day in range(13, 31)] + ["30/02/2021", "12/31/2021", "soon", "NA"]
    column = read(cells).table.time
    assert column.stray_rows.tolist() == [18, 19, 20]
    assert column.texts()[18:] == ["30/02/2021", "12/31/2021", "soon", ""]
    assert "is not a date like 31/12/2020" in column.describe_stray(18)
    assert "is not written day first" in column.describe_stray(19)


def test_zones_keep_their_clock_and_give_the_true_order():
    cells = ["2020-10-25 02:30+02:00", "2020-10-25 02:00+01:00", "2020-10-25 01:30Z"]
    column = read(cells).table.time
    assert column.texts() == cells
    assert column.instants.tolist() == [datetime.fromisoformat(c).timestamp() for c in cells]


@pytest.mark.parametrize("clock", ["%H:%M:%S", "%H.%M.%S"])
def test_a_date_and_a_time_of_day_side_by_side_are_one_time(clock):
    lines = (f"{hour:%d-%m-%Y},{hour:{clock}},{at % 5},{at}.5" for at, hour in enumerate(HOURS))
    table = read_text("\n".join(["Date,Time,a,b", *lines])).table
    assert [c.role for c in table.columns] == ["ignored", "ignored", "input", "standard"]
    assert likely_time(table).name == "Date"
    assert times(with_choices(table, time="date").time) == HOURS


def test_typed_dates_are_dates_in_every_format(tmp_path):
    frame = pd.DataFrame({"when": HOURS, "value": np.arange(12) + 0.5})
    frame.to_excel(tmp_path / "a.xlsx", index=False)
    frame.set_index("when").to_parquet(tmp_path / "a.parquet")
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        frame.to_sql("series", database, index=False)
    zoned = frame.assign(when=frame["when"].dt.tz_localize("America/New_York"))
    zoned.to_parquet(tmp_path / "zoned.parquet")
    indexed = frame.set_index("when")
    for source in (*tmp_path.iterdir(), frame, zoned, indexed, indexed["value"]):
        assert times(read_table(source).time) == HOURS
    periods = pd.Series(np.arange(30.0), pd.period_range("1949-01", periods=30, freq="M"), name="n")
    assert times(read_table(periods).time) == MONTHS


@pytest.mark.parametrize("cells", [[20200131, 20200201], [1580428800, 1580515200], [43861, 43862]])
def test_numbers_that_are_named_as_dates(cells):
    table = read_table({"date": cells, "value": [1.5, 2.5]})
    assert times(table.time) == [datetime(2020, 1, 31), datetime(2020, 2, 1)]


def test_what_is_a_series_without_a_flag():
    lone = read_text("\n".join(str(at % 3) for at in range(40))).table
    assert (lone.is_series, lone.columns[0].kind) == (True, "number")
    years = read_text("year,spots\n" + "\n".join(f"{1900 + at},{at}.5" for at in range(20))).table
    assert (years.is_series, likely_time(years).name) == (False, "year")
    assert with_choices(years, time="year").time.kind == "number"


def test_a_row_of_units_above_a_series_is_skipped():
    table = read_text("day,temp\nUTC,degrees\n2020-01-01,1.5\n2020-01-02,2.5").table
    assert table.time.texts() == ["2020-01-01", "2020-01-02"]


def test_dates_that_are_made_a_category_are_an_input():
    table = with_choices(read(["Jan 1949", "Feb 1949"]).table, kinds={"when": "category"})
    assert (table.is_series, table.given[0].texts()) == (False, ["Jan 1949", "Feb 1949"])


def test_a_frame_s_index_is_its_time_only_on_request():
    frame = pd.DataFrame({"a": np.arange(12) % 5, "b": np.arange(12) / 7}, pd.DatetimeIndex(DAYS))
    assert len(read_table(frame).columns) == 2
    assert times(read_table(frame, time="date").time) == DAYS


def test_lookalikes_stay_what_they_were():
    rows = (f"Q{at % 2 + 1} 2020,{at + 20}.40.44,{at}.5" for at in range(20))
    table = read_text("\n".join(["term,version,y", *rows])).table
    assert [c.kind for c in table.columns] == ["category", "text", "number"]


def test_typing_keeps_the_order_and_the_spelling():
    column = read(["31/12/2020", "01/01/2021"]).table.time
    typed = with_texts(column, np.arange(2), ["2/3/21", "2021-04-05 10:30"])
    assert typed.texts() == ["02/03/2021", "05/04/2021 10:30"]
    for wrong, why in (("12/31/2020", "day first"), ("10:30", "not a date"), ("7", "not a date")):
        with pytest.raises(InputError, match=why):
            with_texts(column, np.arange(1), [wrong])


def test_appended_dates_are_read_by_their_own_order(tmp_path):
    table = read_text("when,a,b\n31/12/2020,1,2.5\n01/01/2021,2,3.5").table
    (path := tmp_path / "more.csv").write_text("when,a,b\n01/02/2021,3,4\n01/13/2021,4,5")
    assert append_file(table, path).columns[0].texts()[2:] == ["02/01/2021", "13/01/2021"]
    path.write_text("when,a,b\n01/02/2021,3,4")
    assert append_file(table, path, notes=(notes := [])).columns[0].text(2) == "01/02/2021"
    assert "as 1 February 2021" in notes[0]
    assert append_file(table, path, ReadOptions(dates="mdy")).columns[0].text(2) == "02/01/2021"


def test_exports_keep_dates(tmp_path):
    lines = ["day,at,zoned,y", "31/12/2020,18:30,2020-01-01 10:00+01:00,1.5", "01/02/1850,07:00,,2"]
    table = read_text("\n".join(lines)).table
    write_table(table, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines() == lines
    write_table(table.take(slice(1)), tmp_path / "a.xlsx")
    day, clock, zoned, _ = list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values)[1]
    assert (day.date(), clock, zoned) == (
        date(2020, 12, 31),
        time(18, 30),
        "2020-01-01 10:00+01:00",
    )
    assert times(read_file(tmp_path / "a.xlsx").table.columns[0]) == [datetime(2020, 12, 31)]


def test_rows_with_one_value_form_a_sequence_wherever_they_stand():
    table = read_table({"run": [7, 3, 7, 3, 7, 9], "x": [0, 1] * 3, "y": [0.5] * 6}, sequence="run")
    sequences = table.sequences
    assert [sequences.rows(at).tolist() for at in range(3)] == [[0, 2, 4], [1, 3], [5]]
    assert sequences.steps.tolist() == [0, 0, 1, 1, 2, 0]
    assert sequences.leading_to(np.array([2, 5])).tolist() == [0, 2, 5]
    assert table.with_columns(table.columns[1].as_role("ignored")).sequences is sequences

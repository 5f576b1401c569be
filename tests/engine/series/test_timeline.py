"""The step, the season, and rows that are not as they should be."""

import numpy as np
import pytest
from series_tables import at_times, dated, random_walk, sales

from backproplab.engine import InputError, Table, forecast, prepare, score, train
from backproplab.engine.recipes import recipe_settings
from backproplab.engine.series import describe_series, timeline_of
from backproplab.engine.table import Column


def days(*texts):
    return np.array(texts, "M8[s]")


@pytest.mark.parametrize(
    ("times", "step", "following"),
    [
        (days("2023-09", "2023-10", "2023-11", "2023-12"), "month", ["2024-01", "2024-02"]),
        (
            days("2023-10-31", "2023-11-30", "2023-12-31", "2024-01-31"),
            "month",
            ["2024-02-29", "2024-03-31"],
        ),
        (days("2022-01", "2022-04", "2022-10", "2023-01"), "quarter", ["2023-04", "2023-07"]),
        (days("2019", "2020", "2021", "2022"), "year", ["2023", "2024"]),
        (
            days("2024-01-01", "2024-01-08", "2024-01-15", "2024-01-22"),
            "week",
            ["2024-01-29", "2024-02-05"],
        ),
        (np.busday_offset("2024-01-01", np.arange(10)), "weekday", ["2024-01-15", "2024-01-16"]),
        (
            np.datetime64("2024-01-01T23:00") + 15 * np.arange(4),
            "15 minutes",
            ["2024-01-02T00:00", "2024-01-02T00:15"],
        ),
    ],
)
def test_the_step_is_found_and_goes_on(times, step, following):
    table = at_times(times, 5 + np.arange(len(times)) % 3)
    assert timeline_of(table).calendar.step_name == step
    assert list(forecast(train(table), 2)["date"]) == list(days(*following))


def test_numbers_can_be_times():
    years = Column.of_numbers("year", 1990 + 5 * np.arange(8), "time")
    table = Table.of([years, Column.of_numbers("people", sales(8), "standard")])
    assert forecast(train(table), 2)["year"].tolist() == [2030, 2035]


def test_a_list_of_numbers_is_a_series_counted_by_rows():
    run = train(sales())
    assert (run.stage.settings.season, run.stage.settings.log_series) == (12, True)
    assert forecast(run, 2)["step"].tolist() == [121, 122]


@pytest.mark.parametrize(
    ("unit", "count", "season"), [("D", 200, 7), ("h", 400, 24), ("D", 2000, 365)]
)
def test_the_calendar_suggests_the_season(unit, count, season):
    noise = np.random.default_rng(0).normal(size=count)
    values = 3 * np.sin(2 * np.pi * np.arange(count) / season) + noise
    assert recipe_settings(dated(values, "2015-01-01", unit)).season == season


@pytest.mark.parametrize("seed", range(4))
def test_a_random_walk_has_no_season(seed):
    assert recipe_settings(dated(random_walk(1500, seed), "2015-01-01", "D")).season == 0
    assert prepare(random_walk(300, seed)).stage.settings.season == 0


def test_swings_that_do_not_grow_are_not_logged():
    steps = np.arange(120)
    values = (
        20 + 3 * steps + 15 * np.sin(steps * np.pi / 6) + np.random.default_rng(0).normal(size=120)
    )
    assert not recipe_settings(dated(values)).log_series


@pytest.mark.parametrize(
    ("order", "note"),
    [
        (np.arange(120)[::-1], "newest row comes first"),
        (np.random.default_rng(0).permutation(120), "out of order"),
    ],
)
def test_the_order_of_the_rows_changes_no_forecast(order, note):
    table = dated(sales())
    shuffled = table.take(order)
    assert note in timeline_of(shuffled).notes[0]
    assert np.array_equal(forecast(train(shuffled))["sales"], forecast(train(table))["sales"])


def test_a_gap_keeps_the_season_in_step():
    table = dated(sales())
    gappy = table.delete_rows(np.arange(50, 55))
    assert timeline_of(gappy).notes == (
        "Gaps are bridged by the smoothing, and not learned: 5 steps, the first after 2014-02-01.",
    )
    assert forecast(train(gappy))["sales"] == pytest.approx(forecast(train(table))["sales"], 0.02)


def test_a_repeated_time_is_averaged_and_named():
    table = at_times(days("2020", "2021", "2021", "2022", "2023"), [1, 2, 4, 5, 6])
    timeline = timeline_of(table)
    assert timeline.values(table.columns[1]).tolist() == [1, 3, 5, 6]
    assert "first 2021-01-01 in rows 2 and 3" in timeline.notes[0]


def test_uneven_times_are_named():
    times = (
        np.datetime64("2020-01-01T00:00") + np.random.default_rng(0).integers(1, 900, 40).cumsum()
    )
    timeline = timeline_of(at_times(times, sales(40)))
    assert "unevenly" in timeline.notes[0]
    assert timeline.positions.tolist() == list(range(40))


@pytest.mark.parametrize(
    ("values", "settings", "message"),
    [
        ([1, 2, 3], {}, "4 different times"),
        (sales() - 150, {"log_series": True}, "Row 1 of 'sales' .* no logarithm"),
        (sales(), {"lags": 0}, "Lags of 1 or more"),
        (sales(), {"season": 100}, "twice as many"),
        (sales(), {"season": "x"}, "Season must be"),
        (sales(), {"output": "tanh"}, "linear output"),
    ],
)
def test_what_cannot_be_forecast_is_refused(values, settings, message):
    with pytest.raises(InputError, match=message):
        train(dated(values), **settings)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("row", "typed"),
    [(118, "1909-11"), (118, "2020-11"), (118, "2012-11"), (119, "2020-12"), (0, "2001-01")],
)
def test_a_mistyped_year_is_left_out_and_named(row, typed, order):
    times = np.datetime64("2010-01") + np.arange(120)
    without = at_times(np.delete(times, row), np.delete(sales(), row))
    times[row] = np.datetime64(typed)
    table = at_times(times[::order], sales()[::order])
    named = row + 1 if order > 0 else 120 - row
    assert f"mistyped: row {named}. '{typed}-01'" in timeline_of(table).notes[0]
    ahead, wanted = forecast(train(table)), forecast(train(without))
    assert all(np.array_equal(ahead[name], wanted[name]) for name in wanted)


def test_rows_that_changed_places_are_not_mistyped():
    order = np.arange(120)
    order[[20, 90]] = 90, 20
    assert len(timeline_of(dated(sales()).take(order)).rows) == 120


def test_several_series_are_not_passed_off_as_one():
    times = np.repeat(np.datetime64("2010-01") + np.arange(60), 2)
    table = at_times(times, np.outer(sales(60), [1, 10]).ravel())
    shop = Column.of_words("shop", ["A", "B"] * 60)
    with pytest.raises(InputError, match="has 2 rows, which 'shop' tells apart"):
        train(Table.of([*table.columns, shop]))
    run = train(Table.of([*table.columns, shop.as_role("ignored")]))
    assert "the mean of 2 rows at each time" in score(run).series.verdict(0)
    with pytest.warns(UserWarning, match="the mean of 2 rows"):
        forecast(run)


def test_years_and_a_zero_among_logarithms_are_described():
    years = Column.of_numbers("year", 1990 + np.arange(30), "time")
    table = Table.of([years, Column.of_numbers("y", np.r_[sales(29), 0], "standard")])
    said = describe_series(table, recipe_settings(table).but(log_series=True))
    assert "a value every year" in said
    assert "in row 30 'y' counts as half the least" in said

"""Made-up time series."""

import numpy as np

from backproplab.engine.table import DAY, Column, Table


def dated(values, first="2010-01", unit="M", step=1, name="sales", **others):
    dates = np.datetime64(first) + np.arange(len(values)) * np.timedelta64(step, unit)
    return at_times(dates, values, name, **others)


def at_times(dates, values, name="sales", **others):
    seconds = np.asarray(dates, "M8[s]").astype(float)
    pattern = "%Y-%m-%d" + " %H:%M" * bool((seconds % DAY).any())
    return Table.of(
        [
            Column.of_times("date", seconds, "time", pattern),
            *(Column.of_numbers(key, cells) for key, cells in others.items()),
            Column.of_numbers(name, values, "standard"),
        ]
    )


def sales(count=120, seed=0):
    """Monthly, with a trend and swings that grow with it."""
    steps, noise = np.arange(count), np.random.default_rng(seed).normal(0, 0.02, count)
    return np.round(100 * np.exp(0.01 * steps + 0.2 * np.sin(steps * np.pi / 6) + noise), 1)


def random_walk(count=600, seed=0):
    return np.round(200 + np.random.default_rng(seed).normal(size=count).cumsum(), 2)


def priced(count=150, blank=0):
    """Daily sales that fall by 5 for each unit of a price. The last `blank` are not yet known."""
    random = np.random.default_rng(1)
    price = np.round(random.normal(10, 1, count), 2)
    values = 100 - 5 * price + random.normal(0, 0.5, count)
    values[count - blank :] = np.nan
    return dated(values, "2020-01-01", "D", price=price)

"""Forecasts with nothing touched, on M3's series. Usage: forecasts.py FILE [SETTING=VALUE …]

FILE is what forecast_peers.py wrote, or else a data file, whose last 12 rows are then forecast.
"""

import json
import sys
import time

import numpy as np

from backproplab.engine import Table, forecast, read_table, train
from backproplab.engine.scores import repeated
from backproplab.engine.settings import DECLARATIONS
from backproplab.engine.table import DAY, Column

MONTHS = {"monthly": 1, "quarterly": 3}
PEERS = ("Theta", "Damped Holt-Winters")


def table_of(values, months):
    firsts = (np.datetime64("1980-01") + months * np.arange(len(values))).astype("M8[D]")
    times = Column.of_times("date", firsts.astype(float) * DAY, "time")
    return Table.of([times, Column.of_numbers("value", values, "standard")])


def measure(series, months, settings):
    past, future = np.array(series["past"]), np.array(series["future"])
    model, steps = train(table_of(past, months), **settings).model, len(future)
    _, own, low, high = (np.ravel(getattr(x, "numbers", x)) for x in model.lines_ahead(steps))
    forecasts = {name: np.array(series[name]) for name in PEERS} | {
        "Last season": repeated(past[:, None], np.array([len(past)]), steps, 12 // months).ravel(),
        "Smoothing alone": model.ending.forecast(model.encoder, None, steps, 0.9).values.ravel(),
        "Backprop Lab": own,
    }
    return {
        name: np.mean(200 * np.abs(future - line) / (np.abs(future) + np.abs(line)))
        for name, line in forecasts.items()
    } | {"In the 90% band": 100 * np.mean((low <= future) & (future <= high))}


def report(path, settings):
    with open(path, encoding="utf-8") as file:
        kinds = json.load(file)
    for kind, chosen in kinds.items():
        began = time.process_time()
        results = [measure(series, MONTHS[kind], settings) for series in chosen]
        each = (time.process_time() - began) / len(chosen)
        print(f"{len(chosen)} {kind} series, {each:.2f} s each")
        columns = {name: np.array([result[name] for result in results]) for name in results[0]}
        for name, values in columns.items():
            lead = values - columns["Backprop Lab"]
            error = lead.std(ddof=1) / len(lead) ** 0.5
            is_rival = name in (*PEERS, "Smoothing alone")
            print(
                f"  {name:20}{values.mean():6.2f}"
                + f"  {lead.mean():+.2f} ± {error:.2f}" * is_rival
            )


def report_last_rows(path, settings, steps=12):
    table = read_table(path)
    (standard,) = table.in_role("standard")
    ahead = forecast(train(table.take(slice(-steps)), **settings), steps)
    own, low, high = (ahead[standard.name + suffix] for suffix in ("", " low", " high"))
    future = standard.numbers[-steps:]
    held = np.sum((low <= future) & (future <= high))
    print(f"RMSE {np.sqrt(np.mean((own - future) ** 2)):.2f}; {held} of {steps} in the 90% band")


if __name__ == "__main__":
    pairs = (word.split("=") for word in sys.argv[2:])
    chosen = report if sys.argv[1].endswith(".json") else report_last_rows
    chosen(sys.argv[1], {name: DECLARATIONS[name].parse(text) for name, text in pairs})

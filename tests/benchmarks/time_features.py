"""How long forecasts and feedback take, in the window, on the command line and in Python.

python tests/benchmarks/time_features.py [ROWS ...]        (needs xvfb-run)
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from features import command_time, open_data, print_tables, time_steps, timed
from screen import close_window, open_window, under_xvfb, wait, wait_until

from backproplab import engine


def write_series(path, rows):
    hours, random = np.arange(rows), np.random.default_rng(rows)
    values = 50 + 9 * np.sin(hours * np.pi / 12) + random.normal(size=rows).cumsum() / 30
    times = np.datetime64("2001-01-01T00:00") + 60 * hours
    lines = (f"{time},{value:.2f}\n" for time, value in zip(times, values, strict=True))
    path.write_text("time,load\n" + "".join(lines))


def in_window(window, data):
    document, view = window.document, window.table.view

    def watch():
        document.run.train()
        wait(1)

    def feed_back():
        document.edit_settings("Feedback", feedback="gru")
        wait_until(lambda: document.model and document.model.network.shape.has_feedback)

    return time_steps(
        window,
        {
            "Open a series, through the preview": lambda: open_data(window, data),
            "Watch it train for a second": watch,
            "Edit a value": lambda: view.model().setData(view.model().index(5, 1), "51"),
            "Switch to a GRU": feed_back,
            "Watch that for a second": watch,
            "The same in the Memory tab": lambda: (window.side.show_page("memory"), watch()),
        },
    )


def in_scripts(data, project):
    run, training = timed(lambda: engine.train(engine.read_table(data)))
    gru, feeding_back = timed(
        lambda: engine.train(engine.read_table(data), feedback="gru", cycles=5)
    )
    return {
        "`read_table` and `train`, to the end": training,
        "`forecast` 24 steps": timed(lambda: run.model.forecast(24))[1],
        "The same two with a GRU: 5 cycles": feeding_back,
        "and its 24 steps": timed(lambda: gru.model.forecast(24))[1],
        "`backproplab train --save`": command_time("train", data, "--save", project),
        "`backproplab forecast`": command_time("forecast", project, "--steps", "24"),
    }


def main():
    under_xvfb()
    sizes = [int(word) for word in sys.argv[1:]] or [1_000, 10_000, 100_000]
    window, results = open_window(), {"Window": [], "Python and command line": []}
    for rows in (sizes[0], *sizes):  # The first pass loads the libraries and the kernels.
        with tempfile.TemporaryDirectory() as name:
            write_series(data := Path(name) / "series.csv", rows)
            results["Window"].append(in_window(window, data))
            window.document.run.pause()
            results["Python and command line"].append(in_scripts(data, Path(name) / "series.bplab"))
    print_tables({title: columns[1:] for title, columns in results.items()}, sizes)
    close_window(window)


if __name__ == "__main__":
    main()

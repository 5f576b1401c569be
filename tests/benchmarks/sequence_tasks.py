"""How often `auto` learns the examples that need a memory. Prints a table for the docs.

Each run is judged on 200 new sequences, and counts as right only if every answer in them is.
"""

import argparse
import time

import numpy as np
from markdown_tables import print_heading, print_row

from backproplab.engine import Table, example, train
from backproplab.engine.examples.sequence_tasks import draw_sequences
from backproplab.engine.table.build import column_of

LENGTHS = {"running-parity": 64, "addition": 32, "recall": 30}


def new_sequences(name, like):
    drawn = draw_sequences(name, 200, [LENGTHS[name]] * 2, seed=1000)
    pairs = zip(like.columns, drawn, strict=True)
    return Table.of(column_of(column.name, cells, column.role) for column, cells in pairs)


def measure(name, seeds, **settings):
    table = example(name).table
    test, rights, cycles, seconds = new_sequences(name, table), 0, [], []
    (standard,) = test.in_role("standard")
    for seed in range(1, seeds + 1):
        began = time.process_time()
        run = train(table, seed=seed, **settings)
        seconds.append(time.process_time() - began)
        cycles.append(run.cycle)
        answers = run.model.predict(test)[standard.name]
        rights += bool((answers.round() == standard.numbers)[~standard.missing].all())
    return f"{rights} of {seeds}", f"{np.median(cycles):.0f}", f"{np.median(seconds):.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    seeds = parser.parse_args().seeds
    print_heading("Sequences", "Task", "Steps judged", "Feedback", "Right", "Cycles", "Seconds")
    for name, length in LENGTHS.items():
        for label, settings in (("GRU, as chosen", {}), ("Elman", {"feedback": "elman"})):
            print_row(name, str(length), label, *measure(name, seeds, **settings))

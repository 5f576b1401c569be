"""Training and prediction speed beside JAX, PyTorch, scikit-learn, FANN and onnxruntime.

Needs Linux, the `benchmark` extra and FANN's library. Prints Markdown.
"""

import argparse
import functools
import itertools
import math
import os
import tempfile
import time
import tracemalloc
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from markdown_tables import print_heading, print_row
from peers import Job, backprop_lab, fann, jitted_jax, pytorch, scikit_learn
from threadpoolctl import threadpool_limits

from backproplab.engine import prepare, table_of, train
from backproplab.engine.exports import export_model
from backproplab.engine.limits import MAX_CELLS

SHAPES = [
    ((2, 10, 1), 4),
    ((2, 8, 8, 1), 250),
    ((21, 16, 3), 3600),
    ((64, 32, 10), 1797),
    ((100, 128, 128, 10), 4096),
    ((784, 64, 10), 2048),
]
PEERS = {"JAX": jitted_jax, "PyTorch": pytorch, "scikit-learn": scikit_learn, "FANN": fann}
SECONDS_A_TURN = 0.06
MOST_SLOW_UPDATES = 100
CORES = os.sched_getaffinity(0)


def random_shapes(seed):
    """Two each of up to 1,000 weights, up to 5,000, and more."""
    random = np.random.default_rng(seed)

    def size(least, most):
        return round(math.exp(random.uniform(math.log(least), math.log(most))))

    for least, most in [(0, 1_000), (1_000, 5_000), (30_000, 200_000)] * 2:
        job = None
        while not (job and least < job.weights <= most):
            hidden = [size(3, 300) for _ in range(random.integers(1, 3))]
            job = Job((size(2, 500), *hidden, size(1, 10)), size(300, 4000), 1)
        yield job.sizes, job.rows


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def timer(contender, job):
    """A function that times one turn, in microseconds a cycle."""
    timed = job
    if contender in (scikit_learn, pytorch):
        # These take 100 µs or more for each update, so time some rows and scale up.
        timed = replace(job, rows=min(job.rows, MOST_SLOW_UPDATES * job.batch_size))
    work, cycles = contender(timed), 1
    work(1)
    while (elapsed := seconds(work, cycles)) < SECONDS_A_TURN / 8:
        cycles *= 4
    cycles = max(3, round(cycles * SECONDS_A_TURN / elapsed))
    return lambda: seconds(work, cycles) / cycles * 1e6 * job.rows / timed.rows


def figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def best_times(timers, turns):
    """They take turns, so that a busy moment cannot favour one."""
    return np.min([[turn() for turn in timers] for _ in range(turns)], axis=0)


def blas_timer(job):
    """A full batch's multiply-adds, at the rate of the better BLAS on a large square product."""
    square = np.random.default_rng(0).random((1000, 1000), np.float32)
    products = [a * b for a, b in itertools.pairwise(job.sizes)]
    count = job.rows * (3 * sum(products) - products[0])  # No delta goes back to the inputs.
    matrices = square, torch.from_numpy(square)
    return lambda: min(seconds(m.__matmul__, m) for m in matrices) * 1e6 * count / len(square) ** 3


def race(title, jobs, turns):
    peers = [name for name in PEERS if name != "FANN" or not jobs[0].adam]
    is_full = all(job.batch_size == job.rows for job in jobs)
    names = "Network × samples", "Weights", "Backprop Lab", *peers, "Lead"
    print_heading(title, *names, *["Of the BLAS rate"] * is_full)
    for job in jobs:
        timers = [timer(contender, job) for contender in (backprop_lab, *map(PEERS.get, peers))]
        ours, *theirs = best_times(timers + [blas_timer(job)] * is_full, turns)
        share = [f"{theirs.pop() / ours:.0%}"] if is_full else []
        lead = f"{min(theirs) / ours:.2f}×"
        print_row(str(job), f"{job.weights:,}", *map(figure, [ours, *theirs]), lead, *share)


def print_races(shapes, turns):
    for title, batch in ("Adam, full batch", math.inf), ("Adam, 64", 64), ("Adam, 8", 8):
        race(title, [Job(sizes, rows, min(batch, rows), True) for sizes, rows in shapes], turns)
    race("Plain descent, per sample", [Job(*shape, 1) for shape in shapes], turns)


def print_two_cores(shapes, turns):
    os.sched_setaffinity(0, CORES)
    print_heading("Two cores", "Network × samples", "Batch", "One", "Two", "Gain")
    contenders = [functools.partial(backprop_lab, threads=count) for count in (1, 2)]
    for sizes, rows in shapes:
        for job in (Job(sizes, rows, batch, adam=True) for batch in (256, rows)):
            if job.weights >= 30_000:
                one, two = best_times([timer(each, job) for each in contenders], 2 * turns)
                gain = f"{one / two:.2f}×"
                print_row(str(job), f"{job.batch_size:,}", figure(one), figure(two), gain)


def print_prediction(shapes, turns):
    """Both are given one array of rows, and work in float64."""
    names = "Network", "Backprop Lab", "onnxruntime", "Lead"
    print_heading("A million predictions, in milliseconds", *names)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    for sizes, _ in shapes:
        if sizes[0] * 10**6 > MAX_CELLS:
            continue
        table = table_of(*Job(sizes, 2_000, 1).samples())
        model = train(table, hidden=sizes[1:-1], cycles=1).model
        with tempfile.TemporaryDirectory() as folder:
            export_model(model, path := Path(folder, "model.onnx"))
            session = onnxruntime.InferenceSession(path, options)
        rows = np.random.default_rng(1).uniform(-0.9, 0.9, (10**6, sizes[0]))
        work = (
            functools.partial(model.predict, rows),
            functools.partial(session.run, model.output_names, {"numbers": rows}),
        )
        ours, theirs = best_times([functools.partial(seconds, each) for each in work], turns) * 1e3
        print_row("-".join(map(str, sizes)), figure(ours), figure(theirs), f"{theirs / ours:.2f}×")


def print_memory():
    """The kernels allocate nothing, so tracing numpy sees it all."""
    print_heading("Memory", "Table", "Encoded samples, MB", "Peak, MB", "Ratio")
    for inputs, rows in ((2, 1_000_000), (20, 500_000), (784, 10_000)):
        table = table_of(*Job((inputs, 1), rows, rows).samples())
        tracemalloc.start()
        run = prepare(table)
        run.train(2)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        encoded = (run.samples.inputs.nbytes + run.samples.standards.nbytes) / 1e6
        name = f"{rows:,} rows × {inputs} inputs"
        print_row(name, figure(encoded), figure(peak), f"{peak / encoded:.2f}")


def main():
    parts = {
        "training": print_races,
        "prediction": print_prediction,
        "cores": print_two_cores,
        "memory": lambda *_: print_memory(),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5, help="each figure is the best of these")
    parser.add_argument("--seed", type=int, default=0, help="draws the six random shapes")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    shapes = [*SHAPES, *random_shapes(options.seed)]
    shapes.sort(key=lambda shape: Job(*shape, 1).weights)
    warnings.simplefilter("ignore")
    os.sched_setaffinity(0, {max(CORES)})  # JAX has no other switch for one core.
    print("Microseconds a cycle. The lead is over the fastest peer.")
    with threadpool_limits(1):
        for name in [options.only] if options.only else parts:
            parts[name](shapes, options.turns)


if __name__ == "__main__":
    main()

"""The `auto` recipe beside scikit-learn's MLP at its defaults. Prints Markdown."""

import argparse
import itertools
import time
import warnings
from pathlib import Path

import numpy as np
from markdown_tables import print_heading, print_row
from scored_tables import kept_aside, public, tuned_on
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from backproplab.engine import Settings, score, table_of, train
from backproplab.engine.encoding.fitting import fit_encoder
from backproplab.engine.encoding.split import usable_rows
from backproplab.engine.readers import read_table


def auto(table, test, seed):
    """The score on the test rows, and the seconds taken, which include encoding the table."""
    began = time.process_time()
    run = train(table, seed=seed)
    seconds, scores = time.process_time() - began, score(run, test).sets["test"]
    return scores.r2 if scores.accuracy is None else scores.accuracy, seconds


def scikit_learn(table, test, seed):
    """It trains on all the rows that `auto` divides between training and validation."""
    settings = Settings(output="matched", scale_standards=True)
    encoder = fit_encoder(table, usable_rows(table), settings)
    has_classes = encoder.groups[0].activation != "linear"

    def arrays(part):
        rows = usable_rows(part)
        inputs, standards = encoder.encode_inputs(part, rows), encoder.encode_standards(part, rows)
        if standards.shape[1] == 1:
            return inputs, standards[:, 0]
        return inputs, standards.argmax(axis=1) if has_classes else standards

    kind = MLPClassifier if has_classes else MLPRegressor
    model, samples = make_pipeline(StandardScaler(), kind(random_state=seed)), arrays(table)
    began = time.process_time()
    model.fit(*samples)
    seconds = time.process_time() - began
    return model.score(*arrays(test)), seconds


def compare(title, tables, seeds):
    print_heading(title, "Table", "Rows", "Network", "Auto", "scikit-learn", "Lead", "Time ratio")
    leads, ratios = [], []
    for each in tables:
        results = [[side(*each.split(s), s) for side in (auto, scikit_learn)] for s in seeds]
        (ours, our_time), (theirs, their_time) = np.median(results, axis=0)
        leads.append(ours - theirs)
        ratios.append(our_time / their_time)
        shape = train(each.split(0)[0], cycles=0).model.network.shape
        figures = f"{ours:.3f}", f"{theirs:.3f}", f"{leads[-1]:+.3f}", f"{ratios[-1]:.2f}"
        print_row(each.name, f"{len(each.table):,}", str(shape), *figures)
    print(
        f"\nMean lead {np.mean(leads):+.3f}; least lead {min(leads):+.3f}; "
        f"median time ratio {np.median(ratios):.2f}."
    )


def print_fits(folder):
    print_heading("Training rows", "Table", "Rows right", "Seeds that reach it", "Median seconds")
    bits = np.array(list(itertools.product((0, 1), repeat=2)))
    xor = bits.sum(axis=1) % 2
    for name, table, settings, wanted, seeds in [
        ("two-spiral.train", None, {"validation": 0}, 1, 50),
        ("parity8.train", None, {"validation": 0}, 1, 50),
        ("iris.data", None, {}, 0.95, 100),
        ("XOR as 0/1", table_of(bits, xor), {}, 1, 100),
        ("XOR as −1/1", table_of(2 * bits - 1, 2 * xor - 1), {}, 1, 100),
    ]:
        table = table or read_table(folder / name)
        runs = [train(table, seed=seed, **settings) for seed in range(seeds)]
        reached = sum(share_right(run) >= wanted for run in runs)
        seconds = np.median([run.seconds for run in runs])
        print_row(name, f"{wanted:.0%}", f"{reached} of {seeds}", f"{seconds:.3f}")


def share_right(run):
    scores = score(run).sets["training"]
    if scores.accuracy is not None:
        return scores.accuracy
    return np.mean(np.abs(scores.numbers[0].predicted - scores.numbers[0].actual) < 0.1)


def main():
    warnings.simplefilter("ignore", UserWarning)  # What the readers assumed.
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the public files, such as iris.data")
    parser.add_argument("--seeds", type=int, default=5, help="each figure is the median of these")
    options = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    train(table_of([0, 1], [0, 1]))  # Compiles, so that no timing includes it.
    with threadpool_limits(1):
        compare("Public files", public(options.folder), range(options.seeds))
        compare("Other tables used in tuning", tuned_on(), range(options.seeds))
        compare("Tables kept aside", kept_aside(), range(options.seeds))
        print_fits(options.folder)


if __name__ == "__main__":
    main()

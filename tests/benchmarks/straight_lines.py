"""The `auto` recipe beside least squares, on tables that are a straight line. Prints Markdown."""

import itertools
import warnings

import numpy as np
from markdown_tables import print_heading, print_row
from threadpoolctl import threadpool_limits

from backproplab.engine import table_of, train

NEW_ROWS = 2_000


def lead(rows, numbers, categories, noise, seed):
    """In R² on new rows, and whether the network became a line. Both learn from the same rows."""
    random, count = np.random.default_rng([rows, numbers, categories, seed]), rows + NEW_ROWS
    x, kinds = random.normal(size=(count, numbers)), random.integers(4, size=(categories, count))
    x += seed % 2 * x[:, :1]  # The inputs of every other table are correlated.
    terms = np.hstack([x, *(np.eye(4)[each] for each in kinds)])
    y = terms @ random.normal(size=terms.shape[1])
    y = y / y.std() + noise * random.normal(size=count)
    inputs = {f"x{at}": cells for at, cells in enumerate(x.T)}
    inputs |= {f"c{at}": np.array(list("abcd"))[each] for at, each in enumerate(kinds)}
    run = train(table_of({name: cells[:rows] for name, cells in inputs.items()}, y[:rows]))
    own = run.model.predict({name: cells[rows:] for name, cells in inputs.items()})["y"]
    learned = run.samples.training
    terms, level = terms - terms[learned].mean(axis=0), y[learned].mean()
    line = level + terms[rows:] @ np.linalg.lstsq(terms[learned], y[learned] - level)[0]
    gain = np.mean((line - y[rows:]) ** 2) - np.mean((own - y[rows:]) ** 2)
    return gain / y[rows:].var(), run.stop.is_line


def main():
    warnings.simplefilter("ignore", UserWarning)
    headings = "Rows", "Tables", "Became a line", "Median lead", "Behind by 0.01", "Least lead"
    print_heading("Straight lines", *headings)
    for rows, seeds in {20: 4, 50: 4, 150: 2, 1_000: 2, 20_000: 1}.items():
        cases = itertools.product((1, 4, 15, 50), (0, 2), (0, 0.1, 0.5, 1.5), range(seeds))
        leads, are_lines = np.transpose([lead(rows, *case) for case in cases])
        counts = f"{len(leads)}", f"{are_lines.sum():.0f}"
        figures = f"{np.median(leads):+.3f}", f"{np.sum(leads < -0.01)}", f"{leads.min():+.3f}"
        print_row(f"{rows:,}", *counts, *figures)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

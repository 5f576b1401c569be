"""How much Try Many's winner is flattered, and how well its fair score mends that.

Each made-up table is compared over 12 combinations. The winner's fold runs then answer new rows.
"""

import sys
import warnings

import numpy as np
from markdown_tables import print_heading, print_row

from backproplab.engine import table_of, try_many

VARY = {"hidden": [(), 4, 16], "l2": [0.001, 0.1], "seed": [1, 2]}
ROWS, NEW_ROWS = 120, 4000


def drawn(random, rows, signal):
    x = random.normal(size=(rows, 6))
    is_up = signal * (x[:, 0] + x[:, 1] * x[:, 2]) + random.normal(size=rows) > 0
    return table_of(x, np.where(is_up, "up", "down").tolist()), np.where(is_up, "up", "down")


def figures(seed, signal):
    random = np.random.default_rng(seed)
    (table, _), (new, truth) = drawn(random, ROWS, signal), drawn(random, NEW_ROWS, signal)
    comparison = try_many(table, vary=VARY, cycles=150, rate=0.02)
    best, *others = comparison.results
    answers = [outcome.run.model.predict(new)["y"] for outcome in best.outcomes]
    is_clear = all(each.standing == "behind" for each in others)
    return best.score, comparison.fair_score, np.mean(np.array(answers) == truth), is_clear


def main(tables):
    warnings.filterwarnings("ignore", ".*outside the training range")
    columns = ("Winner's score", "Fair score", "On new rows", "Clear leads")
    print_heading("The winner's luck", "Standard", *columns)
    for name, signal in (("Coin flips", 0), ("A noisy rule", 1)):
        found = np.array([figures(seed, signal) for seed in range(tables)])
        means, errors = found.mean(axis=0), found.std(axis=0, ddof=1) / tables**0.5
        cells = [f"{mean:.3f} ± {error:.3f}" for mean, error in zip(means, errors, strict=True)]
        print_row(name, *cells[:3], f"{found[:, 3].sum():.0f} of {tables}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)

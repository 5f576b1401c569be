"""Whether expected scores and prediction intervals keep their word, for docs/score-figures.md.

python tests/benchmarks/honesty.py scores|coins|intervals|real [--repeats N] [--recipe committee]
"""

import argparse
import sys
import warnings
from pathlib import Path

import numpy as np
from markdown_tables import print_heading, print_row

from backproplab.engine import assess, score, train

sys.path.append(str(Path(__file__).parent.parent / "support"))
import simulated as made

NEW_ROWS = 40_000
# A problem, its rows, and its share of the repeats.
SCORED = {
    "Coin flips": [(made.coin_flips, 60, 1), (made.coin_flips, 300, 1), (made.coin_flips, 2000, 1)],
    "Classes, small": [
        (made.two_classes, 60, 1),
        (made.four_classes, 150, 1),
        (made.rare_class, 400, 1),
        (made.grouped_classes, 300, 1),
    ],
    "Classes, large": [
        (made.two_classes, 3000, 1),
        (made.rare_class, 3000, 1),
        (made.four_classes, 20_000, 0.3),
    ],
    "Amounts, small": [
        (made.noisy_line, 60, 1),
        (made.noisy_curve, 150, 1),
        (made.nearly_exact, 250, 0.5),
        (made.skewed, 300, 1),
        (made.grouped_amounts, 300, 1),
    ],
    "Amounts, large": [
        (made.noisy_curve, 3000, 1),
        (made.skewed, 3000, 1),
        (made.nearly_exact, 3000, 0.3),
        (made.noisy_line, 20_000, 0.3),
    ],
}
UNEVEN = (made.fanning, made.noisy_middle, made.skewed, made.percentages)


def assessed(problem, rows, seed, recipe):
    """A run with its expected score, and new rows."""
    random = np.random.default_rng([seed, rows, *problem.__name__.encode()])
    run = train(problem(random, rows), recipe=recipe, seed=seed, threads=1)
    assess(run)
    return run, problem(random, NEW_ROWS)


def scores(seeds, recipe, only=""):
    print_heading(
        "Expected scores",
        "Problems",
        "Tables",
        "Expected",
        "True",
        "Covered",
        "True is lower",
        "Width",
    )
    for title, cases in SCORED.items():
        if only not in title:
            continue
        found = []
        for problem, rows, share in cases:
            for seed in seeds[: max(1, round(share * len(seeds)))]:
                run, new = assessed(problem, rows, seed, recipe)
                expected = run.model.expected
                truth = getattr(score(run, new).sets["test"], expected.measure)
                found.append((expected.score, truth, expected.low, expected.high))
        mean, truth, low, high = np.array(found).T
        covered, lower = np.mean((low <= truth) & (truth <= high)), np.mean(truth < low)
        means = f"{mean.mean():.3f}", f"{truth.mean():.3f}"
        width = f"{np.median(high - low):.3f}"
        print_row(title, str(len(found)), *means, f"{covered:.0%}", f"{lower:.0%}", width)


def held(cells, along, low, high):
    """The share within the intervals: of all the rows, and of each fifth of them."""
    is_held = (low <= cells) & (cells <= high)
    fifths = np.array_split(is_held[np.argsort(along, kind="stable")], 5)
    return [is_held.mean(), *(each.mean() for each in fifths)]


def coins(seeds, recipe):
    scores(seeds, recipe, only="Coin")


def intervals(seeds, recipe):
    print_heading("Intervals of 90%", "Problem", "Rows", "Held", "In each fifth of the first input")
    for problem in UNEVEN:
        for rows in (100, 500, 3000):
            found = []
            for seed in seeds:
                run, new = assessed(problem, rows, seed, recipe)
                (bounds,) = run.model.bounds(run.model.schema.read(new), np.arange(len(new)), 0.9)
                found.append(held(new.columns[-1].numbers, new.columns[0].numbers, *bounds))
            print_row(problem.__name__, f"{rows:,}", *_shares(found))


def real(seeds, recipe):
    from real_tables import TUNED, has_classes

    print_heading("Intervals of 90%", "Table", "Rows", "Held", "In each fifth of the answers")
    for entry in TUNED:
        found = []
        for seed in seeds:
            own, new = entry.split(seed)
            if has_classes(own, entry.standard):
                break
            chosen = {"standards": [entry.standard], "kinds": {entry.standard: "number"}}
            assess(run := train(own, **chosen, recipe=recipe, seed=seed, threads=1))
            answers = run.model.predict(new.drop(columns=entry.standard), interval=0.9)
            found.append(held(new[entry.standard].to_numpy(), *answers.values()))
        if found:
            print_row(entry.name, f"{len(own):,}", *_shares(found))


def _shares(found):
    whole, *fifths = np.mean(found, axis=0)
    return f"{whole:.1%}", ", ".join(f"{each:.0%}" for each in fifths)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["scores", "coins", "intervals", "real"])
    parser.add_argument("--repeats", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=2000, help="below 2,000 served in tuning")
    parser.add_argument("--recipe", default="auto")
    given = parser.parse_args()
    warnings.simplefilter("ignore")
    globals()[given.part](range(given.first_seed, given.first_seed + given.repeats), given.recipe)

"""Made-up problems with endless rows, so that a model's true score can be measured."""

import numpy as np

from backproplab.engine import Table
from backproplab.engine.table import Column


def _table(x, y, group=None):
    columns = [Column.of_numbers(f"x{at + 1}", each, "input") for at, each in enumerate(x.T)]
    if group is not None:
        columns.append(Column.of_words("site", [f"s{each}" for each in group], "group"))
    if y.dtype.kind == "f":
        return Table.of([*columns, Column.of_numbers("y", y, "standard")])
    return Table.of([*columns, Column.of_words("y", [f"c{int(each)}" for each in y], "standard")])


def _curved(x):
    return np.sin(2 * x[:, 0]) + x[:, 1] * x[:, 2] + x[:, 3]


def coin_flips(random, rows):
    return _table(random.normal(size=(rows, 5)), random.random(rows) < 0.5)


def two_classes(random, rows):
    x = random.normal(size=(rows, 5))
    return _table(x, 2 * _curved(x) + random.logistic(size=rows) > 0)


def four_classes(random, rows):
    x = random.normal(size=(rows, 5))
    blurred = x[:, :2] + 0.2 * random.normal(size=(rows, 2))
    return _table(x, (blurred > 0) @ [1, 2])


def rare_class(random, rows):
    x = random.normal(size=(rows, 5))
    return _table(x, 3 * x[:, 0] + 2 * x[:, 1] + random.logistic(size=rows) > 6.5)


def _sites(random, rows):
    """Ten rows of a site lie close together, and share most of their noise."""
    group = np.arange(rows) // 10
    x = random.normal(size=(group[-1] + 1, 5))[group] + 0.2 * random.normal(size=(rows, 5))
    noise = random.normal(size=group[-1] + 1)[group] + 0.3 * random.normal(size=rows)
    return x, x[:, 0] + x[:, 1] + noise, group


def grouped_classes(random, rows):
    x, y, group = _sites(random, rows)
    return _table(x, y > 0, group)


def grouped_amounts(random, rows):
    return _table(*_sites(random, rows))


def noisy_line(random, rows):
    x = random.normal(size=(rows, 5))
    return _table(x, x[:, 0] - x[:, 1] + 1.5 * random.normal(size=rows))


def noisy_curve(random, rows):
    x = random.normal(size=(rows, 5))
    return _table(x, _curved(x) + 0.5 * random.normal(size=rows))


def nearly_exact(random, rows):
    x = random.uniform(-1.5, 1.5, (rows, 5))
    return _table(x, _curved(x) + 0.02 * random.normal(size=rows))


def skewed(random, rows):
    x = random.uniform(-1.5, 1.5, (rows, 5))
    return _table(x, np.exp(x[:, 0] + 0.5 * x[:, 1] + 0.4 * random.normal(size=rows)))


def fanning(random, rows):
    """The noise grows tenfold along the first input."""
    x = random.uniform(-1, 1, (rows, 5))
    return _table(x, 3 * x[:, 1] + (0.55 + 0.45 * x[:, 0]) * random.normal(size=rows))


def noisy_middle(random, rows):
    x = random.uniform(-1, 1, (rows, 5))
    spread = 0.2 + np.exp(-4 * x[:, 0] ** 2)
    return _table(x, 3 * x[:, 1] + spread * random.standard_t(4, rows))


def percentages(random, rows):
    x = random.uniform(-1, 1, (rows, 5))
    return _table(x, np.clip(50 + 70 * x[:, 0] + 12 * random.normal(size=rows), 0, 100))

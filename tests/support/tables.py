"""Small tables for tests."""

from pathlib import Path

import numpy as np

from backproplab.engine import table_of
from backproplab.engine.table import with_texts

FAULTS = Path(__file__).parent / "faults"  # Small made-up files, each with one kind of mess.


def flowers(rows=90, seed=0):
    """Three classes in sorted order, with a number, a category and a constant as inputs."""
    random = np.random.default_rng(seed)
    kind = np.arange(rows) * 3 // rows
    return table_of(
        {
            "length": (kind * 2 + random.normal(0, 0.4, rows)).round(3) + 100,
            "width": (kind % 2 + random.normal(0, 0.3, rows)).round(3),
            "soil": random.choice(["clay", "loam", "sand"], rows).tolist(),
            "constant": np.full(rows, 0.1),
        },
        {"species": np.array(["aster", "bluebell", "clover"])[kind].tolist()},
    )


def prices(rows=120, seed=0):
    """A number in the thousands and a class, both to be learned from two inputs."""
    random = np.random.default_rng(seed)
    size, age = random.uniform(20, 200, rows).round(1), random.uniform(0, 50, rows).round(1)
    return table_of(
        {"size": size, "age": age},
        {
            "price": (5000 + 30 * size - (age - 25) ** 2).round(),
            "band": np.where(size > 110, "large", "small").tolist(),
        },
    )


def needles(rows=800, seed=0):
    """Of twelve inputs, two tell the class, but for noise."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 12)).round(3)
    is_high = x[:, 0] + np.abs(x[:, 1]) + random.normal(0, 0.5, rows) > 0.8
    return table_of(x, {"side": np.where(is_high, "high", "low").tolist()})


def column(table, name):
    return next(each for each in table.columns if each.name == name)


def typed(table, row, name, text):
    return table.with_columns(with_texts(column(table, name), np.array([row]), [text]))


def cells(table):
    return {each.name: each.texts() for each in table.columns}


def as_csv(table, path):
    lines = zip(*([name, *texts] for name, texts in cells(table).items()), strict=True)
    path.write_text("".join(",".join(line) + "\n" for line in lines), encoding="utf-8")
    return path


def pictures(rows=40, side=7):
    """Upright and level bars."""
    inks = np.zeros((rows, side, side))
    for row, ink in enumerate(inks):
        (ink if row % 2 else ink.T)[row // 2 % side] = 9
    pixels = {f"p{at}": cells for at, cells in enumerate(inks.reshape(rows, -1).T)}
    return table_of(pixels, {"bar": ["upright", "level"] * (rows // 2)})


def faults(rows=600, seed=0, names=("no", "yes")):
    """About one row in twenty is a fault, the more likely with heat and load."""
    random = np.random.default_rng(seed)
    heat, load = random.normal(size=(2, rows)).round(3)
    is_fault = random.random(rows) < 1 / (1 + np.exp(3.9 - 1.2 * heat - 0.9 * load))
    return table_of({"heat": heat, "load": load}, {"fault": [names[at] for at in 1 * is_fault]})

"""Runs that show each trouble of the advice, and runs that show none, for any seed."""

import numpy as np
from tables import flowers, prices

from backproplab.engine import example, prepare, table_of

SCALED = {"scale_inputs": True, "scale_standards": True}
MEMORISING = {"hidden": (40, 40), "l2": 0, "validation": 0.3, "patience": 0, "stall_limit": 0}


def noisy(seed, rows, signal=1.0, noise=0.7, as_classes=False):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 3))
    y = signal * x[:, 0] + random.normal(0, noise, rows)
    return table_of(x, {"y": np.where(y > 0, "yes", "no").tolist() if as_classes else y})


def small_xor(seed, **settings):
    choices = {"recipe": "textbook", "hidden": 2, "start_weights": "unit"} | settings
    return prepare(example("xor").table, seed=seed, **choices)


def deep_sigmoids(seed, name="xor", **settings):
    choices = {"recipe": "textbook", "hidden": (6,) * 5, "cycles": 1500} | settings
    return prepare(example(name).table, seed=seed, **choices)


def memorising(seed, as_classes=False, rows=80):
    table = noisy(seed, rows, as_classes=as_classes)
    return prepare(table, seed=seed, cycles=1000, precision=0, **MEMORISING)


def pure_noise(seed, recipe, as_classes=False, **settings):
    table = noisy(seed, 300, signal=0, as_classes=as_classes)
    classic = {} if recipe == "auto" else SCALED | {"cycles": 1200}
    return prepare(table, recipe=recipe, seed=seed, **classic | settings)


HEALTHY = {
    "flowers": lambda seed: prepare(flowers(150, seed), seed=seed),
    "prices": lambda seed: prepare(prices(300, seed), seed=seed),
    "noisy line": lambda seed: prepare(noisy(seed, 400), seed=seed),
    "noisy classes": lambda seed: prepare(noisy(seed, 400, as_classes=True), seed=seed),
    "noisy line, no early stop": lambda seed: prepare(noisy(seed, 150), seed=seed),
    "textbook XOR": lambda seed: small_xor(seed, hidden=8, start_weights="half"),
    "deep tanh": lambda seed: deep_sigmoids(
        seed, activation="tanh", start_weights="xavier", rate=0.1, cycles=20_000
    ),
}


def advice_on_the_way(run, adviser):
    """Each kind that the window would give from start to end, with the last of its kind."""
    given = {}
    while not run.stop:
        run.reach(run.cycle + 1 + run.cycle // 4)
        if advice := adviser.advise(run):
            given[advice.kind] = advice
    return given

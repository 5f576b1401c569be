"""The time and size of each export, for docs/exports.md. The weights are random."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from backproplab.engine import Network, prepare, table_of
from backproplab.engine.exports import MODEL_FORMATS, export_model, write_weights
from backproplab.engine.model import Member

RANDOM = np.random.default_rng(0)


def model_of(inputs, classes, members=1, **settings):
    cells = {f"x{at}": RANDOM.normal(size=200) for at in range(inputs)}
    standard = [f"c{at % classes}" for at in range(200)] if classes else RANDOM.normal(size=200)
    model = prepare(table_of(cells, {"y": standard}), **settings).model
    shape = model.network.shape
    networks = (Network(shape, RANDOM.normal(0, 0.1, shape.count)) for _ in range(members))
    return replace(model, committee=tuple(Member(each, 1 / members) for each in networks))


def cost(model, path):
    start = time.process_time()
    (write_weights if path.suffix == ".csv" else export_model)(model, path)
    return f"{time.process_time() - start:.3f} s, {path.stat().st_size / 1e6:.3f} MB"


if __name__ == "__main__":
    models = model_of(4, 3, hidden=5), model_of(784, 10, hidden=64)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"model{extension}") for extension in (*MODEL_FORMATS, ".csv")]
        for path in paths:  # Loads the libraries.
            cost(models[0], path)
        for model in (*models, model_of(61, 0, 20, hidden=(32, 32), ramps=8)):
            costs = (cost(model, path) for path in paths)
            print(f"{len(model.voters)} × {model.network.shape}", *costs, sep=" | ")

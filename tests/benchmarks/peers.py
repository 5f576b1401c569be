"""The same training job in Backprop Lab and in its peers: float32, sigmoid, squared error.

Each function sets a job up, and returns another that trains it for some cycles.
"""

import ctypes
import ctypes.util
import itertools
import tempfile
import warnings
import weakref
from dataclasses import dataclass
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from backproplab.engine import prepare, table_of

RATE = 0.001  # Low enough that no contender's neurons saturate, however long it trains.


@dataclass(frozen=True)
class Job:
    sizes: tuple[int, ...]
    rows: int
    batch_size: int
    adam: bool = False

    def __str__(self):
        return f"{'-'.join(map(str, self.sizes))} × {self.rows:,}"

    @property
    def weights(self):
        return sum((sources + 1) * units for sources, units in itertools.pairwise(self.sizes))

    def samples(self, numbers=np.float64):
        random = np.random.default_rng(0)
        inputs = random.uniform(-1, 1, (self.rows, self.sizes[0]))
        standards = random.uniform(0.1, 0.9, (self.rows, self.sizes[-1]))
        return inputs.astype(numbers), standards.astype(numbers)


def backprop_lab(job, numbers="float32", threads=1):
    run = prepare(
        table_of(*job.samples()),
        recipe="textbook",
        hidden=job.sizes[1:-1],
        start_weights="xavier",
        optimiser="adam" if job.adam else "descent",
        rate=RATE,
        batch_size=job.batch_size,
        shuffle=False,
        numbers=numbers,
        threads=threads,
        precision=0,
        cycles=10**12,
    )

    def train(cycles):
        if stop := run.train(cycles):
            raise RuntimeError(stop.message)

    return train


def jitted_jax(job):
    """The whole loop is one compiled call, over batches that were cut beforehand."""
    random, whole = np.random.default_rng(0), job.rows // job.batch_size * job.batch_size
    samples = [jnp.asarray(array) for array in job.samples(np.float32)]
    batches = [a[:whole].reshape(-1, job.batch_size, a.shape[1]) for a in samples]
    rest = [array[whole:] for array in samples]
    layers = [
        (jnp.asarray(random.normal(0, a**-0.5, (a, b)), jnp.float32), jnp.zeros(b))
        for a, b in itertools.pairwise(job.sizes)
    ]

    def loss(layers, values, standards):
        for weights, biases in layers:
            values = jax.nn.sigmoid(values @ weights + biases)
        return jnp.mean((values - standards) ** 2)

    def step(state, batch):
        layers, means, squares, count = state
        gradients, each = jax.grad(loss)(layers, *batch), jax.tree.map
        if not job.adam:
            return (each(lambda w, g: w - RATE * g, layers, gradients), *state[1:]), None
        count += 1
        means = each(lambda m, g: 0.9 * m + 0.1 * g, means, gradients)
        squares = each(lambda s, g: 0.999 * s + 0.001 * g * g, squares, gradients)
        rate = RATE * jnp.sqrt(1 - 0.999**count) / (1 - 0.9**count)
        layers = each(lambda w, m, s: w - rate * m / (jnp.sqrt(s) + 1e-8), layers, means, squares)
        return (layers, means, squares, count), None

    @jax.jit
    def loop(state, batches, rest, cycles):
        def cycle(_, state):
            if whole == job.batch_size:
                state, _ = step(state, [array[0] for array in batches])
            else:
                state, _ = jax.lax.scan(step, state, batches)
            return step(state, rest)[0] if whole < job.rows else state

        return jax.lax.fori_loop(0, cycles, cycle, state)

    memory = jax.tree.map(jnp.zeros_like, layers) if job.adam else None
    start = layers, memory, memory, jnp.float32(0)
    return lambda cycles: jax.block_until_ready(loop(start, batches, rest, cycles))


def fann(job):
    if not (path := ctypes.util.find_library("floatfann")):
        raise SystemExit("FANN is missing. On Debian or Ubuntu, install libfann2.")
    library, pointer, real = ctypes.CDLL(path), ctypes.c_void_p, ctypes.c_float
    library.fann_create_standard_array.restype = pointer
    library.fann_read_train_from_file.restype = pointer
    sizes = (ctypes.c_uint * len(job.sizes))(*job.sizes)
    network = pointer(library.fann_create_standard_array(len(sizes), sizes))
    with tempfile.TemporaryDirectory() as folder:
        file, header = Path(folder, "samples.data"), f"{job.rows} {sizes[0]} {sizes[-1]}"
        np.savetxt(file, np.hstack(job.samples()), header=header, comments="")
        data = pointer(library.fann_read_train_from_file(bytes(file)))
    incremental, batch, sigmoid, plain_error = 0, 1, 3, 0
    library.fann_set_training_algorithm(network, incremental if job.batch_size == 1 else batch)
    library.fann_set_activation_function_hidden(network, sigmoid)
    library.fann_set_activation_function_output(network, sigmoid)
    library.fann_set_train_error_function(network, plain_error)
    library.fann_set_learning_rate(network, real(RATE))

    def train(cycles):
        library.fann_train_on_data(network, data, cycles, 0, real(-1))

    weakref.finalize(train, library.fann_destroy, network)
    weakref.finalize(train, library.fann_destroy_train, data)
    return train


def scikit_learn(job):
    """Its regressor has no sigmoid on the outputs, which spares it some work."""
    warnings.simplefilter("ignore", ConvergenceWarning)
    inputs, standards = job.samples(np.float32)
    model = MLPRegressor(
        hidden_layer_sizes=job.sizes[1:-1],
        activation="logistic",
        solver="adam" if job.adam else "sgd",
        alpha=0,
        batch_size=job.batch_size,
        learning_rate_init=RATE,
        momentum=0,
        nesterovs_momentum=False,
        shuffle=False,
        n_iter_no_change=10**9,
        warm_start=True,
    )
    standards = standards[:, 0] if job.sizes[-1] == 1 else standards
    return lambda cycles: model.set_params(max_iter=cycles).fit(inputs, standards)


def pytorch(job):
    """Eager, with a fused optimiser and no data loader."""
    torch.set_num_threads(1)
    inputs, standards = map(torch.from_numpy, job.samples(np.float32))
    model = torch.nn.Sequential()
    for sources, units in itertools.pairwise(job.sizes):
        model.extend([torch.nn.Linear(sources, units), torch.nn.Sigmoid()])
    kind = torch.optim.Adam if job.adam else torch.optim.SGD
    optimiser = kind(model.parameters(), lr=RATE, fused=True)
    batches = list(zip(inputs.split(job.batch_size), standards.split(job.batch_size), strict=True))

    def train(cycles):
        for _ in range(cycles):
            for x, t in batches:
                optimiser.zero_grad()
                torch.nn.functional.mse_loss(model(x), t).backward()
                optimiser.step()

    return train

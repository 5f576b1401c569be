"""Backpropagation through time beside PyTorch: first its gradients, then its speed and JAX's.

All train with Adam and clipping, in float32, on one core. Times are the processor's. Needs Linux
and the `benchmark` extra. Prints Markdown.
"""

import argparse
import itertools
import os
import time
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np
import torch
from markdown_tables import print_heading, print_row

from backproplab.engine import Table, kernels, prepare
from backproplab.engine.encoding import Steps
from backproplab.engine.network import FEEDBACK_KINDS, OWN, RESET, UPDATE, OutputGroup, Shape
from backproplab.engine.network.start import start_network
from backproplab.engine.table.build import column_of

INPUTS, SEQUENCES, RATE = 4, 256, 0.001
SECONDS_A_TURN = 0.05
TORCH_LAYERS = {"elman": torch.nn.RNN, "gru": torch.nn.GRU}
TORCH_GATES = {"elman": (OWN,), "gru": (RESET, UPDATE, OWN)}


@dataclass(frozen=True)
class Job:
    kind: str
    neurons: int
    steps: int
    batch_size: int

    def samples(self):
        random = np.random.default_rng(0)
        return [random.uniform(-1, 1, (SEQUENCES, self.steps, size)) for size in (INPUTS, 1)]

    def batches(self):
        """Each is (batches, steps, sequences, numbers), cut beforehand."""
        shape = (-1, self.batch_size, self.steps)
        return [
            np.ascontiguousarray(each.reshape(*shape, each.shape[2]).swapaxes(1, 2), np.float32)
            for each in self.samples()
        ]


def backprop_lab(job):
    inputs, standards = (each.reshape(SEQUENCES * job.steps, -1) for each in job.samples())
    table = Table.of(
        [
            column_of("sequence", np.repeat(np.arange(SEQUENCES), job.steps), "sequence"),
            *(column_of(f"x{at}", cells, "input") for at, cells in enumerate(inputs.T)),
            column_of("y", standards[:, 0], "standard"),
        ]
    )
    usual = {"recipe": "textbook", "activation": "tanh", "output": "linear", "optimiser": "adam"}
    usual |= {"start_weights": "xavier", "shuffle": True, "numbers": "float32", "precision": 0}
    own = {"feedback": job.kind, "hidden": job.neurons, "batch_size": job.batch_size}
    run = prepare(table, rate=RATE, cycles=10**12, **usual, **own)

    def train(cycles):
        if stop := run.train(cycles):
            raise RuntimeError(stop.message)

    return train


def pytorch(job):
    layer, top = TORCH_LAYERS[job.kind](INPUTS, job.neurons), torch.nn.Linear(job.neurons, 1)
    parameters = [*layer.parameters(), *top.parameters()]
    adam = torch.optim.Adam(parameters, RATE, fused=True)
    batches = list(zip(*map(torch.from_numpy, job.batches()), strict=True))

    def train(cycles):
        for x, t in batches * cycles:
            adam.zero_grad()
            torch.nn.functional.mse_loss(top(layer(x)[0]), t).backward()
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            adam.step()

    return train


def jitted_jax(job, unroll):
    """The whole loop is one compiled call. Only the loops' product is inside the scan of steps."""
    random, n, each = np.random.default_rng(0), job.neurons, jax.tree.map
    across = n * len(TORCH_GATES[job.kind])
    shapes = (INPUTS, across), (across,), (n, across), (n, 1), (1,)
    first = [jnp.asarray(random.uniform(-1, 1, shape) / n**0.5, jnp.float32) for shape in shapes]
    batches = tuple(map(jnp.asarray, job.batches()))

    def loss(parameters, x, t):
        w, b, loops, top, top_bias = parameters

        def step(h, given):
            echo = h @ loops
            if job.kind == "elman":
                return (jnp.tanh(given + echo),) * 2
            r, u = jnp.split(jax.nn.sigmoid(given[:, : 2 * n] + echo[:, : 2 * n]), 2, axis=1)
            c = jnp.tanh(given[:, 2 * n :] + r * echo[:, 2 * n :])
            return (c + u * (h - c),) * 2

        values = jax.lax.scan(step, jnp.zeros((job.batch_size, n)), x @ w + b, unroll=unroll)[1]
        return jnp.mean((values @ top + top_bias - t) ** 2)

    def update(state, batch):
        parameters, means, squares, count = state
        slopes = jax.grad(loss)(parameters, *batch)
        share = jnp.minimum(1, 1 / jnp.sqrt(sum(jnp.sum(g * g) for g in slopes)))
        means = each(lambda m, g: 0.9 * m + 0.1 * share * g, means, slopes)
        squares = each(lambda v, g: 0.999 * v + 0.001 * (share * g) ** 2, squares, slopes)
        rate = RATE * jnp.sqrt(1 - 0.999**count) / (1 - 0.9**count)
        parameters = each(
            lambda w, m, v: w - rate * m / (jnp.sqrt(v) + 1e-8), parameters, means, squares
        )
        return (parameters, means, squares, count + 1), None

    @jax.jit
    def train(cycles):
        zeros = each(jnp.zeros_like, first)
        start = first, zeros, zeros, jnp.float32(1)
        return jax.lax.fori_loop(0, cycles, lambda _, s: jax.lax.scan(update, s, batches)[0], start)

    return lambda cycles: jax.block_until_ready(train(cycles))


def gradient_gap(kind):
    """The largest difference from PyTorch's gradient, for two layers and ragged sequences."""
    sizes, lengths, random = (3, 7, 7, 2), (9, 1, 30, 4), np.random.default_rng(0)
    shape = Shape.dense(sizes, ("tanh", "tanh", "linear"), True, (OutputGroup("linear", 1),) * 2)
    network = start_network(shape.with_hidden_kind(FEEDBACK_KINDS[kind]), "xavier", 1, 1)
    x, t = (random.normal(size=(sum(lengths), size)) for size in (3, 2))
    rows, starts = np.arange(len(x)), np.cumsum([0, *lengths])
    ours = kernels.summed_downhill(network, Steps(rows, x, starts, rows), t, kernels.Learning())
    layers, top = TORCH_LAYERS[kind](3, 7, 2).double(), torch.nn.Linear(7, 2).double()

    def pairs(source):
        yield from ((top.weight, source.weights(3)), (top.bias, source.biases(3)))
        arrays = {"weight_ih": source.weights, "bias_ih": source.biases, "weight_hh": source.loops}
        for at, (name, array) in itertools.product((0, 1), arrays.items()):
            stacked = np.concatenate([array(at + 1, gate) for gate in TORCH_GATES[kind]])
            yield getattr(layers, f"{name}_l{at}"), stacked

    with torch.no_grad():
        for parameter in layers.parameters():
            parameter.zero_()
        for parameter, values in pairs(network):
            parameter.copy_(torch.tensor(values))
    for start, end in itertools.pairwise(starts):
        y = top(layers(torch.tensor(x[start:end]))[0])
        (0.5 * (y - torch.tensor(t[start:end])).square().sum()).backward()
    return max(
        np.abs(parameter.grad.numpy() + downhill).max() for parameter, downhill in pairs(ours)
    )


def timer(job, work):
    """A function that times one turn, in nanoseconds for one step of one sequence."""

    def seconds(cycles):
        began = time.process_time()
        work(cycles)
        return time.process_time() - began

    work(1)
    cycles = max(1, round(SECONDS_A_TURN / seconds(1)))
    return lambda: seconds(cycles) / cycles / (SEQUENCES * job.steps) * 1e9


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=3)
    turns = parser.parse_args().turns
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # Before JAX starts its threads.
    torch.set_num_threads(1)
    print_heading("Gradients", "Layer", "Largest difference from PyTorch")
    for kind in FEEDBACK_KINDS:
        print_row(kind, f"{gradient_gap(kind):.1g}")
    names = "Layer", "Neurons", "Steps", "Batch", "Backprop Lab", "JAX", "PyTorch", "Lead"
    print_heading("Nanoseconds a step", *names)
    for (steps, batch), kind, size in itertools.product(
        [(20, 32), (100, 8)], FEEDBACK_KINDS, (8, 16, 32)
    ):
        job = Job(kind, size, steps, batch)
        works = backprop_lab(job), jitted_jax(job, 1), jitted_jax(job, 4), pytorch(job)
        timers = [timer(job, work) for work in works]
        ours, *scans, theirs = np.min([[turn() for turn in timers] for _ in range(turns)], axis=0)
        figures = (f"{each:,.0f}" for each in (ours, min(scans), theirs))
        lead = f"{min(*scans, theirs) / ours:.1f}×"
        print_row(FEEDBACK_KINDS[kind].label, *map(str, (size, steps, batch)), *figures, lead)

"""Losses, differences and the optimisers in plain numpy, on top of the textbook's passes."""

from dataclasses import replace

import numpy as np

from backproplab.engine.network import textbook


def outputs(network, inputs):
    return textbook.forward(network, inputs)[1][-1]


def loss(network, inputs, standards, name="squared"):
    """Summed over the samples."""
    total = 0
    for kind, t, y in zip(
        network.shape.output_activations, standards.T, outputs(network, inputs).T, strict=True
    ):
        if name == "squared" or kind not in ("sigmoid", "softmax"):
            total += (t - y) ** 2 / 2
        else:
            total -= t * np.log(y) + ((1 - t) * np.log(1 - y) if kind == "sigmoid" else 0)
    return total.sum()


def moved(network, change):
    return replace(network, parameters=network.parameters + change)


def central_differences(function, network, step=1e-6):
    """This shares nothing with backpropagation."""
    nudges = step * np.eye(network.shape.count)
    return np.array(
        [function(moved(network, n)) - function(moved(network, -n)) for n in nudges]
    ) / (2 * step)


def is_weight(shape):
    flags = np.zeros(shape.count)
    for arrays in shape.named(flags):
        arrays["weights"][...] = 1
    return flags


def downhill(network, inputs, standards, settings, strength):
    """The direction that a batch asks for, with the penalties."""
    summed = textbook.backward(network, inputs, standards, settings.loss == "cross-entropy")
    divisor = {"1": 1, "sqrt-n": np.sqrt(len(inputs)), "n": len(inputs)}[settings.divisor]
    penalty = settings.l1 * np.sign(network.parameters) + settings.l2 * network.parameters
    return summed.parameters / divisor - strength * penalty * is_weight(network.shape)


def descent(settings):
    change = 0
    while True:
        change = settings.momentum * change + settings.rate * (yield change)


def adam(settings):
    change = mean = square = steps = 0
    while True:
        slope = yield change
        steps += 1
        mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
        spread = np.sqrt(square / (1 - 0.999**steps))
        change = settings.rate * mean / (1 - 0.9**steps) / (spread + 1e-8)


def rprop(_settings):
    length, before = 0.05, 0
    while True:
        now = np.sign((yield before * length))
        length *= np.select([now * before > 0, now * before < 0], [1.2, 0.5], 1)
        length = np.clip(length, 1e-12, 50)
        before = np.where(now * before < 0, 0, now)


def train(network, inputs, standards, settings, orders):
    """The parameters after one cycle for each order of the samples."""
    optimiser = {"descent": descent, "adam": adam, "rprop": rprop}[settings.optimiser](settings)
    next(optimiser)
    for order in orders:
        errors = standards - outputs(network, inputs)
        strength = np.mean(errors**2) if settings.relative_penalty else 1
        size = settings.batch_size or len(order)
        for rows in np.split(order, range(size, len(order), size)):
            slope = downhill(network, inputs[rows], standards[rows], settings, strength)
            network = moved(network, optimiser.send(slope))
    return network.parameters


def marquardt(network, inputs, standards, l2, cycles):
    penalty, damping = l2 * len(inputs) * is_weight(network.shape), 0.1

    def objective(each):
        return 2 * loss(each, inputs, standards) + penalty @ each.parameters**2

    for _ in range(cycles):
        rows = central_differences(lambda each: outputs(each, inputs).ravel(), network, 1e-5)
        pull = rows @ (standards - outputs(network, inputs)).ravel() - penalty * network.parameters
        while True:
            trial = moved(
                network, np.linalg.solve(rows @ rows.T + np.diag(penalty + damping), pull)
            )
            if objective(trial) < objective(network):
                break
            damping *= 10
        network, damping = trial, damping / 10
    return network.parameters

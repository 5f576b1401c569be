"""Random networks and samples, and trainers on them."""

from dataclasses import dataclass

import numpy as np

from backproplab.engine import Network, Settings
from backproplab.engine.encoding import Samples
from backproplab.engine.kernels import Trainer, TrainerState, records
from backproplab.engine.network import OutputGroup, Shape

MIXED = (("linear", 1), ("softmax", 3), ("sigmoid", 1), ("softmax", 5), ("linear", 1))


@dataclass
class Case:
    network: Network
    inputs: np.ndarray
    standards: np.ndarray

    @property
    def shape(self):
        return self.network.shape

    @property
    def problem(self):
        """The first arguments of the oracle's functions."""
        return self.network, self.inputs, self.standards

    def settings(self, **changes):
        return Settings(hidden=self.shape.hidden, output=self.shape.activations[-1], **changes)

    def trainer(self, settings, held_out=0, start=None):
        rows, count = np.arange(len(self.inputs)), len(self.inputs) - held_out
        samples = Samples(rows[:count], rows[count:], self.inputs, self.standards)
        return Trainer(start or TrainerState.fresh(self.network, 0), samples, settings, goal=0.0)


def random_case(sizes, rows, hidden="tanh", output="matched", groups=MIXED, biases=True):
    """`sizes` lacks the outputs, which `groups` gives."""
    random = np.random.default_rng([*sizes, rows])
    groups = tuple(OutputGroup(*group) for group in groups)
    activations = (hidden,) * (len(sizes) - 1) if isinstance(hidden, str) else hidden
    sizes = (*sizes, sum(group.size for group in groups))
    shape = Shape.dense(sizes, (*activations, output), biases, groups)
    parameters = random.normal(0, max(sizes) ** -0.5, shape.count)
    standards = [
        np.eye(size)[random.integers(size, size=rows)]
        if kind == "softmax"
        else random.random((rows, size))
        for kind, size in groups
    ]
    # Anything that is read past either end of the inputs poisons the result.
    fenced = np.full((rows + 2, sizes[0]), np.nan)
    fenced[1:-1] = random.normal(size=(rows, sizes[0]))
    return Case(Network(shape, parameters), fenced[1:-1], np.hstack(standards))


def reach(trainer, cycle, chunk=10**9):
    while not (trainer.is_measured and trainer.cycle == cycle):
        trainer.work(cycle, chunk)
        assert trainer.progress["halt"] == records.GOING
    return trainer


def after(case, settings, cycles=1):
    return reach(case.trainer(settings), cycles).network().parameters

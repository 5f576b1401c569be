"""The gradient of the loss over all the training rows."""

import numpy as np

from ..kernels import (
    Learning,
    summed_downhill,
)
from ..network import Network
from ..training.run import Run


def mean_gradient(run: Run) -> Network:
    """The slope of the loss along each weight, averaged over the training rows."""
    samples = (run := run.member()).samples
    count = len(samples.training)
    if run.stage.settings.is_perceptron:  # A step is level on both sides.
        return Network(run.trainer.shape, np.zeros(run.trainer.shape.count))
    how = Learning(run.stage.settings.in_force("loss"), truncation=run.stage.settings.truncation)
    how = how._replace(row_weights=samples.weights_of(slice(count)))
    summed = summed_downhill(
        run.model.network, samples.given[:count], samples.standards[:count], how
    )
    return Network(summed.shape, np.nan_to_num(summed.parameters / -count))

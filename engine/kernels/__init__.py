"""The compiled arithmetic. Nothing here imports numba until a kernel is first needed."""

from .passes import (
    LEAST_CHANCE,
    Learning,
    Trace,
    are_passes_loaded,
    layer_values,
    load_passes,
    mean_losses,
    outputs,
    summed_downhill,
    trace,
)
from .trainer import Trainer, check_trainable
from .trainer_state import TrainerState

__all__ = [
    "LEAST_CHANCE",
    "Learning",
    "Trace",
    "Trainer",
    "TrainerState",
    "are_passes_loaded",
    "check_trainable",
    "layer_values",
    "load_passes",
    "mean_losses",
    "outputs",
    "summed_downhill",
    "trace",
]

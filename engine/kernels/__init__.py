"""The compiled arithmetic. Nothing here imports numba until a kernel is first needed."""

from .passes import Learning, Trace, compiled, layer_values, outputs, summed_downhill, trace
from .trainer import Trainer, check_trainable
from .trainer_state import TrainerState

__all__ = [
    "Learning",
    "Trace",
    "Trainer",
    "TrainerState",
    "check_trainable",
    "compiled",
    "layer_values",
    "outputs",
    "summed_downhill",
    "trace",
]

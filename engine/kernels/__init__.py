"""The compiled arithmetic. Nothing here imports numba until a kernel is first needed."""

from .feedback_passes import TraceBack, trace_back
from .passes import (
    Trace,
    are_passes_loaded,
    layer_values,
    load_passes,
    mean_losses,
    memories,
    outputs,
    step,
    summed_downhill,
    trace,
)
from .plain import LEAST_CHANCE, Learning
from .records import SOFTENING
from .trainer import Trainer, check_trainable
from .trainer_state import TrainerState

__all__ = [
    "LEAST_CHANCE",
    "SOFTENING",
    "Learning",
    "Trace",
    "TraceBack",
    "Trainer",
    "TrainerState",
    "are_passes_loaded",
    "check_trainable",
    "layer_values",
    "load_passes",
    "mean_losses",
    "memories",
    "outputs",
    "step",
    "summed_downhill",
    "trace",
    "trace_back",
]

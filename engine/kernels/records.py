"""The records through which Python and the kernels share memory.

A field marked "address" points into an array that the Python side keeps alive.
"""

from typing import NamedTuple

import numpy as np

from ..network.activations import ACTIVATIONS, MATCHED
from ..network.layers import LAYER_KINDS

ACTIVATION_CODES = {name: code for code, name in enumerate([*ACTIVATIONS, MATCHED])}
LAYER_CODES = {name: code for code, name in enumerate(LAYER_KINDS)}
SOFTENING = 1e-8  # Added to ‖w‖², so that the input penalty has a slope at zero.
SETTLED, UPDATING, MEASURING = range(3)
GOING, PRECISE, STALLED, OVERFITTING, NOT_FINITE = range(5)


class Columns(NamedTuple):
    """Where one quantity lies in a bucket of history. Each greatest value follows its least."""

    least: int
    last: int
    least_validation: int


ERROR, BEST, LOSS, OWN_ERROR = Columns(0, 2, 4), 3, Columns(6, 8, 9), Columns(11, 13, 14)
HISTORY_COLUMNS = 16


def record(integers: list[str], floats: list[str] = [], **records: np.dtype) -> np.dtype:  # noqa: B006
    fields = [(name, np.int64) for name in integers] + [(name, np.float64) for name in floats]
    return np.dtype([*fields, *records.items()], align=True)


# One for each layer, the inputs first.
LAYER = record(
    [
        "kind",
        "units",
        "width",  # Numbers from one source's weights to the next's; by sample, between samples too.
        "activation",
        "weights",  # Where its [source][unit] weights begin among the parameters.
        "biases",
        # Addresses of blocks, with a number for each sample and unit.
        "sums",  # The same as `values` unless they are needed later.
        "values",
        "deltas",
        "gates",  # With dropout: what each value is multiplied by.
        "gated",
        "passed",  # What the next layer is given: `values` or `gated`.
    ]
)

# All that one thread needs for passes through a network.
WORKSPACE = record(
    [
        "layers",  # address
        "layer_count",
        "has_biases",
        "cross_entropy",  # Whether any output has that loss.
        "is_sigmoid",  # address; this and the next hold 1 or 0 for each output
        "is_softmax",  # address
        "has_chances",  # Whether any of those is 1.
        "softmaxes",  # address of each softmax's first output and the one past its last
        "softmax_count",
        "inputs",  # address of room for one block
        "standards",  # address
        "room",  # address of room for a transposed matrix
        "ones",  # address
        "zero",  # address
        "row_weights",  # address of what each sample counts for, in float64; 0 if all count alike
        "dropout_key",  # Sets this cycle's dropout apart from any other's.
    ],
    ["flat_spot", "dropout", "measured"],  # The last is the answer of a routine in losses.py.
)

# The training rows, then the validation rows.
_SAMPLES = record(
    [
        *("inputs", "standards", "order", "training_rows", "validation_rows"),
        "sizes",  # address of what each one's error in its own units is multiplied by; or 0
        *("training_count", "validation_count"),  # What a cycle meets: rows, or else pieces.
    ]
)

_MEMORY = record(
    [
        "size",
        "weight_count",  # Every layer's weights come first, then every layer's biases.
        *("input_weights", "input_width"),  # The first layer's, and those from one input.
        "parameters",  # address; the optimiser's two memories follow
        "live_size",  # Parameters and as much memory as the optimiser uses.
        "previous",  # address of their copy from the start of this cycle
        "kept",  # address of the best parameters
        "gradients",  # address of each part's sum of delta × source, which points downhill
        "movable",  # address of 1 or 0 for each parameter; 0 if none is frozen
        "tallies",  # address
        "history",  # address
        "history_shift",
    ]
)

_RULES = record(
    [
        "optimiser",  # address of its routine
        "feedback",  # address of the routine for a round, if the network feeds back
        "solves",
        "batch_size",
        "is_direct",  # With nothing to remember, a block adds its step straight to the weights.
        "shares_pass",  # In a full batch, measuring the weights also finds the next step.
        "runs_error",  # The training rows' errors are taken as they are met in the updates.
        "shuffle",
        "seed",
        "relative_penalty",
        "root_divisor",
        "whole_divisor",
        "measures_max",
        "stall_limit",
        "patience",
        *("fade_cycles", "fade_end"),  # The rate falls from `full_rate` to 0 over these.
    ],
    [
        *("rate", "full_rate", "momentum", "l1", "l2", "goal", "least_gain", "clip"),
        *("input_penalty", "ease_in", "penalty_share"),  # The share has eased in so far.
    ],
)

_PROGRESS = record(
    [
        "until",  # The cycle at which to return.
        "budget",  # Rows to pass before returning.
        "halt",
        "phase",
        "cursor",
        "batch_start",
        "updated",  # Whether the weights being measured are one cycle newer than `cycle`.
        "cycle",
        "steps",
        "previous_steps",
        "stall_count",
        "impatience",
        "kept_cycle",
    ],
    [
        # Of the weights at `cycle`. The first five are infinite until they are known.
        "mean_error",
        "max_error",
        "mean_square",  # For one output.
        "loss",
        "own_error",
        "error",
        "validation_error",
        "validation_loss",
        "validation_own_error",
        "best",
        "stall_mark",  # The error when the stall count was last zero.
        "patience_mark",
        "kept_score",
        "damping",
        "previous_damping",
    ],
)

# How work is shared among threads. The parts never depend on how many there are.
_TEAM = record(
    [
        "parts",
        "part_rows",  # The most in one round.
        "shift",  # Helpers leave when this changes.
        "job",
        "first",
        "end",
        # Counts of tasks since the start.
        "before",
        "offered",
        "taken",
        "done",
    ]
)

_MARQUARDT = record(
    ["free", "free_count", "jacobian", "curvature", "factor", "slope"], ["objective"]
)

# From the only output y to its standard's own units: y × factor, but for an offset; or, for a
# logarithm, factor × e^(y × scale) with the exponent held between two bounds. No factor, no units.
_UNITS = record(["is_log"], ["factor", "scale", "least", "most"])

TRAINER = record(
    ["unrolled"],  # address, if the network feeds back
    samples=_SAMPLES,
    memory=_MEMORY,
    rules=_RULES,
    progress=_PROGRESS,
    marquardt=_MARQUARDT,
    team=_TEAM,
    units=_UNITS,
)

# One part's sums over the rows measured so far. It fills cache lines, so no two threads share one.
TALLY = record(
    [f"unused_{number}" for number in range(7)],
    [
        *("error_sum", "error_peak", "square_sum", "loss_sum", "own_sum"),
        *("validation_sum", "validation_peak", "validation_loss_sum", "validation_own_sum"),
    ],
)

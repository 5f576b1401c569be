"""Every activation. The kernels, the settings, the arithmetic and the exports follow this table."""

import math
from dataclasses import dataclass

from ..formulas import names_in
from ..language import tr, tr_as


@dataclass(frozen=True)
class Activation:
    label: str
    value: str  # A formula of the neuron's sum z.
    slope: str  # A formula of its value y, or of z where y does not tell.
    reach: tuple[float, float] = (-math.inf, math.inf)
    # Where to put scaled standards, if not round 0: the part that is not yet saturated.
    comfort: tuple[float, float] | None = None

    @property
    def needs_sums(self) -> bool:
        return "z" in names_in(self.slope)

    @property
    def has_slope(self) -> bool:
        """Without one, no error can be passed back through it."""
        return self.slope != "0"


# GELU is z times the chance that a normal number lies below z, here in its usual form with tanh.
_BEND = "tanh(0.7978845608028654 * (z + 0.044715 * z * z * z))"
_BEND_SLOPE = f"0.7978845608028654 * (1 - {_BEND} * {_BEND}) * (1 + 0.134145 * z * z)"
_GELU_SLOPE = f"0.5 * (1 + {_BEND} + z * {_BEND_SLOPE})"

STEP = "step"  # For a perceptron's outputs alone.

ACTIVATIONS = {
    "sigmoid": Activation("Sigmoid", "sigmoid(z)", "y * (1 - y)", (0, 1), (0.1, 0.9)),
    "tanh": Activation("Tanh", "tanh(z)", "1 - y * y", (-1, 1), (-0.8, 0.8)),
    "relu": Activation("ReLU", "max(z, 0)", "1 if y > 0 else 0", (0, math.inf), (0.1, 0.9)),
    "leaky-relu": Activation(
        "Leaky ReLU", "max(z, 0.01 * z)", "1 if y > 0 else 0.01", comfort=(0.1, 0.9)
    ),
    "gelu": Activation(
        "GELU", f"0.5 * z * (1 + {_BEND})", _GELU_SLOPE, (-0.17, math.inf), (0.1, 0.9)
    ),
    "sine": Activation(tr("Sine"), "sin(z)", "cos(z)", (-1, 1), (-0.8, 0.8)),
    "linear": Activation(tr("Linear"), "z", "1"),
    STEP: Activation(tr_as("activation", "Step"), "1 if z > 0 else 0", "0", (0, 1), (0, 1)),
}
HIDDEN_ACTIVATIONS = {name: each for name, each in ACTIVATIONS.items() if each.has_slope}
# For outputs alone: softmax for many classes, a sigmoid for two, and linear for an amount.
MATCHED = "matched"

"""What is measured in every cycle: which loss a run has, and whether its error has units."""

from typing import Literal

from ..encoding import Encoder, NumberCode
from ..language import tr
from ..messages import with_and
from ..network import Shape
from ..settings import Settings

# The mean loss; the mean or max error, as the settings choose; the mean error in the user's units.
Quantity = Literal["loss", "error", "own_error"]

_CHANCES = ("sigmoid", "softmax")


def output_losses(shape: Shape, settings: Settings) -> list[str]:
    """Each output's loss: "squared", or "cross-entropy", which only chances can have."""
    chosen = settings.in_force("loss")
    return [chosen if kind in _CHANCES else "squared" for kind in shape.output_activations]


def loss_name(shape: Shape, settings: Settings) -> str:
    """As the kernels take it: "cross-entropy" if any output has that, and else "squared"."""
    return "cross-entropy" if "cross-entropy" in output_losses(shape, settings) else "squared"


def loss_label(shape: Shape, settings: Settings) -> str:
    words = {"cross-entropy": tr("cross-entropy"), "squared": tr("squared error")}
    return with_and([words[name] for name in sorted(set(output_losses(shape, settings)))])


def lone_amount(encoder: Encoder) -> NumberCode | None:
    """The only standard, if it is a number. Only then can the error have units."""
    code, *others = encoder.standards
    return code if isinstance(code, NumberCode) and not (others or code.is_flag) else None

"""Every optimiser. Its rule is in the module that it names, in kernels/source/optimisers."""

from dataclasses import dataclass

from .language import tr


@dataclass(frozen=True)
class Optimiser:
    label: str
    module: str
    memories: int  # Numbers that it keeps for each weight from step to step: up to two.
    has_rate: bool = True  # One that has none finds its own steps, and needs full batches.
    solves: bool = False  # It works out all the changes together, in float64.


OPTIMISERS = {
    "descent": Optimiser(tr("Descent"), "descent", 1),
    "adam": Optimiser("Adam", "adam", 2),
    "rprop": Optimiser("Rprop", "rprop", 2, has_rate=False),
    "levenberg-marquardt": Optimiser(
        "Levenberg–Marquardt", "marquardt", 0, has_rate=False, solves=True
    ),
}

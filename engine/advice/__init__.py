"""What is going wrong in a run, and what would help."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .advice import Advice
    from .adviser import Adviser
    from .giveaway import Giveaway, giveaways, giveaways_in, inputs_of, with_giveaways
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "Advice",
    "Adviser",
    "Giveaway",
    "giveaways",
    "giveaways_in",
    "inputs_of",
    "with_giveaways",
]

"""What is going wrong in a run, and what would help."""

from .advice import Advice
from .adviser import Adviser
from .giveaway import Giveaway, giveaways, giveaways_in, inputs_of

__all__ = ["Advice", "Adviser", "Giveaway", "giveaways", "giveaways_in", "inputs_of"]

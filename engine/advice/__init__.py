"""What is going wrong in a run, and what would help."""

from .advice import Advice
from .adviser import Adviser

__all__ = ["Advice", "Adviser"]

"""What is going wrong in a run, and what would help."""

from .adviser import Advice, Adviser

__all__ = ["Advice", "Adviser"]

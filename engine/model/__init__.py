"""A trained network that answers in the user's own terms."""

from .doubts import Doubt
from .model import UNTRAINED, Model, Origin
from .schema import Range, Schema

__all__ = ["UNTRAINED", "Doubt", "Model", "Origin", "Range", "Schema"]

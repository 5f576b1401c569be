"""Training settings, each declared once."""

from ..network import ACTIVATIONS
from .declaration import Declaration
from .settings import DECLARATIONS, MOST_STEPS_AHEAD, Settings
from .values import Choice, Number, PerLayer, Switch, Whole, plain_number

__all__ = [
    "ACTIVATIONS",
    "DECLARATIONS",
    "MOST_STEPS_AHEAD",
    "Choice",
    "Declaration",
    "Number",
    "PerLayer",
    "Settings",
    "Switch",
    "Whole",
    "plain_number",
]

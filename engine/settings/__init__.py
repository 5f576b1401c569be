"""Training settings, each declared once."""

from .declaration import GROUPS, Declaration
from .settings import DECLARATIONS, LONGEST_HORIZON, Settings
from .values import (
    Choice,
    ClassWeighting,
    ClassWeights,
    Number,
    OptionalChance,
    PerLayer,
    Switch,
    Whole,
    plain_number,
)

__all__ = [
    "DECLARATIONS",
    "GROUPS",
    "LONGEST_HORIZON",
    "Choice",
    "ClassWeighting",
    "ClassWeights",
    "Declaration",
    "Number",
    "OptionalChance",
    "PerLayer",
    "Settings",
    "Switch",
    "Whole",
    "plain_number",
]

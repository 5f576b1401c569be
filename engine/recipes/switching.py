"""Changing the optimiser. One optimiser's rate and batch size seldom suit another."""

from typing import Any

from ..table import Table
from .presets import recipe_settings


def suited_to_optimiser(table: Table, optimiser: str) -> dict[str, Any]:
    auto = recipe_settings(table, optimiser=optimiser)
    return {name: getattr(auto, name) for name in ("rate", "momentum", "batch_size")}

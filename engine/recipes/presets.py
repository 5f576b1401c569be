"""A recipe is a preset of all the settings."""

from typing import Any

from ..settings.settings import DECLARATIONS, Settings
from ..table import Table
from .auto import auto_settings

_CLASSIC = {
    "textbook": Settings(),
    "online": Settings(recipe="online", biases=False, start_weights="negative"),
    "batch": Settings(
        recipe="batch",
        start_weights="unit",
        rate=0.5,
        batch_size=0,
        divisor="sqrt-n",
        flat_spot=0.01,
        precision=0.03,
        measure="mean",
        cycles=1_000_000,
        stall_limit=2_000,
    ),
    "perceptron": Settings(
        recipe="perceptron",
        hidden=(),
        output="step",
        rate=0.1,
        precision=0.0,
        measure="mean",
        cycles=10_000,
        scale_standards=True,  # Any two numbers, such as −1 and 1, become the step's 0 and 1.
    ),
}


def recipe_settings(table: Table, recipe: str = "auto", **overrides: Any) -> Settings:
    """A recipe's settings for this table, with some of them overridden."""
    DECLARATIONS["recipe"].check(recipe)
    preset = auto_settings(table, overrides) if recipe == "auto" else _CLASSIC[recipe]
    return preset.but(**overrides)


def chosen_afresh(table: Table, settings: Settings, preset: Settings) -> tuple[Settings, Settings]:
    """The settings and the preset, once the recipe has chosen again for the table as it now is.

    Where the settings differ from the preset the user chose, and that is kept.
    """
    own = settings.differences(preset)
    fresh = recipe_settings(table, settings.recipe)
    # The recipe suits its other choices to these two, which still count as the user's.
    leading = {name: own[name] for name in ("validation", "optimiser") if name in own}
    if leading and settings.recipe == "auto":
        usual = {name: getattr(fresh, name) for name in leading}
        fresh = recipe_settings(table, settings.recipe, **leading).but(**usual)
    return (settings, preset) if fresh == preset else (fresh.but(**own), fresh)

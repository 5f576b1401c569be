"""A recipe is a preset of all the settings."""

from typing import Any

from ..errors import InputError
from ..settings.settings import DECLARATIONS, Settings, checked_values
from ..table import Table
from .auto import COMMON, auto_settings
from .committee import committee_settings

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
    recipe, overrides = DECLARATIONS["recipe"].check(recipe), checked_values(overrides)
    if table.is_series or overrides.get("lags"):
        return _for_series(table, recipe, overrides).but(**overrides)
    suit = {"auto": auto_settings, "committee": committee_settings}.get(recipe)
    preset = suit(table, overrides) if suit else _CLASSIC[recipe]
    return preset.but(**overrides)


def _for_series(table: Table, recipe: str, overrides: dict[str, Any]) -> Settings:
    from ..series.choosing import series_choices
    from .series import series_training

    chosen = series_choices(table, overrides)
    if recipe == "auto":
        return COMMON.but(**chosen, **series_training(table, chosen | overrides))
    if recipe == "committee":  # Which a run then refuses by name.
        return committee_settings(table, {}).but(**chosen)
    return _CLASSIC[recipe].but(**chosen, **{} if recipe == "perceptron" else {"output": "linear"})


def chosen_afresh(table: Table, settings: Settings, preset: Settings) -> tuple[Settings, Settings]:
    """The settings and the preset, once the recipe has chosen again for the table as it now is.

    Where the settings differ from the preset the user chose, and that is kept.
    """
    own = settings.differences(preset)
    fresh = recipe_settings(table, settings.recipe)
    # The recipe suits its other choices to these, which still count as the user's.
    leading = {name: own[name] for name in ("validation", "optimiser", "feedback") if name in own}
    if own.get("lags") and not table.is_series:  # This alone makes the table a series.
        leading["lags"] = settings.lags
    try:
        if leading and (settings.recipe == "auto" or "lags" in leading):
            usual = {name: getattr(fresh, name) for name in leading}
            fresh = recipe_settings(table, settings.recipe, **leading).but(**usual)
        return (settings, preset) if fresh == preset else (fresh.but(**own), fresh)
    except InputError:  # The user's choices go together only with the recipe's present ones.
        return settings, preset


def suited_to_optimiser(table: Table, optimiser: str) -> dict[str, Any]:
    """One optimiser's rate and batch size seldom suit another."""
    auto = recipe_settings(table, optimiser=optimiser)
    return {name: getattr(auto, name) for name in ("rate", "momentum", "batch_size")}

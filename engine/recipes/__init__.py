"""Recipes, which preset all the settings."""

from .presets import chosen_afresh, recipe_settings, suited_to_optimiser

__all__ = ["chosen_afresh", "recipe_settings", "suited_to_optimiser"]

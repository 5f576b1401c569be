"""What the user edits, as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from ..engine import Project, Settings, Table
from ..engine.project import Pin
from ..engine.recipes import chosen_afresh, recipe_settings, suited_to_optimiser
from ..engine.table import time_for_lags, with_time

if TYPE_CHECKING:
    from ..engine.responses import Limit

_FOR_ANY_LAYERS = "textbook", "batch", "online"  # The other recipes are a choice of layers too.


@dataclass(frozen=True, eq=False)
class Contents:
    table: Table
    settings: Settings
    test: Table | None
    preset: Settings  # What the recipe chose. Where `settings` differ, the user chose.
    pins: tuple[Pin, ...]
    limits: "Mapping[int, Limit]"  # For Find Inputs, by column id.
    has_network_edits: bool = False

    @classmethod
    def of(cls, project: Project) -> Self:
        return cls(
            project.table,
            project.settings,
            project.test,
            project.recipe_choices(),
            project.pins,
            project.limits,
        )

    @property
    def has_own_layers(self) -> bool:
        return self.settings.hidden != self.preset.hidden

    def with_recipe(self, recipe: str) -> Self:
        preset = recipe_settings(self.table, recipe)
        # What a rare class is worth is the user's to say, whichever recipe learns it.
        kept = {
            name: getattr(self.settings, name) for name in ("seed", "class_weights", "threshold")
        }
        if self.has_own_layers and recipe in _FOR_ANY_LAYERS:
            kept["hidden"] = self.settings.hidden
        return replace(self, settings=preset.but(**kept), preset=preset)

    def with_table(self, table: Table) -> Self:
        """A threshold, and weights by name, were meant for the old standard's classes.

        So was a limit for its column's old kind.
        """
        settings, is_named = self.settings, not isinstance(self.settings.class_weights, str)
        before, after = ({c.id for c in each.in_role("standard")} for each in (self.table, table))
        if before - after and (settings.threshold or is_named):
            weights = "none" if is_named else settings.class_weights
            settings = settings.but(threshold=None, class_weights=weights)
        kinds = {(c.id, c.kind) for c in self.table.columns} & {
            (c.id, c.kind) for c in table.columns
        }
        limits = {key: self.limits[key] for key, _ in kinds if key in self.limits}
        return replace(self, table=table, settings=settings, limits=limits)

    def with_settings(self, **changes: object) -> Self:
        settings = self.settings.but(**changes)
        if "optimiser" in changes and settings.recipe == "auto":
            own = settings.differences(self.preset)
            suited = suited_to_optimiser(self.table, settings.optimiser)
            suited = {name: value for name, value in suited.items() if name not in own}
            return replace(self, settings=settings.but(**suited), preset=self.preset.but(**suited))
        changed = replace(self, settings=settings)
        if settings.lags and not self.settings.lags and (time := time_for_lags(self.table)):
            changed = replace(changed, table=with_time(self.table, time))
        return changed.chosen_afresh() if changes.keys() & {"validation", "lags"} else changed

    def chosen_afresh(self) -> Self:
        """Let the recipe choose again for the table as it now is, but keep the user's choices."""
        settings, preset = chosen_afresh(self.table, self.settings, self.preset)
        return self if preset is self.preset else replace(self, settings=settings, preset=preset)

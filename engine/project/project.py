"""All that a user would call their work: samples, settings and the run so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

import numpy as np

from ..errors import InputError
from ..language import tr
from ..model import Expected, Model
from ..recipes.presets import chosen_afresh, recipe_settings
from ..settings import Settings
from ..table import Table, is_same_problem
from ..training.outgrowing import why_outgrown
from ..training.run import Run
from .pins import Pin
from .saved_run import SavedRun

if TYPE_CHECKING:
    from ..responses import Limit


@dataclass(frozen=True)
class Notes:
    """How a project is presented. None of it affects training."""

    title: str = ""
    description: str = ""
    speed: float = 0.0  # Cycles a second; 0 is as fast as possible.


@dataclass(frozen=True, eq=False)
class Project:
    table: Table
    settings: Settings
    run: SavedRun | None = None
    test: Table | None = None
    notes: Notes = field(default_factory=Notes)
    pins: tuple[Pin, ...] = ()
    preset: Settings | None = None  # What the recipe chose, if that cannot be told from the table.
    limits: "Mapping[int, Limit]" = field(default_factory=dict)  # For Find Inputs, by column id.

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(run.stage.table, run.stage.settings, SavedRun.of(run))

    def saved_run(self) -> SavedRun:
        if self.run is None:
            raise InputError(
                tr("This project has no network yet: its table could not be trained on.")
            )
        return self.run

    @property
    def model(self) -> Model:
        return self.saved_run().model

    @property
    def expected(self) -> Expected | None:
        """The score to expect on new rows, if it was known when the project was saved."""
        return self.run.model.expected if self.run else None

    def recipe_choices(self) -> Settings:
        """What the recipe chose. Where the settings differ from it, the user chose."""
        if self.preset:
            return self.preset
        table = self.table
        if self.run and (is_new := table.row_ids >= self.run.stage.split.first_new_id).any():
            table = table.take(np.flatnonzero(~is_new))
        return recipe_settings(table, self.settings.recipe)

    def renewed(self) -> tuple[Self, str | None]:
        """Without its run and with fresh choices, if the table has outgrown them; and why."""
        if self.run is None:
            return self, None
        settings, preset = chosen_afresh(self.table, self.settings, self.recipe_choices())
        reason = why_outgrown(self.run.stage, self.table, settings)
        if reason or not is_same_problem(self.run.stage.table, self.table):
            return replace(self, settings=settings, preset=preset, run=None), reason
        return self, None

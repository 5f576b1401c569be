"""The samples, settings and weights that a step begins with."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..errors import InputError
from ..language import tr, tr_as
from ..messages import quoted
from ..model import Model
from ..network import Network, Place
from ..project import Project, SavedRun
from ..recipes import recipe_settings
from ..settings import Settings
from ..table import Table
from ..training.run import Run
from .lines import (
    SAMPLES,
    Entry,
    LessonFault,
    at_line,
    number_in,
    one_of,
    word,
)
from .names import Names
from .samples import example_of, typed_table, with_columns_chosen
from .setting_words import SETTINGS, setting_value

MOST_WEIGHTS = 100_000
MOST_NAMED_WEIGHTS = 2_000

_DRAWN = re.compile(r"(drawn )?from (the )?student('s)? number")
# Short enough to reckon with. None is 0 or ±1, which would hide a forgotten factor.
_TO_DRAW = [sign * tenths / 10 for sign in (1, -1) for tenths in (4, 5, 6, 7, 8, 9)]


@dataclass(frozen=True, eq=False)
class Setup:
    table: Table
    settings: Settings
    preset: Settings
    speed: float = 0.0
    weights: Mapping[Place, float] = field(default_factory=dict)
    is_drawn: bool = False  # From the student's number.

    @cached_property
    def model(self) -> Model:
        """With the weights of the seed."""
        return Run.begin(self.table, self.settings).model

    @cached_property
    def names(self) -> Names:
        return Names(self.model)

    def network(self, student: str = "", draw: int = 0) -> Network:
        network = self.model.network
        if self.is_drawn:
            network = network.with_free_values(_drawn(student, draw, network.shape.count))
        for place, value in self.weights.items():
            network = network.with_value(place, value)
        return network

    def project(self, student: str = "", draw: int = 0) -> Project:
        run = None
        if self.weights or self.is_drawn:
            run = SavedRun.of(Run.begin(self.table, self.settings, self.network(student, draw)))
        return Project(self.table, self.settings, run, preset=self.preset)

    def with_settings(self, entries: Sequence[Entry]) -> Self:
        """Weights are kept unless the network is drawn afresh."""
        changes: dict[str, Any] = {}
        for line, item in (item for entry in entries for item in entry.items()):
            with at_line(line):
                name, sign, value = item.partition("=")
                if not sign:
                    raise InputError(
                        tr("Write a setting as 'rate = 0.5', not {text}.", text=quoted(item))
                    )
                name = SETTINGS[one_of(name, SETTINGS, tr_as("in a lesson file", "setting"))]
                changes[name] = setting_value(name, value)
        with at_line(entries[-1].line):
            preset, settings = self.preset, self.settings
            if "recipe" in changes:
                preset = recipe_settings(self.table, changes["recipe"])
                settings = recipe_settings(self.table, **changes)
            changed = replace(self, settings=settings.but(**changes), preset=preset)
        if changed.settings.needs_new_run(self.settings):
            return replace(changed, weights={}, is_drawn=False)
        return changed

    def with_weights(self, entries: Sequence[Entry]) -> Self:
        weights, is_drawn = dict(self.weights), self.is_drawn
        for line, item in (item for entry in entries for item in entry.items()):
            with at_line(line):
                if self.settings.is_committee:
                    raise InputError(
                        tr("A committee's networks each draw their own start weights.")
                    )
                if _DRAWN.fullmatch(word(item)):
                    weights, is_drawn = {}, True
                    continue
                name, sign, value = item.rpartition("=")
                if not sign:
                    raise InputError(
                        tr(
                            "Write a weight as 'x1 to h1 = 0.5', or 'from the student number', "
                            "not {text}.",
                            text=quoted(item),
                        )
                    )
                place, number = self.names.weight(name), number_in(value)
                self.model.network.with_value(place, number)
                weights[place] = number
                if len(weights) > MOST_NAMED_WEIGHTS:
                    raise InputError(
                        tr("A lesson can name up to {most:,} weights.", most=MOST_NAMED_WEIGHTS)
                    )
        return replace(self, weights=weights, is_drawn=is_drawn)


def setup_of(entries: Sequence[Entry], before: Setup | None) -> Setup:
    """New samples start from nothing. Otherwise the entries change the setup before."""
    setup = before
    if sampling := [entry for entry in entries if entry.keyword in SAMPLES]:
        setup = _with_samples(sampling)
    if setup is None:
        raise LessonFault(
            entries[0].line, tr("Give the samples first, with 'Example:' or 'Samples:'.")
        )
    if settings := [entry for entry in entries if entry.keyword == "set"]:
        setup = setup.with_settings(settings)
    with at_line((settings or entries)[0].line):
        if setup.model.network.shape.count > MOST_WEIGHTS:
            raise InputError(
                tr("A lesson's network can have up to {most:,} weights.", most=MOST_WEIGHTS)
            )
    weights = [entry for entry in entries if entry.keyword == "weights"]
    return setup.with_weights(weights) if weights else setup


def _with_samples(entries: Sequence[Entry]) -> Setup:
    sources = [entry for entry in entries if entry.keyword in ("example", "samples")]
    if not sources:
        raise LessonFault(
            entries[0].line, tr("This goes with 'Example:' or 'Samples:' in its step.")
        )
    if len(sources) > 1:
        raise LessonFault(sources[1].line, tr("A step has only one set of samples."))
    with at_line(sources[0].line):
        example = example_of(sources[0]) if sources[0].keyword == "example" else None
        table = with_columns_chosen(example.table if example else typed_table(sources[0]), entries)
        if example:
            preset = recipe_settings(table, example.settings.recipe)
            return Setup(table, example.settings, preset, example.notes.speed)
        settings = recipe_settings(table, "textbook")
        return Setup(table, settings, settings)


def _drawn(student: str, draw: int, count: int) -> Any:
    """By a hash, which unlike a generator is the same in every release."""
    stream = hashlib.shake_256("".join(word(student).split()).encode())
    numbers = np.frombuffer(stream.digest(2 * count * (draw + 1)), "<u2")[-count:]
    return np.take(_TO_DRAW, numbers % len(_TO_DRAW))

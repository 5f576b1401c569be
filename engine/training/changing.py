"""What each kind of change makes of a run's state and its trainer's."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from ..encoding import Samples
from ..errors import InputError
from ..kernels import TrainerState
from ..language import tr
from ..network.resizing import filled, resized
from ..network.start import start_network
from ..settings import DECLARATIONS, Settings
from ..table import Table
from ..table.conform import as_edit_of
from .carrying import carried_on
from .edits import (
    AddLayer,
    Cut,
    LayerChange,
    RemoveLayer,
    SetWeights,
    WeightChange,
    WeightEdit,
    settings_for_shape,
)
from .journal import Change, FreshLimits
from .marks import Mark, MarkKind
from .members import NOT_BY_HAND
from .splicing import with_gap_bridged, with_layer_passing_on
from .state import RunState


class BetweenCycles(NamedTuple):
    """All of a run that a change can alter."""

    stage: RunState
    trainer: TrainerState
    samples: Samples

    @property
    def cycle(self) -> int:
        return self.trainer.counters["cycle"]

    def without_bests(self) -> Self:
        stage = replace(self.stage, best_attempt=None)
        return self._replace(stage=stage, trainer=self.trainer.without_bests())

    def after_edit(self, kind: MarkKind) -> Self:
        stage = replace(self.stage, goal=self.stage.settings.precision)
        return self._replace(stage=stage.marked(Mark(self.cycle, kind))).without_bests()


def changed(before: BetweenCycles, change: Change, error: float) -> tuple[BetweenCycles, bool]:
    """The run after a change, and whether that matters to training. Raises if it cannot be made."""
    if isinstance(change, Table):
        return _with_table(before, change)
    if isinstance(change, Settings):
        return _with_settings(before, change)
    if isinstance(change, WeightChange | LayerChange) and before.stage.settings.is_committee:
        raise InputError(NOT_BY_HAND)
    if isinstance(change, WeightChange):
        return _with_weights(before, change), True
    if isinstance(change, LayerChange):
        return _with_layers(before, change), True
    if isinstance(change, FreshLimits):
        goal = (
            _lowered(before.stage.goal, error)
            if change.aims_lower
            else before.stage.settings.precision
        )
        return before._replace(stage=replace(before.stage, goal=goal)), True
    raise InputError(
        tr("A change is a Table, Settings, or an edit of the network such as WeightEdit.")
    )


def _with_table(before: BetweenCycles, table: Table) -> tuple[BetweenCycles, bool]:
    old, trainer = before.stage, before.trainer
    stage = old.with_table(as_edit_of(old.table, table), before.cycle)
    samples = stage.samples()
    if stage.encoder is not old.encoder:
        trainer = carried_on(trainer, old.encoder, stage.encoder)
        kind = "classes" if old.encoder.reads(stage.table) else "inputs"
        return BetweenCycles(stage, trainer, samples).after_edit(kind), True
    if samples.same_numbers(before.samples):  # Such as a new name, or a row with no standard yet.
        return BetweenCycles(stage, trainer, replace(samples, inputs=before.samples.inputs)), False
    return BetweenCycles(stage, trainer, samples).after_edit("samples"), True


def _with_settings(before: BetweenCycles, settings: Settings) -> tuple[BetweenCycles, bool]:
    old, trainer = before.stage.settings, before.trainer
    if settings.needs_new_run(old):
        raise InputError(
            tr("These settings change the network or its samples, so they need a new run.")
        )
    if not (differences := settings.differences(old)):
        return before, False
    goal = (
        settings.precision if differences.keys() & {"precision", "measure"} else before.stage.goal
    )
    stage = replace(before.stage, settings=settings, goal=goal)
    if not any(DECLARATIONS[name].trains for name in differences):
        return before._replace(stage=stage), False
    if len({(each.optimiser, each.in_force("momentum") > 0) for each in (old, settings)}) > 1:
        trainer = trainer.without_memories()
    after = BetweenCycles(
        stage.marked(Mark(before.cycle, "settings", differences)), trainer, before.samples
    )
    is_judged_anew = differences.keys() & {"measure", "loss", "patience", "optimiser", "fade"}
    return after.without_bests() if is_judged_anew else after, True


def _with_weights(before: BetweenCycles, edit: WeightChange) -> BetweenCycles:
    old, stage = before.trainer.network, before.stage
    network = edit.apply(old)
    if before.cycle == 0:
        is_given = stage.is_start_given or isinstance(edit, WeightEdit | SetWeights)
        stage = replace(stage, start=network, is_start_given=is_given)
    elif (
        isinstance(edit, Cut | WeightEdit)
        and network.is_cut(edit.place) != old.is_cut(edit.place)
        and stage.start.shape.sizes == old.shape.sizes
    ):  # Which edges there are is part of the build, and so outlasts Reset.
        stage = replace(stage, start=edit.apply(stage.start).with_frozen(edit.place, False))
    after = BetweenCycles(stage, before.trainer.with_network(network), before.samples)
    is_dragged_on = isinstance(edit, WeightEdit) and edit.is_frozen and old.is_frozen(edit.place)
    return after.without_bests() if is_dragged_on else after.after_edit("weights")


def _with_layers(before: BetweenCycles, edit: LayerChange) -> BetweenCycles:
    stage, trainer, settings = before.stage, before.trainer, before.stage.settings
    old, reshaping = trainer.network, edit.reshaping(trainer.shape, settings)
    drawn = start_network(
        reshaping.shape, settings.start_weights, settings.seed, stage.attempt, before.cycle + 1
    )
    is_alike = stage.start.shape.sizes == trainer.shape.sizes  # Unless an attempt has grown.
    if isinstance(edit, AddLayer | RemoveLayer):
        network = filled(old, reshaping, drawn)
        start = filled(stage.start, reshaping, drawn) if is_alike else drawn
        if before.cycle or stage.is_start_given:  # Random weights hold nothing to keep.
            splice = with_layer_passing_on if isinstance(edit, AddLayer) else with_gap_bridged
            inputs = before.samples.given[: len(before.samples.training)]
            # The sums of a run that has diverged may be anything. Then the drawn weights stay.
            with np.errstate(all="ignore"), suppress(InputError, np.linalg.LinAlgError):
                network = network.with_free_values(
                    splice(old, network, edit.layer, inputs).parameters
                )
    else:
        network = resized(old, reshaping, edit.layer, drawn)
        start = resized(stage.start, reshaping, edit.layer, drawn) if is_alike else drawn
    stage = replace(
        stage,
        settings=settings_for_shape(settings, network.shape),
        start=start if before.cycle else network,
    )
    trainer = TrainerState(network.shape, reshaping.carry(trainer.arrays), trainer.counters)
    if isinstance(edit, AddLayer | RemoveLayer):  # Adam's count of steps would not suit new layers.
        trainer = trainer.without_memories()
    return BetweenCycles(stage, trainer.with_network(network), before.samples).after_edit("layers")


def _lowered(goal: float, error: float) -> float:
    """A precision that is already met would end the run again at once."""
    while 0 < error <= goal:
        goal = float(f"{goal / 10:.12g}")
    return goal

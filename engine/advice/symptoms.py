"""Measurements of a run that advice goes by."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Integers
from ..encoding.row_groups import first_with_same_inputs
from ..recipes.presets import recipe_settings
from ..table.build import table_of
from ..training.run import Run
from ..training.snapshot import Snapshot

_MOST_ROWS = 500


@dataclass(frozen=True, eq=False)
class SampleFacts:
    """What does not change from cycle to cycle."""

    inputs: Floats  # Some of the training rows, evenly spread.
    standards: Floats
    blind_error: float  # The mean error of always answering with the mean.
    contradicting: Integers  # Rows whose inputs come again with another standard.
    least_mean_error: float  # What those rows leave at the very least.
    least_max_error: float

    @classmethod
    def of(cls, run: Run) -> "SampleFacts":
        samples, count = run.samples, len(run.samples.training)
        standards, some = samples.standards[:count], slice(0, count, count // _MOST_ROWS + 1)
        keys = first_with_same_inputs(run.stage.table, samples.training)
        order = np.argsort(keys)
        starts = np.flatnonzero(np.concatenate([[True], keys[order][1:] != keys[order][:-1]]))
        rows, gaps = samples.training[:0], np.zeros((1, 1))
        if len(starts) < count:
            gaps = np.maximum.reduceat(standards[order], starts) - np.minimum.reduceat(
                standards[order], starts
            )
            rows = samples.training[
                order[np.repeat(gaps.any(axis=1), np.diff(starts, append=count))]
            ]
        blind = float(np.abs(standards[some] - standards[some].mean(axis=0)).sum(axis=1).mean())
        return cls(
            samples.inputs[some],
            standards[some],
            blind,
            np.sort(rows),
            gaps.sum() / count,
            gaps.max() / 2,
        )

    @cached_property
    def error_with_hidden_layer(self) -> float:
        """From a quick trial, judged on rows held out of it where there are enough."""
        table = table_of(self.inputs, self.standards)
        settings = recipe_settings(
            table, hidden=12, cycles=400, stall_limit=0, scale_standards=False
        )
        trial = Run.begin(table, settings.but(optimiser="rprop", activation="tanh", measure="mean"))
        trial.train()
        return float(np.fmax(trial.snapshot().error, trial.snapshot().validation_error))


@dataclass(frozen=True)
class Trend:
    """The error since the attempt began, or since the last edit."""

    cycles: int
    gain: float  # The share by which the best error fell in the later half.
    swing: float  # How far the error typically strays from its course, as a share of it.
    validation_rise: float  # The validation error now, over its lowest.

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Trend":
        curves, marks = snapshot.curves, snapshot.stage.marks
        since = marks[-1].cycle if marks else 0
        first = (since >> curves.shift) + bool(marks)
        low, high = curves.error_range[first:].T
        if len(low) < 16:
            return cls(0, 1.0, 0.0, 1.0)
        half, tiny = len(low) // 2, 1e-300
        # Over four buckets: how much wider the error ranged than from its first value to its last.
        ends, starts = curves.error[first:][half - 1 :: 4], np.arange(half, len(low) - 3, 4)
        lows = np.fmin(np.fmin.reduceat(low[: starts[-1] + 4], starts), ends[: len(starts)])
        highs = np.fmax(np.fmax.reduceat(high[: starts[-1] + 4], starts), ends[: len(starts)])
        swings = (highs - lows - np.abs(np.diff(ends))[: len(starts)]) / (lows + tiny)
        validation = curves.validation_range[first:, 0]
        return cls(
            snapshot.cycle - since,
            float(1 - low[half:].min() / (low[:half].min() + tiny)),
            float(np.median(swings)),
            float(np.median(validation[-5:]) / (validation.min() + tiny)),
        )


def stuck_share(snapshot: Snapshot, facts: SampleFacts, kinds: tuple[str, ...]) -> float:
    """Among layers of these activations, the greatest share of neurons that have no slope."""
    network = snapshot.model.network
    shape, share = network.shape, 0.0
    layers = snapshot.model.layer_values(facts.inputs)[1:]
    for kind, values in zip(shape.activations[:-1], layers, strict=False):
        if kind in kinds:
            is_flat = (
                values <= 0
                if kind == "relu"
                else np.abs(2 * values - 1 if kind == "sigmoid" else values) > 0.99
            )
            share = max(share, float(np.mean(is_flat.mean(axis=0) > 0.95)))
    return share

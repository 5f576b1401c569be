"""Measurements of a run that advice goes by."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Integers, evenly
from ..encoding import Steps
from ..encoding.row_groups import first_with_same_inputs
from ..kernels import Learning, outputs, trace
from ..model import Lookback
from ..network import Network
from ..recipes.presets import recipe_settings
from ..table.build import table_of
from ..training.run import Run
from ..training.snapshot import Snapshot
from .patterns import Skill, shows_pattern

_MOST_ROWS = 500
_ROWS_TRACED = 8


@dataclass(frozen=True, eq=False)
class SampleFacts:
    """What does not change from cycle to cycle."""

    inputs: Floats  # Some of the training rows, evenly spread.
    standards: Floats
    blind_error: float  # The mean error of always answering with the mean.
    contradicting: Integers  # Rows whose inputs come again with another standard.
    least_mean_error: float  # What those rows leave at the very least.
    least_max_error: float
    held_out: tuple[Floats | Steps, Floats]  # The same for some of the validation rows.
    given: Floats | Steps  # `inputs` as the network takes them.
    has_feedback: bool

    @classmethod
    def of(cls, run: Run) -> "SampleFacts":
        samples, count = run.samples, len(run.samples.training)
        standards, some = samples.standards[:count], evenly(count, _MOST_ROWS)
        keys = first_with_same_inputs(run.stage.table, samples.training)
        order = np.argsort(keys)
        starts = np.flatnonzero(np.concatenate([[True], keys[order][1:] != keys[order][:-1]]))
        rows, gaps = samples.training[:0], np.zeros((1, 1))
        # With feedback, the same inputs may differ in their past.
        has_feedback = run.trainer.shape.has_feedback
        if len(starts) < count and not has_feedback:
            gaps = np.maximum.reduceat(standards[order], starts) - np.minimum.reduceat(
                standards[order], starts
            )
            rows = samples.training[
                order[np.repeat(gaps.any(axis=1), np.diff(starts, append=count))]
            ]
        blind = float(np.abs(standards[some] - standards[some].mean(axis=0)).sum(axis=1).mean())
        held = evenly(len(samples.validation), 4 * _MOST_ROWS, first=count)
        return cls(
            samples.inputs[some],
            standards[some],
            blind,
            np.sort(rows),
            gaps.sum() / count,
            gaps.max() / 2,
            (samples.given[held], samples.standards[held]),
            samples.given[some],
            has_feedback,
        )

    @cached_property
    def shows_pattern(self) -> bool:
        """Rows alone cannot show that their sequences have none."""
        return self.has_feedback or shows_pattern(self.inputs, self.standards)

    def skill(self, network: Network, is_held_out: bool = False) -> Skill:
        inputs, standards = self.held_out if is_held_out else (self.given, self.standards)
        return Skill.of(outputs(network, inputs), standards, self.standards.mean(axis=0))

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
class ErrorTrend:
    """The error since the attempt began, or since the last edit."""

    cycles: int
    gain: float  # The share by which the best error fell in the later half.
    swing: float  # How far the error typically strays from its course, as a share of it.
    loss_gain: float  # The same as `gain`, for the loss.
    validation_rise: float  # The validation loss now, over its lowest.
    training_fall: float  # The training loss now, over what it was at that time.

    @classmethod
    def of(cls, snapshot: Snapshot) -> "ErrorTrend":
        curves, marks = snapshot.curves, snapshot.stage.marks
        since = marks[-1].cycle if marks else 0
        first = snapshot.first_comparable_bucket
        low, high = curves.error_range[first:].T
        if len(low) < 16:
            return cls(0, 1.0, 0.0, 1.0, 1.0, 1.0)
        half, tiny = len(low) // 2, 1e-300
        # Over four buckets: how much wider the error ranged than from its first value to its last.
        ends, starts = curves.error[first:][half - 1 :: 4], np.arange(half, len(low) - 3, 4)
        lows = np.fmin(np.fmin.reduceat(low[: starts[-1] + 4], starts), ends[: len(starts)])
        highs = np.fmax(np.fmax.reduceat(high[: starts[-1] + 4], starts), ends[: len(starts)])
        swings = (highs - lows - np.abs(np.diff(ends))[: len(starts)]) / (lows + tiny)
        _, losses, validation = (each[first:] for each in curves.series("loss"))
        # A median of five, so that one lucky cycle does not make all the later ones look bad.
        losses, validation = (_smoothed(each[:, 0]) for each in (losses, validation))
        lowest = int(np.nan_to_num(validation, nan=np.inf).argmin())
        gain, loss_gain = (1 - v[half:].min() / (v[:half].min() + tiny) for v in (low, losses))
        return cls(
            snapshot.cycle - since,
            float(gain),
            float(np.median(swings)),
            float(gain if np.isnan(loss_gain) else loss_gain),  # An older project has no losses.
            float(validation[-1] / (validation[lowest] + tiny)),
            float(losses[-1] / (losses[lowest] + tiny)),
        )


def _smoothed(values: Floats) -> Floats:
    return np.sort(np.lib.stride_tricks.sliding_window_view(values, 5), axis=1)[:, 2]


def first_layer_share(snapshot: Snapshot, facts: SampleFacts) -> float:
    """The size of the first hidden layer's deltas, over that of the outputs'."""
    network, how, first, last = snapshot.model.network, Learning(snapshot.loss_name), 0.0, 0.0
    for row in range(0, len(facts.inputs), len(facts.inputs) // _ROWS_TRACED + 1):
        deltas = trace(network, facts.inputs[row], facts.standards[row], how).deltas
        first, last = first + np.abs(deltas[1]).mean(), last + np.abs(deltas[len(deltas)]).mean()
    return float(first / last) if last else 1.0


def far_step_share(snapshot: Snapshot, facts: SampleFacts) -> tuple[int, float]:
    """With feedback: how far blame has to go back, and the share of it that typically arrives."""
    steps, settings = facts.given, snapshot.stage.settings
    assert isinstance(steps, Steps)
    how, reaches, shares = Learning(settings.in_force("loss")), [], []
    depths = steps.places - steps.starts[steps.sequence_numbers]
    for row in np.argsort(depths)[-_ROWS_TRACED:].tolist():
        own, standards = steps[row : row + 1], facts.standards[row]
        back = Lookback.of(snapshot.model.network, own, standards, how, settings.truncation)
        sizes = sum(back.trace.sizes.values(), np.zeros(1))
        reaches.append(len(sizes) - 1)
        shares.append(sizes[0] / sizes[-1] if sizes[-1] else 1.0)
    return min(reaches), float(np.median(shares))


def stuck_share(snapshot: Snapshot, facts: SampleFacts, kinds: tuple[str, ...]) -> float:
    """Among layers of these activations, the greatest share of neurons that have no slope."""
    network = snapshot.model.network
    shape, share = network.shape, 0.0
    layers = snapshot.model.layer_values(facts.given)[1:]
    for kind, values in zip(shape.activations[:-1], layers, strict=False):
        if kind in kinds:
            is_flat = (
                values <= 0
                if kind == "relu"
                else np.abs(2 * values - 1 if kind == "sigmoid" else values) > 0.99
            )
            share = max(share, float(np.mean(is_flat.mean(axis=0) > 0.95)))
    return share

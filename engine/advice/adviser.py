"""What is going wrong in a run, in plain words, and what would help."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..arrays import Integers
from ..encoding import Samples
from ..scores import Scores
from ..scores.shortcomings import shortcomings
from ..settings import Settings
from ..settings.values import plain_number
from ..training.run import Run
from ..training.snapshot import Snapshot
from .symptoms import SampleFacts, Trend, stuck_share

_POOR_FIT = 0.35  # Of the error that always answering with the mean would leave.
_CYCLES_TO_JUDGE = 100
_CYCLES_OF_A_PLATEAU = 1_000


@dataclass(frozen=True, eq=False)
class Advice:
    """The fix starts the run again with these settings changed, or else selects these rows."""

    kind: str
    text: str
    fix: str
    changes: dict[str, Any] = field(default_factory=dict)
    rows: Integers | None = None


class Adviser:
    def __init__(self) -> None:
        self._facts: tuple[Samples, SampleFacts] | None = None

    def advise(self, run: Run, scores: Scores | None = None) -> Advice | None:
        if run.cycle == 0 and not run.stop:
            return None
        # Where the recipe chose the settings, it is no use blaming them.
        is_judged = scores and run.cycle and run.stop and run.stage.settings.recipe == "auto"
        if scores and is_judged and (text := next(shortcomings(scores), None)):
            return Advice("shortcoming", text, "")
        if self._facts is None or self._facts[0] is not run.samples:
            self._facts = run.samples, SampleFacts.of(run)
        with np.errstate(all="ignore"):
            return next(_findings(run.snapshot(), self._facts[1]), None)


def _findings(snapshot: Snapshot, facts: SampleFacts) -> Iterator[Advice]:
    """Causes come before the symptoms that they would explain."""
    stage, settings = snapshot.stage, snapshot.stage.settings
    reason = stage.stop and stage.stop.reason
    if reason == "diverged":
        yield Advice(
            "divergence",
            "The steps overshoot further each time, until the numbers overflow.",
            *_calm(settings, facts),
        )
    trend = Trend.of(snapshot)
    validates = len(snapshot.validation_rows) > 0
    # A handful of validation rows, or an error that is small anyway, is no sign of anything.
    is_ahead = snapshot.validation_error > max(1.5 * snapshot.error, 0.25 * facts.blind_error)
    is_ahead = is_ahead and len(snapshot.validation_rows) >= 20
    if validates and not settings.patience and trend.validation_rise > 1.25 and is_ahead:
        text = (
            "The validation error is rising while the training error falls: the "
            "network is learning its rows by heart."
        )
        yield Advice("overfitting", text, "Stop Early", {"patience": max(20, trend.cycles // 20)})
    if reason == "precision":
        return
    floor = facts.least_max_error if settings.measure == "max" else facts.least_mean_error
    if floor > stage.goal and not validates:
        text = (
            f"{len(facts.contradicting):,} rows have the same inputs as others but another "
            "standard, so the precision is out of reach."
        )
        yield Advice("contradiction", text, "Select Them", rows=facts.contradicting)
    # An attempt that the stall limit will soon end needs no word from here.
    if (
        not reason
        and settings.in_force("grow")
        and settings.hidden
        and 0 < settings.stall_limit <= _CYCLES_OF_A_PLATEAU
    ):
        return
    has_ended = reason in ("stalled", "size-limit", "validation")
    misfit = snapshot.mean_error / (facts.blind_error or 1)
    is_poor, is_slow = misfit > _POOR_FIT, trend.gain < 0.05 or misfit > 0.9
    if not (has_ended or (trend.cycles >= _CYCLES_TO_JUDGE and is_slow)):
        return
    is_straight = set(settings.hidden_activations) <= {"linear"}
    if is_straight and misfit > 0.15 and facts.error_with_hidden_layer < 0.6 * snapshot.mean_error:
        changes = {"activation": "tanh"} if settings.hidden else {"hidden": 8}
        text = (
            "No straight line fits these samples. Bending one takes "
            "a hidden layer that is not linear."
        )
        yield Advice(
            "no-hidden-layer",
            text,
            "Use Tanh" if settings.hidden else "Add a Hidden Layer",
            changes,
        )
    if is_poor and (share := stuck_share(snapshot, facts, ("relu",))) >= 0.5:
        text = (
            f"{share:.0%} of a layer's ReLU neurons are dead: they give 0 for "
            "nearly every sample, and cannot learn."
        )
        slower = {"rate": settings.rate / 10} if settings.applies("rate") else {}
        yield Advice("dead", text, "Use Leaky ReLU, Slower", {"activation": "leaky-relu"} | slower)
    if is_poor and (share := stuck_share(snapshot, facts, ("sigmoid", "tanh"))) >= 0.6:
        text = (
            f"{share:.0%} of a layer's neurons are saturated: they sit where "
            "their curve is flat, and hardly learn."
        )
        yield Advice("saturation", text, *_calm(settings, facts))
    if (
        settings.applies("rate")
        and trend.swing > (0.05 if is_poor else 0.4)
        and reason != "validation"
    ):
        text = "The error swings up and down instead of falling: the steps are too long."
        yield Advice("oscillation", text, *_slower(settings))
    is_long = has_ended or trend.cycles >= _CYCLES_OF_A_PLATEAU
    is_noise = validates and settings.patience and misfit < 0.9  # Early stopping is the judge.
    if (
        is_poor
        and is_long
        and reason != "validation"
        and not is_noise
        and (has_ended or trend.gain < 0.025)
    ):
        yield Advice(
            "plateau",
            "The error has levelled off while the fit is still poor.",
            *_livelier(settings),
        )


def _slower(settings: Settings) -> tuple[str, dict[str, Any]]:
    rate = min(float(f"{settings.rate / 10:.3g}"), 1.0 if settings.optimiser == "descent" else 0.03)
    return f"Lower the Rate to {plain_number(rate)}", {"rate": rate}


def _calm(settings: Settings, facts: SampleFacts) -> tuple[str, dict[str, Any]]:
    is_large = max(np.abs(facts.inputs).max(), np.abs(facts.standards).max()) > 5
    if is_large and not (settings.scale_inputs and settings.scale_standards):
        return "Scale the Samples", {"scale_inputs": True, "scale_standards": True}
    return (
        _slower(settings)
        if settings.applies("rate")
        else ("Add a Little L2", {"l2": max(0.001, 10 * settings.l2)})
    )


def _livelier(settings: Settings) -> tuple[str, dict[str, Any]]:
    if settings.start_weights == "fixed":
        return "Use Random Start Weights", {"start_weights": "unit"}
    if not settings.biases:
        return "Add Biases", {"biases": True}
    if settings.hidden and min(settings.hidden) < 4:
        return "Add Neurons", {
            "hidden": tuple(max(8, size) for size in settings.hidden),
            "half_size": False,
        }
    if settings.optimiser == "descent" or not settings.hidden:
        return "Use Adam", {"optimiser": "adam", "rate": 0.02}
    return "Double the Neurons", {
        "hidden": tuple(min(2 * size, 10_000) for size in settings.hidden)
    }

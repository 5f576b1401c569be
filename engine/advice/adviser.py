"""What is going wrong in a run, in plain words, and what would help."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..encoding import Samples
from ..language import tr
from ..scores import Scores
from ..training.run import Run
from ..training.snapshot import Snapshot
from . import perceptron, remarks, remedies, troubles
from .advice import Advice
from .giveaway import Giveaway, giveaways_in
from .probes import Prospect, prospect
from .symptoms import ErrorTrend, SampleFacts, stuck_share

_POOR_FIT = 0.35  # Of the error that always answering with the mean would leave.
_CYCLES_TO_JUDGE = 100
_CYCLES_OF_A_PLATEAU = 1_000
_CYCLES_OF_A_FADE = 20
_LEVEL = 0.025  # The most that a level curve gains in its later half.
_OVERSHOOT = tr("The steps overshoot further each time, until the numbers overflow.")
_FOR_A_SERIES = ("divergence", "oscillation", "dead", "saturation")
_TROUBLES = ("overfitting", "vanishing", "local-minimum", "baseline", "no-memory", "fading")


class Adviser:
    """It keeps what is slow to find out, for as long as that holds."""

    def __init__(self) -> None:
        self._facts: tuple[Samples, SampleFacts] | None = None
        self._prospect: tuple[object, Prospect | None] = None, None
        self._unsettled: tuple[object, Advice | None] = None, None
        self._giveaways: tuple[object, tuple[Giveaway, ...]] = None, ()

    def giveaways(self, run: Run) -> tuple[Giveaway, ...]:
        if self._giveaways[0] != (basis := (run.stage.table, run.stage.settings.lags)):
            self._giveaways = basis, tuple(giveaways_in(run.stage))
        return self._giveaways[1]

    def advise(self, run: Run, scores: Scores | None = None) -> Advice | None:
        if run.cycle == 0 and not (run.stop and run.stop.reason == "diverged"):
            return None
        with np.errstate(all="ignore"):
            if run.stage.settings.is_perceptron:
                return self._advise_perceptron(run)
            if run.stage.settings.is_committee:
                return _advise_committee(run, scores)
            if self._facts is None or self._facts[0] is not run.samples:
                self._facts = run.samples, SampleFacts.of(run)
            found = _findings(run.snapshot(), self._facts[1], partial(self._look_ahead, run))
            if run.model.series:  # The others judge by the mean, which is no baseline for it.
                found = (each for each in found if each and each.kind in _FOR_A_SERIES)
            advice = next(filter(None, found), None)
        # Where the recipe chose the settings, it is no use blaming them.
        is_judged = scores and run.cycle and run.stop and run.stage.settings.recipe == "auto"
        is_trouble = advice and advice.kind in _TROUBLES
        if scores and is_judged and not is_trouble and (short := remarks.shortcoming(run, scores)):
            return short
        if scores and run.stop and not (advice or scores.series):
            snapshot = run.snapshot()
            advice = remarks.no_better_than_a_line(snapshot, scores)
            return advice or remarks.stopped_overfitting(snapshot)
        return advice

    def _look_ahead(self, run: Run) -> Prospect | None:
        stage, (known, found) = run.stage, self._prospect
        basis = run.samples, stage.settings, stage.marks, stage.start
        if known != basis or (found and run.cycle > found.holds_until):
            self._prospect = basis, prospect(run)
        return self._prospect[1]

    def _advise_perceptron(self, run: Run) -> Advice | None:
        reason = run.stop and run.stop.reason
        if reason == "precision" or not (reason or run.cycle >= perceptron.CYCLES_TO_JUDGE):
            return None
        if self._unsettled[0] != (basis := (run.samples, run.stage.settings)):
            self._unsettled = basis, perceptron.why_unsettled(run.snapshot(), run.samples)
        advice = self._unsettled[1]
        if advice and advice.kind == "separable":  # Of interest only if it was stopped short.
            return advice if reason == "cycle-limit" and run.model.network.holds is None else None
        return advice


def _advise_committee(run: Run, scores: Scores | None) -> Advice | None:
    """Its folds weed out the members that go wrong, so only the whole is judged."""
    if run.stop and run.stop.reason == "diverged":
        return Advice("divergence", _OVERSHOOT, *remedies.slower(run.stage.settings))
    return remarks.shortcoming(run, scores) if scores and run.stop else None


def _findings(
    snapshot: Snapshot, facts: SampleFacts, look_ahead: Callable[[], Prospect | None]
) -> Iterator[Advice | None]:
    """Causes come before the symptoms that they would explain."""
    stage, settings = snapshot.stage, snapshot.stage.settings
    reason = stage.stop and stage.stop.reason
    if reason == "diverged":
        yield Advice("divergence", _OVERSHOOT, *remedies.calm(settings, facts))
    trend = ErrorTrend.of(snapshot)
    validates = len(snapshot.validation_rows) > 0
    has_faded = bool(stage.stop and stage.stop.has_faded) and trend.cycles >= _CYCLES_OF_A_FADE
    has_ended = has_faded or reason in ("stalled", "size-limit", "validation")
    is_long = has_ended or trend.cycles >= _CYCLES_OF_A_PLATEAU
    has_had_its_chance = is_long or (reason == "cycle-limit" and trend.cycles >= _CYCLES_TO_JUDGE)
    if has_had_its_chance:
        yield troubles.missing_memory(snapshot, facts)
    is_line = stage.stop and stage.stop.is_line
    # Penalties that ease in let the rows be learned by heart at first, and then undo that.
    is_in_hand = is_line or (settings.in_force("ease_in") and not reason)
    overfitting = None if is_in_hand else troubles.overfitting(snapshot, facts, trend)
    if (has_had_its_chance or overfitting) and not facts.shows_pattern:
        yield troubles.no_better_than_baseline(snapshot, facts)
    yield overfitting
    if reason == "precision" or is_line:
        return
    floor = facts.least_max_error if settings.measure == "max" else facts.least_mean_error
    if floor > stage.goal and not validates:
        text = tr(
            "{count:,} rows have the same inputs as others but another standard, so the precision "
            "is out of reach.",
            count=len(facts.contradicting),
        )
        yield Advice("contradiction", text, tr("Select Them"), rows=facts.contradicting)
    # An attempt that the stall limit will soon end needs no word from here.
    if (
        not reason
        and settings.in_force("grow")
        and settings.hidden
        and 0 < settings.stall_limit <= _CYCLES_OF_A_PLATEAU
    ):
        return
    misfit = snapshot.mean_error / (facts.blind_error or 1)
    is_poor, is_slow = misfit > _POOR_FIT and facts.shows_pattern, trend.gain < 0.05 or misfit > 0.9
    if not (has_ended or (trend.cycles >= _CYCLES_TO_JUDGE and is_slow)):
        return
    is_straight = set(settings.hidden_activations) <= {"linear"}
    if is_straight and misfit > 0.15 and facts.error_with_hidden_layer < 0.6 * snapshot.mean_error:
        changes = {"activation": "tanh"} if settings.hidden else {"hidden": 8}
        text = tr(
            "No straight line fits these samples as well as a curve would. A curve takes a hidden "
            "layer that is not linear, or derived inputs such as squares."
        )
        yield Advice(
            "no-hidden-layer",
            text,
            tr("Use Tanh") if settings.hidden else tr("Add a Hidden Layer"),
            changes,
        )
    dead, saturated = (
        stuck_share(snapshot, facts, kinds) if is_poor else 0.0
        for kinds in (("relu",), ("sigmoid", "tanh"))
    )
    if settings.in_force("input_penalty"):  # Neurons die with the inputs that it drops.
        dead = 0.0
    is_level = has_had_its_chance and (has_ended or trend.loss_gain < _LEVEL)
    if is_level and dead < 0.5 and saturated < 0.6:
        yield troubles.vanishing_gradients(snapshot, facts)
    is_swinging = settings.applies("rate") and trend.swing > (0.05 if is_poor else 0.4)
    is_swinging = is_swinging and not settings.fade  # It starts high, and then calms itself.
    if is_level and not is_swinging and _could_be_trapped(snapshot, facts):
        ahead = look_ahead()
        if ahead and ahead.will_gain and not reason:  # Only a plateau, which it is about to leave.
            return
        if not (settings.in_force("grow") and settings.stall_limit) or reason:
            yield troubles.local_minimum(ahead)
    if dead >= 0.5:
        text = tr(
            "{share:.0%} of a layer's ReLU neurons are dead: they give 0 for nearly every sample, "
            "and cannot learn.",
            share=dead,
        )
        slower = {"rate": settings.rate / 10} if settings.applies("rate") else {}
        yield Advice(
            "dead", text, tr("Use Leaky ReLU, Slower"), {"activation": "leaky-relu"} | slower
        )
    if saturated >= 0.6:
        text = tr(
            "{share:.0%} of a layer's neurons are saturated: they sit where their curve is flat, "
            "and hardly learn.",
            share=saturated,
        )
        yield Advice("saturation", text, *remedies.calm(settings, facts))
    if is_swinging and reason != "validation":
        text = tr("The error swings up and down instead of falling: the steps are too long.")
        yield Advice("oscillation", text, *remedies.slower(settings))
    if is_level and (baseline := troubles.no_better_than_baseline(snapshot, facts)):
        fix, changes = remedies.livelier(settings)
        yield baseline if baseline.fix else Advice("baseline", baseline.text, fix, changes)
    # Early stopping is the judge of what is only noise, and so is a recipe that suits the table.
    is_noise = validates and (settings.patience or settings.recipe == "auto") and misfit < 0.9
    if is_poor and is_long and is_level and reason != "validation" and not is_noise:
        yield Advice(
            "plateau",
            tr("The error has levelled off while the fit is still poor."),
            *remedies.livelier(settings),
        )


def _could_be_trapped(snapshot: Snapshot, facts: SampleFacts) -> bool:
    """Whether other start weights could be tried in its place, and have much to gain."""
    settings, network = snapshot.stage.settings, snapshot.model.network
    is_own = network.shape.hidden == settings.hidden and network.holds is None
    if not (settings.hidden and is_own) or settings.in_force("patience") or settings.fade:
        return False
    return settings.start_weights != "fixed" and facts.skill(network).explained < 0.98

"""The troubles that every course names. Each is given only on evidence."""

from ..encoding import NumberCode
from ..language import tr, tr_as
from ..messages import sentences
from ..training.snapshot import Snapshot
from . import remedies
from .advice import Advice
from .probes import Prospect
from .symptoms import ErrorTrend, SampleFacts, far_step_share, first_layer_share

_FEWEST_TO_JUDGE_ON, _ENOUGH_TO_JUDGE_ON = 10, 20  # Validation rows.
_NO_GAIN = 0.02  # Of the baseline's squared error.
_VANISHED = 0.01
_FEWEST_STEPS_TO_FADE = 8


def overfitting(snapshot: Snapshot, facts: SampleFacts, trend: ErrorTrend) -> Advice | None:
    rows, lowest = len(snapshot.validation_rows), snapshot.lowest_validation_loss
    if snapshot.stage.settings.patience or rows < _FEWEST_TO_JUDGE_ON or not lowest:
        return None
    # A handful of validation rows, or an error that is small anyway, is little sign of anything.
    has_turned = trend.validation_rise > (1.25 if rows >= _ENOUGH_TO_JUDGE_ON else 1.75)
    is_ahead = snapshot.validation_loss > 2 * snapshot.loss and trend.training_fall < 0.8
    if not (has_turned and is_ahead):
        return None
    if facts.skill(snapshot.model.network, is_held_out=True).explained > 0.75:
        return None
    text = tr(
        "Overfitting: since cycle {cycle:,} the validation loss has risen while the training loss "
        "fell. It is learning its rows by heart.",
        cycle=lowest[0],
    )
    return Advice("overfitting", text, tr("Stop Early"), {"patience": max(20, trend.cycles // 20)})


def vanishing_gradients(snapshot: Snapshot, facts: SampleFacts) -> Advice | None:
    """For a run whose loss is level."""
    network = snapshot.model.network
    if (
        network.shape.has_feedback
        or len(network.shape.hidden) < 3
        or facts.skill(network).explained > 0.2
    ):
        return None
    if (share := first_layer_share(snapshot, facts)) > _VANISHED:
        return None
    text = tr(
        "Vanishing gradients: each layer shrinks the error that it passes back, so the first gets "
        "{share} of it and hardly learns.",
        share=_size(share),
    )
    return Advice("vanishing", text, *remedies.steeper(snapshot.stage.settings))


def missing_memory(snapshot: Snapshot, facts: SampleFacts) -> Advice | None:
    """For a run that has had its chance."""
    settings, network = snapshot.stage.settings, snapshot.model.network
    is_wanted = settings.feedback == "elman" or snapshot.stage.table.sequence is not None
    if not (is_wanted and settings.hidden) or settings.solves or settings.feedback == "gru":
        return None
    if facts.skill(network, len(snapshot.validation_rows) >= _FEWEST_TO_JUDGE_ON).explained > 0.5:
        return None
    if not settings.has_feedback:
        text = tr(
            "The rows form sequences, but without feedback each is answered as if it were alone."
        )
        return Advice("no-memory", text, tr("Use Feedback"), {"feedback": "gru"})
    steps, share = far_step_share(snapshot, facts)
    if share > _VANISHED or steps < _FEWEST_STEPS_TO_FADE:
        return None
    text = tr(
        "Fading gradients: {steps:,} steps back, the error has shrunk to {share} of itself, so an "
        "Elman layer cannot learn what lies that far back.",
        steps=steps,
        share=_size(share),
    )
    return Advice("fading", text, tr("Use a GRU"), {"feedback": "gru"})


def _size(share: float) -> str:
    return f"1/{float(f'{1 / share:.2g}'):,.0f}" if share > 1e-9 else tr("under a billionth")


def local_minimum(prospect: Prospect | None) -> Advice | None:
    if prospect is None or prospect.better_seed is None:
        return None
    text = tr(
        "A local minimum: no small step helps much from here, yet the same network does far "
        "better from the start weights of seed {seed}.",
        seed=prospect.better_seed,
    )
    return Advice("local-minimum", text, tr("Try New Weights"), {"seed": prospect.better_seed})


def no_better_than_baseline(snapshot: Snapshot, facts: SampleFacts) -> Advice | None:
    """For a run that has had its chance."""
    network, encoder = snapshot.model.network, snapshot.stage.encoder
    validates = len(snapshot.validation_rows) >= _FEWEST_TO_JUDGE_ON
    skill = facts.skill(network, is_held_out=validates)
    has_amounts = any(isinstance(c, NumberCode) and not c.is_flag for c in encoder.standards)
    baseline = (
        tr_as("baseline", "the mean") if has_amounts else tr_as("baseline", "the classes' shares")
    )
    # Chance alone lets a few rows show a little gain.
    is_unproven = validates and skill.agreement < 2.5 and skill.explained < 0.15
    # One that is right but too sure of itself has a large error, and is still of use.
    has_failed = skill.explained < _NO_GAIN and (skill.agreement < 2.5 or not validates)
    if has_failed or (is_unproven and not facts.shows_pattern):
        text = (
            tr(
                "No better than its baseline: on the validation rows, answering with {baseline} "
                "does as well.",
                baseline=baseline,
            )
            if validates
            else tr(
                "No better than its baseline: on the training rows, answering with {baseline} "
                "does as well.",
                baseline=baseline,
            )
        )
        if facts.shows_pattern:
            return Advice("baseline", text, "")
        return Advice("baseline", sentences(text, tr("The inputs show no pattern.")), "")
    if validates or facts.shows_pattern:
        return None
    text = tr(
        "Probably no better than its baseline: the inputs show no pattern, so any gain over "
        "{baseline} is learned by heart.",
        baseline=baseline,
    )
    return Advice("baseline", text, tr("Hold Out Rows"), {"validation": 0.3})

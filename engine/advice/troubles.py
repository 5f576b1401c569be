"""The troubles that every course names. Each is given only on evidence."""

from ..encoding import NumberCode
from ..training.snapshot import Snapshot
from . import remedies
from .advice import Advice
from .probes import Outlook
from .symptoms import SampleFacts, Trend, far_step_share, first_layer_share

_FEWEST_TO_JUDGE_ON, _ENOUGH_TO_JUDGE_ON = 10, 20  # Validation rows.
_NO_GAIN = 0.02  # Of the baseline's squared error.
_VANISHED = 0.01
_FEWEST_STEPS_TO_FADE = 8


def overfitting(snapshot: Snapshot, facts: SampleFacts, trend: Trend) -> Advice | None:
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
    text = (
        f"Overfitting: since cycle {lowest[0]:,} the validation loss has risen while the training "
        "loss fell. It is learning its rows by heart."
    )
    return Advice("overfitting", text, "Stop Early", {"patience": max(20, trend.cycles // 20)})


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
    text = (
        "Vanishing gradients: each layer shrinks the error that it passes back, so the first "
        f"gets {_size(share)} of it and hardly learns."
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
        text = "The rows form sequences, but without feedback each is answered as if it were alone."
        return Advice("no-memory", text, "Use Feedback", {"feedback": "gru"})
    steps, share = far_step_share(snapshot, facts)
    if share > _VANISHED or steps < _FEWEST_STEPS_TO_FADE:
        return None
    text = (
        f"Fading gradients: {steps:,} steps back, the error has shrunk to {_size(share)} of "
        "itself, so an Elman layer cannot learn what lies that far back."
    )
    return Advice("fading", text, "Use a GRU", {"feedback": "gru"})


def _size(share: float) -> str:
    return f"1/{float(f'{1 / share:.2g}'):,.0f}" if share > 1e-9 else "under a billionth"


def local_minimum(outlook: Outlook | None) -> Advice | None:
    if outlook is None or outlook.better_seed is None:
        return None
    text = (
        "A local minimum: no small step helps much from here, yet the same network does far "
        f"better from the start weights of seed {outlook.better_seed}."
    )
    return Advice("local-minimum", text, "Try New Weights", {"seed": outlook.better_seed})


def no_better_than_baseline(snapshot: Snapshot, facts: SampleFacts) -> Advice | None:
    """For a run that has had its chance."""
    network, encoder = snapshot.model.network, snapshot.stage.encoder
    validates = len(snapshot.validation_rows) >= _FEWEST_TO_JUDGE_ON
    skill = facts.skill(network, is_held_out=validates)
    has_amounts = any(isinstance(c, NumberCode) and not c.is_flag for c in encoder.standards)
    baseline = "the mean" if has_amounts else "the classes' shares"
    # Chance alone lets a few rows show a little gain.
    is_unproven = validates and skill.agreement < 2.5 and skill.explained < 0.15
    # One that is right but too sure of itself has a large error, and is still of use.
    has_failed = skill.explained < _NO_GAIN and (skill.agreement < 2.5 or not validates)
    if has_failed or (is_unproven and not facts.shows_pattern):
        text = (
            f"No better than its baseline: on the {'validation' if validates else 'training'} "
            f"rows, answering with {baseline} does as well."
        )
        if facts.shows_pattern:
            return Advice("baseline", text, "")
        return Advice("baseline", f"{text} The inputs show no pattern.", "")
    if validates or facts.shows_pattern:
        return None
    text = (
        "Probably no better than its baseline: the inputs show no pattern, so any gain over "
        f"{baseline} is learned by heart."
    )
    return Advice("baseline", text, "Hold Out Rows", {"validation": 0.3})

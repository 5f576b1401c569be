"""Remarks on a run that has ended well enough, and so needs no mending."""

import numpy as np

from ..language import tr
from ..scores import Scores
from ..scores.weak_spots import missed_classes, shortcomings
from ..training.run import Run
from ..training.snapshot import Snapshot
from .advice import Advice

_FEWEST_ROWS = 20  # Of validation.
_CLEAR_RISE, _CLEAR_FALL = 1.5, 0.8
_LEAST_LEAD = 0.002  # In R².


def shortcoming(run: Run, scores: Scores) -> Advice | None:
    if not (text := next(shortcomings(scores), None)):
        return None
    settings = run.stage.settings
    can_weight = settings.applies("class_weights") and settings.class_weights == "none"
    if can_weight and any(missed_classes(scores)):
        changes = {"class_weights": "balanced", "threshold": None}
        return Advice("shortcoming", text, tr("Weight the Classes"), changes)
    return Advice("shortcoming", text, "")


def stopped_overfitting(snapshot: Snapshot) -> Advice | None:
    stop, loss = snapshot.stage.stop, snapshot.curves.series("loss")
    if not (stop and (stop.reason == "validation" or stop.has_faded) and stop.kept_cycle):
        return None
    has_risen = loss.validation_range[-1, 0] > _CLEAR_RISE * snapshot.validation_loss
    has_fallen = loss.training_range[-1, 1] < _CLEAR_FALL * snapshot.loss
    if not (has_risen and has_fallen and len(snapshot.validation_rows) >= _FEWEST_ROWS):
        return None
    text = tr(
        "Overfitting set in after cycle {cycle:,}: the validation loss rose while the training "
        "loss fell. The run has gone back to that cycle's weights.",
        cycle=stop.kept_cycle,
    )
    return Advice("stopped-overfitting", text, "")


def no_better_than_a_line(snapshot: Snapshot, scores: Scores) -> Advice | None:
    held, stage = scores.sets.get("validation"), snapshot.stage
    if not (held and held.baselines and not held.classes and len(held.rows) >= _FEWEST_ROWS):
        return None
    if not (stage.settings.hidden and stage.stop) or stage.stop.is_line:
        return None
    if stage.stop.reason in ("precision", "interrupted"):
        return None
    own, line = (np.mean([each.r2 for each in part]) for part in (held.numbers, held.baselines))
    if not own < line + _LEAST_LEAD:
        return None
    text = tr(
        "No better than its baseline: on the validation rows a straight line has an R² of "
        "{line:.3f}, and this network {own:.3f}.",
        line=line,
        own=own,
    )
    return Advice("straight-line", text, tr("Use No Hidden Layer"), {"hidden": ()})

"""The result of `backproplab train`, for people and for scripts."""

import json
import math
from dataclasses import asdict
from functools import partial
from typing import Any

from ...engine import Run
from ...engine.advice import Advice, Giveaway
from ...engine.messages import quoted
from ...engine.scores import HorizonScores, Scores, SetScores, mean_r2
from ...engine.training import KINDS
from ..series.verdict import full_verdict


def json_report(
    run: Run, scores: Scores, cautions: list[str], advice: Advice | None, found: list[Giveaway]
) -> str:
    snapshot, stop = run.snapshot(), run.stop
    assert stop
    report = {
        "stop": stop.reason,
        "message": stop.message,
        "cycles": run.cycle,
        "attempts": run.stage.attempt,
        "seconds": run.seconds,
        "mean_error": snapshot.mean_error,
        "max_error": snapshot.max_error,
        "loss_name": snapshot.loss_name,
        "loss": snapshot.loss,
        "validation_loss": snapshot.validation_loss,
        "own_error": snapshot.own_error,
        "validation_own_error": snapshot.validation_own_error,
        "advice": advice and {"kind": advice.kind, "text": advice.text},
        "scores": scores.summary(),
        "cautions": [*(cells.describe() for cells in run.stage.wild_cells), *cautions],
        "giveaways": [each._asdict() for each in found],
        "settings": asdict(run.stage.settings),
    }
    weights: dict[str, Any] = {"layers": snapshot.model.network.to_layers()}
    if committee := snapshot.model.committee:
        weights = {"members": [{"share": s, "layers": each.to_layers()} for each, s in committee]}
    return json.dumps(_finite(report) | weights)


def text_report(run: Run, scores: Scores, cautions: list[str]) -> str:
    snapshot, stop = run.snapshot(), run.stop
    assert stop
    lines = [
        stop.message,
        f"{_built(run)}, {run.seconds:.3g} seconds.",
        f"Mean error {snapshot.mean_error:.6g} and max error {snapshot.max_error:.6g}, "
        f"in encoded outputs{', for the median member' * run.stage.settings.is_committee}.",
    ]
    describe = partial(_describe_forecasts, scores.series) if scores.series else _describe
    for name, part in scores.sets.items():
        lines.append(f"{name.capitalize()}, {len(part.rows):,} rows: {describe(part)}")
    if (series := scores.series) and run.cycle:
        for place, column in enumerate(run.stage.table.in_role("standard")):
            lines.append(full_verdict(series, place, column.notation))
            cautions = [each for each in cautions if each != series.verdict(place)]
    return "\n".join([*lines, *cautions])


def loss_lines(run: Run) -> list[str]:
    snapshot = run.snapshot()

    def pair(training: float, validation: float) -> str:
        return f"{training:.6g}" + f"; validation {validation:.6g}" * math.isfinite(validation)

    lines = [f"Loss ({snapshot.loss_label}): {pair(snapshot.loss, snapshot.validation_loss)}"]
    if (amount := snapshot.amount) and snapshot.own_error != snapshot.mean_error:
        errors = pair(snapshot.own_error, snapshot.validation_own_error)
        lines.append(f"Mean error in the units of {quoted(amount.name)}: {errors}")
    return lines if math.isfinite(snapshot.loss) else []


def _built(run: Run) -> str:
    model, folds = run.model, run.stage.settings.folds
    if not model.committee:
        return f"Network {model.outline}, attempt {run.stage.attempt}"
    pairs = zip(KINDS, model.committee[::folds], strict=True)
    shares = ", ".join(f"{kind.label} {member.share * folds:.0%}" for kind, member in pairs)
    return f"Committee {model.outline} ({shares})"


def _describe(scores: SetScores) -> str:
    parts = []
    if any(score.is_lopsided for score in scores.classes):
        parts.append(f"{scores.balanced_accuracy:.1%} right with every class counting alike")
    if scores.classes:
        parts.append(
            f"{scores.accuracy:.1%} right (commonest class {scores.commonest_accuracy:.1%})"
        )
    if scores.r2 is not None:
        line = mean_r2(scores.baselines)
        parts.append(
            f"R² {scores.r2:.4f}" + ("" if line is None else f" (straight line {line:z.4f})")
        )
    parts += [f"RMSE of {score.name} {score.rmse:.4g}" for score in scores.numbers]
    return "; ".join(parts)


def _describe_forecasts(series: HorizonScores, scores: SetScores) -> str:
    return "; ".join(
        f"RMSE of {own.name} {own.rmse:.4g} ({series.baseline_name} {baseline.rmse:.4g})"
        for own, baseline in zip(scores.numbers, scores.baselines, strict=True)
    )


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value

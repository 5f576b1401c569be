"""The result of `backproplab train`, for people and for scripts."""

import json
import math
from dataclasses import asdict
from functools import partial
from typing import Any

from ...engine import Run
from ...engine.advice import Advice, Giveaway
from ...engine.language import tr
from ...engine.messages import quoted, with_commas, with_semicolons
from ...engine.scores import HorizonScores, Scores, SetScores, full_verdict, mean_r2
from ...engine.training import KINDS

_SET_LINES = {
    "training": tr("Training, {rows:,} rows: {scores}"),
    "validation": tr("Validation, {rows:,} rows: {scores}"),
    "test": tr("Test, {rows:,} rows: {scores}"),
}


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
    errors = tr("Mean error {mean:.6g} and max error {max:.6g}, in encoded outputs.")
    if run.stage.settings.is_committee:
        errors = tr(
            "Mean error {mean:.6g} and max error {max:.6g}, in encoded outputs, "
            "for the median member."
        )
    lines = [
        stop.message,
        tr("{model}, {seconds:.3g} seconds.", model=_built(run), seconds=run.seconds),
        errors.format(mean=snapshot.mean_error, max=snapshot.max_error),
    ]
    describe = partial(_describe_forecasts, scores.series) if scores.series else _describe
    for name, part in scores.sets.items():
        lines.append(_SET_LINES[name].format(rows=len(part.rows), scores=describe(part)))
    if (series := scores.series) and run.cycle:
        for place, column in enumerate(run.stage.table.in_role("standard")):
            lines.append(full_verdict(series, place, column.notation))
            cautions = [each for each in cautions if each != series.verdict(place)]
    return "\n".join([*lines, *cautions])


def loss_lines(run: Run) -> list[str]:
    snapshot = run.snapshot()

    def pair(training: float, validation: float) -> str:
        if not math.isfinite(validation):
            return f"{training:.6g}"
        return tr(
            "{training:.6g}; validation {validation:.6g}", training=training, validation=validation
        )

    losses = pair(snapshot.loss, snapshot.validation_loss)
    lines = [tr("Loss ({name}): {losses}", name=snapshot.loss_label, losses=losses)]
    if (amount := snapshot.amount) and snapshot.own_error != snapshot.mean_error:
        errors = pair(snapshot.own_error, snapshot.validation_own_error)
        lines.append(
            tr(
                "Mean error in the units of {name}: {errors}",
                name=quoted(amount.name),
                errors=errors,
            )
        )
    return lines if math.isfinite(snapshot.loss) else []


def _built(run: Run) -> str:
    model, folds = run.model, run.stage.settings.folds
    if not model.committee:
        return tr(
            "Network {outline}, attempt {attempt}", outline=model.outline, attempt=run.stage.attempt
        )
    pairs = zip(KINDS, model.committee[::folds], strict=True)
    shares = with_commas(f"{kind.label} {member.share * folds:.0%}" for kind, member in pairs)
    return tr("Committee {outline} ({shares})", outline=model.outline, shares=shares)


def _describe(scores: SetScores) -> str:
    parts = []
    if any(score.is_lopsided for score in scores.classes):
        parts.append(
            tr("{share:.1%} right with every class counting alike", share=scores.balanced_accuracy)
        )
    if scores.classes:
        parts.append(
            tr(
                "{share:.1%} right (commonest class {baseline:.1%})",
                share=scores.accuracy,
                baseline=scores.commonest_accuracy,
            )
        )
    if scores.r2 is not None:
        line = mean_r2(scores.baselines)
        parts.append(
            f"R² {scores.r2:.4f}"
            if line is None
            else tr("R² {r2:.4f} (straight line {line:z.4f})", r2=scores.r2, line=line)
        )
    parts += [
        tr("RMSE of {name} {rmse:.4g}", name=score.name, rmse=score.rmse)
        for score in scores.numbers
    ]
    return with_semicolons(parts)


def _describe_forecasts(series: HorizonScores, scores: SetScores) -> str:
    return with_semicolons(
        tr(
            "RMSE of {name} {rmse:.4g} ({baseline} {baseline_rmse:.4g})",
            name=own.name,
            rmse=own.rmse,
            baseline=series.baseline_name,
            baseline_rmse=baseline.rmse,
        )
        for own, baseline in zip(scores.numbers, scores.baselines, strict=True)
    )


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value

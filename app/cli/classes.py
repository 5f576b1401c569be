"""What `backproplab train` says about classes."""

from typing import Any

from ...engine import Run
from ...engine.assessing import held_out_scores
from ...engine.language import tr, tr_as
from ...engine.messages import quoted
from ...engine.number_text import DASH
from ...engine.scores import ClassScore, Scores, class_questions
from .layout import aligned

_COMMON = 0.8  # Of the rows, which leaves the other class rare.
_TITLES = (
    tr("Class"),
    tr_as("how many", "Rows"),
    tr("Recall"),
    tr_as("of a class", "Precision"),
    tr("ROC area"),
    tr("Average precision"),
)
_HEADINGS = {
    "training": tr("{name}, on the training rows:"),
    "validation": tr("{name}, on the validation rows:"),
    "cross-validated": tr("{name}, on the cross-validated rows:"),
    "test": tr("{name}, on the test rows:"),
}


def class_remarks(run: Run, chosen: dict[str, Any], by_class: bool) -> list[str]:
    """What the threshold means, and which flags the standards leave with nothing to do."""
    stage, threshold = run.stage, run.model.threshold
    questions = []
    if not run.model.series:
        questions = list(class_questions(stage.encoder, stage.table, run.samples.training))
    remarks = [
        tr(
            "{name} is answered with {answer} when its chance is above {threshold:g}.",
            name=quoted(each.name),
            answer=quoted(each.classes[1]),
            threshold=threshold,
        )
        for each in questions
        if threshold and each.takes_threshold
    ]
    for each in questions:
        if threshold and threshold < 0.5 and each.takes_threshold:
            share = float((each.truth(stage.table, run.samples.training) == 1).mean())
            if _COMMON <= share < 1:
                remarks.append(_runs_backwards(each.classes, share))
    if chosen.get("threshold") and not threshold:
        remarks.append(
            tr("--threshold has no effect: it needs a standard of two classes, or of 0 and 1.")
        )
    flags = {
        "--class-weights": chosen.get("class_weights", "none") != "none",
        "--by-class": by_class,
    }
    idle = [flag for flag, is_given in flags.items() if is_given and not questions]
    return [
        *remarks,
        *(tr("{flag} has no effect: no standard has classes.", flag=flag) for flag in idle),
    ]


def _runs_backwards(classes: tuple[str, ...], share: float) -> str:
    return tr(
        "The threshold is for {common}, so a low one finds fewer of the rare class {rare}. "
        "To find more, try --threshold {share:g}.",
        common=quoted(classes[1]),
        rare=quoted(classes[0]),
        share=1 - float(f"{1 - share:.2g}"),
    )


def class_tables(run: Run, scores: Scores) -> list[str]:
    """One for each standard, from the rows that training saw least."""
    held_out = None if "test" in scores.sets else held_out_scores(run)
    name, part = list(scores.sets_with(held_out).items())[-1]
    return [f"\n{_HEADINGS[name].format(name=each.name)}\n{_table(each)}" for each in part.classes]


def _table(score: ClassScore) -> str:
    lines: list[tuple[str, ...]] = [_TITLES]
    for place, name in enumerate(score.classes):
        ranking = score.ranking(place)
        shares = (each.get(name) for each in (score.recalls, score.precisions))
        areas = ranking.roc_auc, ranking.average_precision
        lines.append(
            (
                " ".join(name.split()),
                f"{score.counts[place]:,}",
                *(DASH if share is None else f"{share:.1%}" for share in shares),
                *(f"{area:.3f}" if ranking.has_both else DASH for area in areas),
            )
        )
    return "\n".join(aligned(lines, has_numbers=True))

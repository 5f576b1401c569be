"""The scores of each set of rows, and then each standard's plots."""

from collections.abc import Callable, Iterator

from ..language import tr, tr_as
from ..messages import counted, sentences
from ..number_text import DASH
from ..pages import Html, clipped, note, paragraph, section, table
from ..scores import SET_NAMES, SetScores, amount_remarks, mean_r2
from .amounts import amount_plots
from .classes import class_plots
from .evidence import MOST_IN_DETAIL, Evidence
from .figures import amount, percent, ratio
from .words import ROWS, TRAINING_FLATTERS

_MOST_STANDARDS = 100
_MEANINGS = {
    "cross-validated": tr("Cross-validated answers come from networks that never met those rows."),
    "test": tr("Test rows are from a second file."),
    "validation": tr("Validation rows were not learned, but may have chosen when to stop."),
    "training": TRAINING_FLATTERS,
}


def scores_section(evidence: Evidence) -> Html | None:
    if (judged := evidence.judged) is None or evidence.model.series:
        return None
    scores = judged.scores
    are_classes = {score.name for score in scores.classes}
    amounts = [score for score in scores.numbers if score.name not in are_classes]
    count, details = len(scores.classes) + len(amounts), []
    for score in scores.classes[:MOST_IN_DETAIL]:
        details.append((score.name, class_plots(score, judged)))
    for score in amounts[: MOST_IN_DETAIL - len(details)]:
        details.append((score.name, amount_plots(evidence, score, judged)))
    remarks = [] if judged.name == "training" else list(amount_remarks(scores, evidence.table))
    left_out = count - len(details)
    return section(
        tr("Scores"),
        _by_set(evidence, scores, bool(amounts)),
        note(*(_MEANINGS[name] for name in evidence.sets), _measures(scores, bool(amounts))),
        paragraph(*remarks) if remarks else None,
        _by_standard(evidence, scores, are_classes) if count > 1 else None,
        (section(name, parts, level=3) if count > 1 else parts for name, parts in details),
        paragraph(
            tr(
                "There are no plots of the other {standards}.",
                standards=counted(left_out, "standard"),
            )
        )
        if left_out
        else None,
    )


def _by_set(evidence: Evidence, judged: SetScores, has_amounts: bool) -> Html:
    columns = dict(_columns(evidence, judged, has_amounts))
    rows = [
        [SET_NAMES[name], f"{len(scores.rows):,}", *(write(scores) for write in columns.values())]
        for name, scores in evidence.sets.items()
    ]
    return table(["", ROWS, *columns], rows, leading=[0] if len(rows) > 1 else [])


def _columns(
    evidence: Evidence, judged: SetScores, has_amounts: bool
) -> Iterator[tuple[str, Callable[[SetScores], str]]]:
    if judged.classes:
        yield tr_as("share of the answers", "Right"), lambda scores: percent(scores.accuracy)
        yield tr("Right, classes alike"), lambda scores: percent(scores.balanced_accuracy)
        yield tr("Commonest class"), lambda scores: percent(scores.commonest_accuracy)
    if has_amounts:
        yield "R²" if len(judged.numbers) == 1 else tr("Mean R²"), lambda scores: ratio(scores.r2)
        if len(judged.numbers) == 1:
            column = evidence.standard(judged.numbers[0].name)
            yield "RMSE", lambda scores: amount(scores.numbers[0].rmse, column)
        if any(scores.baselines for scores in evidence.sets.values()):
            yield tr("R² of a straight line"), lambda scores: ratio(mean_r2(scores.baselines))


def _measures(scores: SetScores, has_amounts: bool) -> str:
    return sentences(
        tr("A row is right only when all its classes are.") * (len(scores.classes) > 1),
        tr("R² is 1 for perfect answers and 0 for always giving the mean.") * has_amounts,
        tr("RMSE is the root of the mean squared error.") * has_amounts,
    )


def _by_standard(evidence: Evidence, scores: SetScores, are_classes: set[str]) -> Html:
    rows = [
        [s.name, percent(float((s.actual == s.predicted).mean())), DASH, DASH]
        for s in scores.classes
    ] + [
        [s.name, DASH, ratio(s.r2), amount(s.rmse, evidence.standard(s.name))]
        for s in scores.numbers
        if s.name not in are_classes
    ]
    heads = [tr("Standard"), tr_as("share of the answers", "Right"), "R²", "RMSE"]
    kept = [at for at in range(1, len(heads)) if any(row[at] != DASH for row in rows)]
    return table(
        [heads[at] for at in (0, *kept)],
        [[clipped(row[0], 80), *(row[at] for at in kept)] for row in rows[:_MOST_STANDARDS]],
    )

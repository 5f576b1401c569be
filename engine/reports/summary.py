"""The top of the report: what to expect, in a few figures and plain words."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..language import tr
from ..messages import counted, listed, quoted, with_and
from ..model import Expected
from ..pages import Html, callout, cards, paragraph
from ..responses import INTERVAL
from ..scores import shortcomings
from .evidence import Evidence, Judged
from .figures import amount, percent, ratio
from .series import forecast_cards

Card = tuple[str, str, str]

_BY_GUESSING = tr("by always giving one answer")
_MOST_NAMES = 3
_LEAST_IMPORTANCE = 0.1  # Of the greatest.


def summary(evidence: Evidence) -> list[Html | None]:
    expected, judged = evidence.model.expected, evidence.judged
    series = evidence.scores and evidence.scores.series
    if series:
        entries, sentences = forecast_cards(evidence, series), [series.verdict(0)]
    elif expected:
        entries, sentences = list(_expected_cards(evidence, expected)), _outlook(evidence, expected)
    elif judged:
        entries, sentences = (
            list(_known_cards(evidence, judged)),
            _without_outlook(evidence, judged),
        )
    else:
        entries = []
        sentences = [
            tr("The project no longer has this network's samples, so it cannot be scored.")
        ]
    warnings = [each for each in _warnings(evidence) if each not in sentences]
    return [
        cards(entries[:3]) if entries else None,
        paragraph(*sentences, _what_matters(evidence)),
        callout(tr("Before you rely on it"), warnings),
    ]


def _expected_cards(evidence: Evidence, expected: Expected) -> Iterator[Card]:
    def qualified(line: str) -> str:
        is_balanced = expected.measure == "balanced_accuracy"
        return tr("{line}, with every class counting alike", line=line) if is_balanced else line

    figure = expected.headline() if expected.measure == "r2" else _right(expected.figures()[0])
    yield tr("Expected on new rows"), figure, qualified(_interval(expected.interval()))
    if expected.measure != "r2" and "r2" in expected.estimates:
        yield tr("For the amounts"), expected.headline("r2"), _interval(expected.interval("r2"))
    if expected.measure != "r2":
        yield tr("Without a model"), _right(f"{expected.baseline:.0%}"), qualified(_BY_GUESSING)
        yield from _weakest_class(evidence.judged)
    amounts = [name for name in expected.rmse if name in evidence.bounds]
    for name in amounts:
        low, high = evidence.bounds[name]
        figure = f"± {amount(float(np.median(high - low)) / 2, evidence.standard(name), 2)}"
        line = tr("holds {share:.0%} of true values, for a middling row", share=INTERVAL)
        yield tr("Margin on {name}", name=quoted(name)), figure, line
    for name in amounts:
        score, low, high = (amount(each, evidence.standard(name)) for each in expected.rmse[name])
        yield tr("Error (RMSE)"), score, _interval(tr("{low} to {high}", low=low, high=high))


def _right(share: str) -> str:
    return tr("{share} right", share=share)


def _interval(ends: str) -> str:
    return tr("95% interval {interval}", interval=ends)


def _known_cards(evidence: Evidence, judged: Judged) -> Iterator[Card]:
    scores, label = judged.scores, tr("On the {rows}", rows=judged.words)
    line = tr("which it has learned") if judged.name == "training" else tr("with no interval")
    if any(score.is_lopsided for score in scores.classes):
        yield (
            label,
            _right(percent(scores.balanced_accuracy)),
            tr("with every class counting alike"),
        )
    elif scores.classes:
        yield label, _right(percent(scores.accuracy)), line
        figure = _right(percent(scores.commonest_accuracy))
        yield tr("Without a model"), figure, _BY_GUESSING
    else:
        yield label, f"R² {ratio(scores.r2)}", line
    yield from _weakest_class(judged)
    for score in scores.numbers if not scores.classes else ():
        figure = amount(score.rmse, evidence.standard(score.name))
        yield tr("Error in {name}", name=quoted(score.name)), figure, tr("RMSE, on the same rows")


def _weakest_class(judged: Judged | None) -> Iterator[Card]:
    scores = judged.scores.classes if judged else ()
    recalls = [
        (
            recall,
            name if len(scores) == 1 else f"{s.name} = {name}",
            s.counts[s.classes.index(name)],
        )
        for s in scores
        for name, recall in s.recalls.items()
    ]
    if recalls and (weakest := min(recalls))[0] < 1:
        recall, name, rows = weakest
        yield (
            tr("Hardest class: {name}", name=quoted(name)),
            tr("{share:.0%} found", share=min(recall, 0.99)),
            tr("{found:,} of its {rows}", found=round(recall * rows), rows=counted(rows, "row")),
        )


def _outlook(evidence: Evidence, expected: Expected) -> list[str]:
    standards = [head.name for head in evidence.model.schema.standards]
    names, figure = _joined(standards), expected.figures()[0]
    if expected.measure == "balanced_accuracy":
        claim = tr("find about {share} of a class's rows, on average over the classes")
    elif expected.measure == "accuracy":
        if expected.rmse or evidence.model.encoder.is_joined:
            claim = tr("get its classes right about {share} of the time")
        elif len(standards) > 2:
            claim = tr("get all of {names} right about {share} of the time")
        else:
            claim = tr("get {names} right about {share} of the time")
    elif expected.score > 0.99:
        claim = tr("account for over 99% of the variation in {names}")
    elif expected.score > 0.005:
        claim = tr("account for about {share} of the variation in {names}")
        figure = f"{expected.score:.0%}"
    else:
        claim = tr("account for none of the variation in {names}")
    return [
        tr(
            "On new rows like its samples, this {model} should {claim}.",
            model=evidence.noun,
            claim=claim.format(names=names, share=figure),
        ),
        tr("That is measured on {method}.", method=expected.method),
    ]


def _joined(names: list[str]) -> str:
    if len(names) > _MOST_NAMES:
        return listed(names, _MOST_NAMES)
    return with_and([quoted(name) for name in names])


def _without_outlook(evidence: Evidence, judged: Judged) -> list[str]:
    doubt = {
        "training": tr("These rows were learned, so new ones may well score lower."),
        "validation": tr("These rows may have chosen when to stop, so new ones may score lower."),
    }
    none = tr("There is no score to expect on new rows.")
    return [none, evidence.why_unassessed, doubt.get(judged.name, "")]


def _what_matters(evidence: Evidence) -> str | None:
    rises, expected = evidence.importance, evidence.model.expected
    if len(rises) < 4 or (most := max(rises.values())) <= 0:
        return None
    if expected and expected.is_no_better_than_guessing:
        return None
    names = [name for name, rise in rises.items() if rise >= _LEAST_IMPORTANCE * most]
    return tr("It relies most on {names}.", names=_joined(names[:_MOST_NAMES]))


def _warnings(evidence: Evidence) -> Iterator[str]:
    stop, expected = evidence.stage.stop, evidence.model.expected
    for each in evidence.giveaways:
        yield tr(
            "{finding} {condition}, every score here flatters.",
            finding=each.text,
            condition=each.condition,
        )
    yield from evidence.model.cautions
    if stop and (stop.reason == "diverged" or stop.has_failed):
        yield stop.message
    if expected:
        # Amounts beside classes have a card, and are no warning.
        own = {k: v for k, v in expected.estimates.items() if k != "r2" or k == expected.measure}
        untold = () if evidence.giveaways else expected.giveaways  # The samples may be gone.
        yield from replace(expected, estimates=own, giveaways=untold).remarks
    elif evidence.scores:
        yield from shortcomings(evidence.scores)

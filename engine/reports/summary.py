"""The top of the report: what to expect, in a few figures and plain words."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..messages import listed, quoted
from ..model import Expected
from ..pages import Html, callout, cards, paragraph
from ..responses import INTERVAL
from ..scores import shortcomings
from .evidence import Evidence, Judged
from .figures import amount, percent, ratio
from .series import forecast_cards

Card = tuple[str, str, str]

_BY_GUESSING = "by always giving one answer"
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
        sentences = ["The project no longer has this network's samples, so it cannot be scored."]
    warnings = [each for each in _warnings(evidence) if each not in sentences]
    return [
        cards(entries[:3]) if entries else None,
        paragraph(*sentences, _what_matters(evidence)),
        callout("Before you rely on it", warnings),
    ]


def _expected_cards(evidence: Evidence, expected: Expected) -> Iterator[Card]:
    alike = ", with every class counting alike"
    is_balanced = expected.measure == "balanced_accuracy"
    figure = " ".join(expected.headline().split()[:2])
    yield "Expected on new rows", figure, f"95% interval {expected.interval()}{alike * is_balanced}"
    if expected.measure != "r2" and "r2" in expected.estimates:
        yield "For the amounts", expected.headline("r2"), f"95% interval {expected.interval('r2')}"
    if expected.measure != "r2":
        yield (
            "Without a model",
            f"{expected.baseline:.0%} right",
            _BY_GUESSING + alike * is_balanced,
        )
        yield from _weakest_class(evidence.judged)
    amounts = [name for name in expected.rmse if name in evidence.bounds]
    for name in amounts:
        low, high = evidence.bounds[name]
        figure = f"± {amount(float(np.median(high - low)) / 2, evidence.standard(name), 2)}"
        line = f"holds {INTERVAL:.0%} of true values, for a middling row"
        yield f"Margin on {quoted(name)}", figure, line
    for name in amounts:
        score, low, high = (amount(each, evidence.standard(name)) for each in expected.rmse[name])
        yield "Error (RMSE)", score, f"95% interval {low} to {high}"


def _known_cards(evidence: Evidence, judged: Judged) -> Iterator[Card]:
    scores, label = judged.scores, f"On the {judged.words}"
    line = "which it has learned" if judged.name == "training" else "with no interval"
    if any(score.is_lopsided for score in scores.classes):
        yield label, f"{percent(scores.balanced_accuracy)} right", "with every class counting alike"
    elif scores.classes:
        yield label, f"{percent(scores.accuracy)} right", line
        figure = f"{percent(scores.commonest_accuracy)} right"
        yield "Without a model", figure, _BY_GUESSING
    else:
        yield label, f"R² {ratio(scores.r2)}", line
    yield from _weakest_class(judged)
    for score in scores.numbers if not scores.classes else ():
        figure = amount(score.rmse, evidence.standard(score.name))
        yield f"Error in {quoted(score.name)}", figure, "RMSE, on the same rows"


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
        line = f"{round(recall * rows):,} of its {rows:,} row{'s' * int(rows > 1)}"
        yield f"Hardest class: {quoted(name)}", f"{min(recall, 0.99):.0%} found", line


def _outlook(evidence: Evidence, expected: Expected) -> list[str]:
    standards = [head.name for head in evidence.model.schema.standards]
    names, figure = _joined(standards), expected.headline().split()[0]
    if expected.measure == "balanced_accuracy":
        claim = f"find about {figure} of a class's rows, on average over the classes"
    elif expected.measure == "accuracy":
        every = "all of " * (len(standards) > 2)
        of = "its classes" if expected.rmse or evidence.model.encoder.is_joined else every + names
        claim = f"get {of} right about {figure} of the time"
    else:
        score = expected.score
        share = "over 99%" if score > 0.99 else f"about {score:.0%}" if score > 0.005 else "none"
        claim = f"account for {share} of the variation in {names}"
    return [
        f"On new rows like its samples, this {evidence.noun} should {claim}.",
        f"That is measured on {expected.method}.",
    ]


def _joined(names: list[str]) -> str:
    if not 1 < len(names) <= _MOST_NAMES:
        return listed(names, _MOST_NAMES)
    return f"{listed(names[:-1])} and {quoted(names[-1])}"


def _without_outlook(evidence: Evidence, judged: Judged) -> list[str]:
    doubt = {
        "training": "These rows were learned, so new ones may well score lower.",
        "validation": "These rows may have chosen when to stop, so new ones may score lower.",
    }
    none = "There is no score to expect on new rows."
    return [none, evidence.why_unassessed, doubt.get(judged.name, "")]


def _what_matters(evidence: Evidence) -> str | None:
    rises, expected = evidence.importance, evidence.model.expected
    if len(rises) < 4 or (most := max(rises.values())) <= 0:
        return None
    if expected and expected.is_no_better_than_guessing:
        return None
    names = [name for name, rise in rises.items() if rise >= _LEAST_IMPORTANCE * most]
    return f"It relies most on {_joined(names[:_MOST_NAMES])}."


def _warnings(evidence: Evidence) -> Iterator[str]:
    stop, expected = evidence.stage.stop, evidence.model.expected
    for each in evidence.giveaways:
        yield f"{each.text} {each.condition}, every score here flatters."
    yield from evidence.model.cautions
    if stop and (stop.reason == "diverged" or stop.has_failed):
        yield stop.message
    if expected:
        # Amounts beside classes have a card, and are no warning.
        own = {k: v for k, v in expected.estimates.items() if k != "r2" or k == expected.measure}
        yield from replace(expected, estimates=own).remarks
    elif evidence.scores:
        yield from shortcomings(evidence.scores)

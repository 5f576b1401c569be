"""What a run's headline score would hide."""

from collections.abc import Iterator

import numpy as np

from ..language import tr
from ..messages import quoted
from .measures import ClassScore
from .scorer import Scores

_LEAST_R2 = 0.02
_LEAST_RECALL = 0.5
_FEWEST_ROWS_OF_A_CLASS = 3


def shortcomings(scores: Scores) -> Iterator[str]:
    """Sentences for a run that has ended."""
    if series := scores.series:
        places = range(len(series.own))
        yield from (series.verdict(at) for at in places if not series.beats_baseline(at))
        return
    sets = scores.sets
    name = "validation" if "validation" in sets else "training"
    yield from missed_classes(scores)
    classes = {score.name for score in sets[name].classes}
    for score, trained in zip(sets[name].numbers, sets["training"].numbers, strict=True):
        if score.name not in classes and score.r2 < _LEAST_R2 and not trained.r2 > 0.5:
            yield tr(
                "The network failed to learn {name}: it does no better than "
                "always answering with the mean.",
                name=quoted(score.name),
            )


def missed_classes(scores: Scores) -> Iterator[str]:
    sets = scores.sets
    name = "validation" if "validation" in sets else "training"
    for score, trained in zip(sets[name].classes, sets["training"].classes, strict=True):
        yield from _missed_class(score, name, trained)


def _missed_class(score: ClassScore, set_name: str, trained: ClassScore) -> Iterator[str]:
    if not trained.is_lopsided:
        return
    shares = trained.counts / trained.counts.sum()
    for place in np.argsort(shares, kind="stable").tolist():
        name, judge, rows = trained.classes[place], score, set_name
        if trained.counts[place] < _FEWEST_ROWS_OF_A_CLASS or shares[place] == shares.max():
            continue
        if score.counts[place] < _FEWEST_ROWS_OF_A_CLASS:
            judge, rows = trained, "training"
        if (recall := judge.recalls[name]) < _LEAST_RECALL:
            is_never = not ((trained.predicted == place).any() or (score.predicted == place).any())
            if is_never:
                found = tr("the rare class {name} ({share:.1%} of the rows) is never predicted")
            elif rows == "validation":
                found = tr(
                    "the rare class {name} ({share:.1%} of the rows) is found in only "
                    "{recall:.0%} of its validation rows"
                )
            else:
                found = tr(
                    "the rare class {name} ({share:.1%} of the rows) is found in only "
                    "{recall:.0%} of its training rows"
                )
            yield tr(
                "Accuracy flatters this network: {finding}. With every class counting alike, "
                "{share:.0%} are right.",
                finding=found.format(name=quoted(name), share=shares[place], recall=recall),
                share=judge.balanced_accuracy,
            )
            return

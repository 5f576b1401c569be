"""What a run's headline score would hide."""

from collections.abc import Iterator

import numpy as np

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
            yield (
                f"The network failed to learn {quoted(score.name)}: it does no better than "
                "always answering with the mean."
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
            found = (
                "is never predicted"
                if is_never
                else f"is found in only {recall:.0%} of its {rows} rows"
            )
            yield (
                f"Accuracy flatters this network: the rare class {quoted(name)} "
                f"({shares[place]:.1%} of the rows) {found}. With every class counting alike, "
                f"{judge.balanced_accuracy:.0%} are right."
            )
            return

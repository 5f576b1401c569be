"""Which combination did best, whether its lead is more than noise, and how much of it is luck."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .noise import is_beyond_noise
from .result import Result, Standing
from .tally import Tally


def ranked(results: Sequence[Result]) -> list[Result]:
    """The best first. Of equal scores, that which took the fewest cycles."""
    scored = [each for each in results if each.score is not None]
    rest = sorted((each for each in results if each.score is None), key=lambda r: bool(r.problem))
    if len(rivals_among(scored)) < 2 or not are_comparable(scored):
        return scored + rest
    scored.sort(key=lambda each: (-(each.score or 0), each.cycles))
    return [replace(each, standing=_standing(each, scored[0])) for each in scored] + rest


def rivals_among(results: Sequence[Result]) -> list[Result]:
    """Those with a score, and of any that share their trials only the first."""
    firsts: dict[int, Result] = {}
    for each in results:
        if each.score is not None:
            firsts.setdefault(id(each.combination.trials), each)
    return list(firsts.values())


def are_comparable(results: Sequence[Result]) -> bool:
    """Whether their scores are one measure of the same rows."""
    terms = {
        tuple(
            (outcome.measure, outcome.scored_set, outcome.scored_rows) for outcome in each.outcomes
        )
        for each in results
    }
    return len(terms) <= 1


def fair_score(results: Sequence[Result]) -> float | None:
    """What choosing the best is worth: each fold scores the combination that the others chose.

    `results` are ranked. The winner's own score is higher by the luck that made it the winner.
    """
    if results[0].standing != "best" or not results[0].outcomes[0].trial.fold_number:
        return None
    rivals = rivals_among(results)
    # A tie is settled by the cycles: the order of the ranking would let the fold itself decide.
    rivals.sort(key=lambda each: (each.cycles, str(each.combination.values)))
    picks = np.nan_to_num([each.without_each for each in rivals], nan=-np.inf).argmax(axis=0)
    score = sum((rivals[pick].parts[at] for at, pick in enumerate(picks)), Tally()).score
    # Between near equals each fold may pick the one that does worse on it. No choice is that bad.
    return max(score, min(each.score or 0 for each in rivals)) if math.isfinite(score) else None


def _standing(result: Result, best: Result) -> Standing:
    if result.combination.trials is best.combination.trials:
        return "best"
    are_folds = bool(best.outcomes[0].trial.fold_number)
    with np.errstate(all="ignore"):
        return "behind" if is_beyond_noise(best.shares - result.shares, are_folds) else "close"

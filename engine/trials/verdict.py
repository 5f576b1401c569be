"""A comparison in words: what won, and how far to trust that."""

from collections.abc import Sequence
from typing import NamedTuple

from ..messages import counted
from .ranking import fair_score, rivals_among
from .result import Result
from .tally import MEASURE_NAMES, Measure

_ROWS = {
    "training": "the training rows",
    "validation": "the validation rows",
    "test": "unseen rows",
}


class Verdict(NamedTuple):
    finding: str
    caution: str = ""

    def __str__(self) -> str:
        return f"{self.finding} {self.caution}".strip()


def score_text(measure: Measure, score: float) -> str:
    text = f"{score:z.4f}" if abs(score) < 1e4 else f"{score:.1e}"
    return text.replace("-", "−") if measure == "r2" else f"{score:.1%}"


def verdict_on(results: Sequence[Result]) -> Verdict:
    """`results` are ranked."""
    rivals = rivals_among(results)
    if not rivals:
        if problem := next((each.problem for each in results if each.problem), ""):
            return Verdict("No combination has a score.", problem)
        if any(each.standing == "unfinished" for each in results):
            return Verdict("No combination is finished.")
        return Verdict("There is no score.", "The standards do not vary, or the runs diverged.")
    first, others = rivals[0], rivals[1:]
    if not others:
        return Verdict(f"{first.combination.title}: {_scored(first)}.", _about_the_rows(first))
    if first.standing != "best":
        return Verdict(
            "These cannot be ranked: they were not scored on the same rows.",
            "Where the table allows them, test folds score all on the same unseen rows.",
        )
    if others[0].score == first.score:
        tied = sum(each.score == first.score for each in rivals)
        how = "is one of them" if others[0].cycles == first.cycles else "took fewest cycles"
        finding = f"{tied} tie with {_scored(first)}. {first.combination.title} {how}."
    else:
        finding = f"{first.combination.title} is ahead, with {_scored(first)}."
    cautions = (_about_the_lead(first, others), _about_luck(results), _about_the_rows(first))
    return Verdict(finding, " ".join(filter(None, cautions)))


def _scored(result: Result) -> str:
    outcome = result.outcomes[0]
    score = score_text(outcome.measure, result.score or 0)
    return f"{MEASURE_NAMES[outcome.measure]} {score} on {_ROWS[outcome.scored_set]}"


def _about_the_lead(best: Result, others: list[Result]) -> str:
    if len(best.parts) < 2:
        return "With one run each, a lead cannot be told from luck."
    noise = "noise" if best.outcomes[0].trial.fold_number else "the seeds' noise"
    if not (close := sum(each.standing == "close" for each in others)):
        return f"Its lead is more than {noise}."
    return f"{counted(close, 'other')} {'is' if close == 1 else 'are'} within {noise} of it."


def _about_luck(results: Sequence[Result]) -> str:
    best, count = results[0], len(rivals_among(results))
    if (fair := fair_score(results)) is None:
        is_held_out = best.outcomes[0].scored_set != "training"
        return f"The best of {count} is partly lucky, so expect less of new rows." * is_held_out
    fair_text, own = (score_text(best.outcomes[0].measure, s) for s in (fair, best.score or 0))
    if fair_text == own:
        return "Chosen on other folds than it is scored on, the winner scores the same."
    return (
        f"The best of {count} is partly lucky: chosen on other folds than it is scored on, the "
        f"winner scores {fair_text}, which is nearer what to expect."
    )


def _about_the_rows(result: Result) -> str:
    outcome = result.outcomes[0]
    if outcome.scored_set == "training":
        return "These rows were learned, so the score says nothing of new ones."
    settings = outcome.trial.settings
    chose = settings.in_force("patience") or settings.in_force("stall_limit")
    if outcome.scored_set == "validation" and chose:
        return "These rows also chose where each run stopped, which flatters the score."
    return ""

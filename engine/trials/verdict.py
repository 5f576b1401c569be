"""A comparison in words: what won, and how far to trust that."""

from collections.abc import Sequence
from typing import NamedTuple

from ..advice import Giveaway, inputs_of
from ..language import tr, tr_as, tr_count
from ..messages import sentences
from ..model import Measure, giveaway_warning
from ..number_text import with_minus
from .ranking import fair_score, rivals_among
from .result import Result
from .tally import MEASURE_NAMES

_SCORED = {
    "training": tr("{measure} {score} on the training rows"),
    "validation": tr("{measure} {score} on the validation rows"),
    "test": tr("{measure} {score} on unseen rows"),
}


class Verdict(NamedTuple):
    finding: str
    caution: str = ""

    def __str__(self) -> str:
        return sentences(self.finding, self.caution)


def score_text(measure: Measure, score: float) -> str:
    text = f"{score:z.4f}" if abs(score) < 1e4 else f"{score:.1e}"
    return with_minus(text) if measure == "r2" else f"{score:.1%}"


def verdict_on(results: Sequence[Result], giveaways: Sequence[Giveaway] = ()) -> Verdict:
    """`results` are ranked."""
    finding, caution = _on_the_scores(results)
    if giveaways and rivals_among(results):
        caution = sentences(giveaway_warning(inputs_of(giveaways)), caution)
    return Verdict(finding, caution)


def _on_the_scores(results: Sequence[Result]) -> Verdict:
    rivals = rivals_among(results)
    if not rivals:
        if problem := next((each.problem for each in results if each.problem), ""):
            return Verdict(tr("No combination has a score."), problem)
        if any(each.standing == "unfinished" for each in results):
            return Verdict(tr("No combination is finished."))
        return Verdict(
            tr("There is no score."), tr("The standards do not vary, or the runs diverged.")
        )
    first, others = rivals[0], rivals[1:]
    facts = {"settings": first.combination.title, "score": _scored(first)}
    if not others:
        return Verdict(tr("{settings}: {score}.", **facts), _about_the_rows(first))
    if first.standing != "best":
        return Verdict(
            tr("These cannot be ranked: they were not scored on the same rows."),
            tr("Where the table allows them, test folds score all on the same unseen rows."),
        )
    tied = sum(each.score == first.score for each in rivals)
    if tied == 1:
        finding = tr("{settings} is ahead, with {score}.", **facts)
    elif others[0].cycles == first.cycles:
        finding = tr("{count} tie with {score}. {settings} is one of them.", count=tied, **facts)
    else:
        finding = tr(
            "{count} tie with {score}. {settings} took fewest cycles.", count=tied, **facts
        )
    cautions = (_about_the_lead(first, others), _about_luck(results), _about_the_rows(first))
    return Verdict(finding, sentences(*cautions))


def _scored(result: Result) -> str:
    outcome = result.outcomes[0]
    score = score_text(outcome.measure, result.score or 0)
    return _SCORED[outcome.scored_set].format(measure=MEASURE_NAMES[outcome.measure], score=score)


def _about_the_lead(best: Result, others: list[Result]) -> str:
    if len(best.parts) < 2:
        return tr("With one run each, a lead cannot be told from luck.")
    noise = tr_as("luck", "noise") if best.outcomes[0].trial.fold_number else tr("the seeds' noise")
    behind = [each for each in others if each.score != best.score]  # The ties have been told.
    if not (close := sum(each.standing == "close" for each in behind)):
        return tr("Its lead is more than {noise}.", noise=noise) if behind == others else ""
    return tr_count(
        "{count:,} other is within {noise} of it.",
        "{count:,} others are within {noise} of it.",
        close,
        noise=noise,
    )


def _about_luck(results: Sequence[Result]) -> str:
    best, count = results[0], len(rivals_among(results))
    if (fair := fair_score(results)) is None:
        if best.outcomes[0].scored_set == "training":
            return ""
        return tr("The best of {count} is partly lucky, so expect less of new rows.", count=count)
    fair_text, own = (score_text(best.outcomes[0].measure, s) for s in (fair, best.score or 0))
    if fair_text == own:
        return tr("Chosen on other folds than it is scored on, the winner scores the same.")
    return tr(
        "The best of {count} is partly lucky: chosen on other folds than it is scored on, the "
        "winner scores {score}, which is nearer what to expect.",
        count=count,
        score=fair_text,
    )


def _about_the_rows(result: Result) -> str:
    outcome = result.outcomes[0]
    if outcome.scored_set == "training":
        return tr("These rows were learned, so the score says nothing of new ones.")
    settings = outcome.trial.settings
    chose = settings.in_force("patience") or settings.in_force("stall_limit")
    if outcome.scored_set == "validation" and chose:
        return tr("These rows also chose where each run stopped, which flatters the score.")
    return ""

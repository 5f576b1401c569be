"""What the strip says back: an explanation, a reply to a try, hints, or why something is locked."""

from ...engine.language import tr
from ...engine.lessons import DONE, SHOWN, SKIPPED, reply_to, spelled
from ...engine.messages import sentences
from ...engine.settings import DECLARATIONS
from .session import Session

_LOCKED = {
    "training": tr("Training is locked in this step."),
    "weights": tr("The weights are locked in this step."),
    "samples": tr("The samples are locked in this step."),
}


def why_locked(name: str) -> str:
    if name in _LOCKED:
        return _LOCKED[name]
    return tr("“{setting}” is locked in this step.", setting=DECLARATIONS[name].label)


def explanation(session: Session) -> list[str]:
    """Once the task is settled. A prediction comes back with the step that tests it."""
    step, own, at = session.step, session.own, session.record.at
    if not own.is_settled:
        return []
    said = [reply_to(step, own.tries[-1])] if own.tries and own.state == DONE else []
    before, its = session.lesson.steps[at - 1], session.record.steps[at - 1]
    if at and step.goals and before.is_prediction and its.tries:
        choice = before.choices[int(its.tries[0].given) % len(before.choices)]
        said.append(tr("You predicted: **{choice}**", choice=choice.text))
    if own.state == SHOWN and own.reached:
        said += [tr("The answer is **{number}**.", number=spelled(own.reached[0]))]
        said += _solution(session)
    if step.asked and own.state == DONE:
        return [sentences(tr("That is right."), step.explanation)]
    said = [each for each in (*said, step.explanation) if each]
    if said or not step.has_task:
        return said
    if step.is_prediction:
        return [tr("Now find out.")]
    return [tr("Done.") if step.goals else tr("That is right.")]


def _solution(session: Session) -> list[str]:
    sheet, names = session.worksheet(), session.step.setup.names
    return [f"{each.label(names)} = {text}" for each, text in (sheet.solution if sheet else ())]


def help_for(session: Session, has_working: bool) -> list[str]:
    """While the task is open: the reply to the last try, and the hints that were asked for."""
    step, own, said = session.step, session.own, []
    if own.is_settled:
        return []
    if session.goals.are_met and session.document.run.is_running:
        return [tr("That is the goal. Let the run end, or pause it.")]
    if session.goals.are_met and not own.has_acted:
        said.append(tr("This holds already. It counts once you have done something yourself."))
    if own.state == SKIPPED and session.is_at_the_end:
        said.append(tr("You skipped the last step. You can still do it, or choose File > Hand In."))
    if own.tries:
        said.append(reply_to(step, own.tries[-1]) or tr("That is not it yet. Try again."))
        if has_working and not own.tries[-1].at:
            said.append(tr("Fill in your working too, to find where it goes astray."))
    return [*said, *step.hints[: own.hints]]


def numbers_so_far(session: Session, with_weights: bool) -> list[tuple[str, str]]:
    """The inputs, and what earlier steps have worked out, since the window hides both."""
    sheet, names = session.worksheet(), session.step.setup.names
    if session.needs_student or not (sheet and sheet.arithmetic):
        return []
    weights = sheet.weights if with_weights or sheet.has_long_weights else []
    return [
        *((names.of(0, at), spelled(sheet.arithmetic.inputs[at])) for at in sheet.inputs),
        *((each.label(names), spelled(sheet.arithmetic[each])) for each in sheet.at_hand),
        *((names.label(each), spelled(sheet.arithmetic.network[each])) for each in weights),
    ]

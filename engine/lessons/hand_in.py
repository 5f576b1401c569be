"""One HTML page of a student's work: answers, tries and plots."""

import datetime
import html
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from ..language import tr, tr_as
from ..network import Network
from ..pages import (
    HALF,
    Html,
    cards,
    figures,
    note,
    page,
    paragraph,
    section,
    table,
    tag,
    write_page,
)
from ..project import Project
from ..reports import loss_figure
from .lesson import Lesson, Step
from .plots import answers_figure
from .quantities import Quantity
from .records import DONE, OPEN, SHOWN, SKIPPED, Record, StepRecord
from .replies import reply_to
from .wording import as_html, spelled

_STATES = {
    OPEN: tr("Not done"),
    DONE: tr_as("in a lesson", "Done"),
    SHOWN: tr("Answer shown"),
    SKIPPED: tr_as("in a lesson", "Skipped"),
}
_MARKS = {True: tr_as("in a lesson", "Right"), False: tr_as("in a lesson", "Wrong")}


def write_hand_in(
    lesson: Lesson, record: Record, projects: Mapping[int, Project], name: str, path: Path
) -> None:
    """`projects` has the steps as they were left. It gives away no answer that is still hidden."""
    pairs = list(zip(lesson.steps, record.steps, strict=True))
    number = tr("Student number {number}", number=record.student) if record.student else ""
    now = datetime.datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %z")
    rows = [
        (f"{at}. {step.title}", _STATES[own.state], str(len(own.tries) or ""), str(own.hints or ""))
        for at, (step, own) in enumerate(pairs, 1)
    ]
    starts = tr("Times that the lesson was started: {starts}.", starts=record.starts)
    with np.errstate(all="ignore"):
        sections = [
            section(rows[at][0], _step(step, own, projects.get(at)))
            for at, (step, own) in enumerate(pairs)
            if own.state != OPEN or own.tries or at == record.at
        ]
    text = page(
        tr("Lesson"),
        lesson.title,
        " · ".join(filter(None, (name, number, now))),
        cards(_totals(pairs)),
        table(
            (
                tr_as("in a lesson", "Step"),
                tr_as("in a lesson", "Outcome"),
                tr_as("in a lesson", "Tries"),
                tr_as("in a lesson", "Hints"),
            ),
            rows,
            words=(0, 1),
        ),
        note(starts) if record.starts > 1 else None,
        sections,
    )
    write_page(text, path)


def _totals(pairs: list[tuple[Step, StepRecord]]) -> Iterator[tuple[str, str, str]]:
    share = tr_as("steps of a lesson", "{count} of {all}").format
    yield (
        tr("Steps done"),
        share(count=sum(own.state == DONE for _, own in pairs), all=len(pairs)),
        "",
    )
    marked = [own for step, own in pairs if step.asked or (step.choices and not step.is_prediction)]
    if marked:
        first = sum(own.tries[0].is_right for own in marked if own.tries)
        yield tr("Right at the first try"), share(count=first, all=len(marked)), ""
    yield tr("Hints taken"), str(sum(own.hints for _, own in pairs)), ""


def _step(step: Step, own: StepRecord, project: Project | None) -> Iterator[Html | None]:
    yield tag("p", Html(as_html(step.text)))
    saved = project.run if project else None
    if step.is_fresh and step.setup.is_drawn and step.quantity and saved:
        yield _weights(step, saved.stage.start)
    if own.tries:
        yield _tries(step, own)
    if own.state == SHOWN and own.reached:
        yield paragraph(tr("The answer was shown: {number}.", number=spelled(own.reached[0])))
    if step.goals:
        reached = [goal.spell(value) for goal, value in zip(step.goals, own.reached, strict=False)]
        rows = zip(step.goals, reached or ["–"] * len(step.goals), strict=False)
        yield table(
            (tr_as("in a lesson", "Goal"), tr_as("in a lesson", "Reached")),
            [(goal.text, value) for goal, value in rows],
        )
    if step.goals and saved:
        settings = saved.stage.settings
        if changed := settings.differences(step.setup.settings):
            yield note(tr("Changed: {settings}.", settings=settings.describe(changed)))
        drawn = loss_figure(saved.stage, saved.model, saved.curves, HALF), answers_figure(saved)
        yield figures([each for each in drawn if each], 2)


def _tries(step: Step, own: StepRecord) -> Html:
    rows = []
    for number, each in enumerate(own.tries, 1):
        place = int(each.given) if step.choices else -1
        is_choice = 0 <= place < len(step.choices)
        given = step.choices[place].text if is_choice else _as_typed(each.given)
        mark = tr("A prediction") if step.is_prediction else _MARKS[each.is_right]
        reply = "" if step.choices else reply_to(step, each)
        working = [
            html.escape(f"{quantity.label(step.setup.names)} = {_as_typed(typed)}")
            for at, typed in each.working.items()
            if (quantity := Quantity.with_id(at, step.setup.names))
        ]
        said = "<br>".join(filter(None, (*working, as_html(reply))))
        rows.append((str(number), given, mark, Html(said)))
    asked = step.quantity.label(step.setup.names) if step.quantity else tr("Answer")
    heads = tr_as("in a lesson", "Try"), asked, tr_as("in a lesson", "Mark"), ""
    return tag("div", table(heads, rows, words=(0, 1, 2, 3)), class_="tries")


def _as_typed(number: float) -> str:
    return f"{number:.10g}".replace("-", "−")


def _weights(step: Step, network: Network) -> Html:
    """So that the teacher can follow the arithmetic."""
    names, shape = step.setup.names, network.shape
    rows = [
        (
            names.of(layer, at),
            ", ".join(map(spelled, network.weights(layer)[at].tolist())),
            spelled(float(network.biases(layer)[at])),
        )
        for layer in shape.layer_numbers
        for at in range(shape.sizes[layer])
    ]
    return table((tr("Neuron"), tr("This student's weights"), tr("Bias")), rows)

"""One HTML page of a student's work: answers, tries and plots."""

import datetime
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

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
from .records import DONE, OPEN, SHOWN, SKIPPED, Record, StepRecord
from .wording import as_html, spelled
from .worksheet import reply_to

_STATES = {OPEN: "Not done", DONE: "Done", SHOWN: "Answer shown", SKIPPED: "Skipped"}


def write_hand_in(
    lesson: Lesson, record: Record, projects: Mapping[int, Project], name: str, path: Path
) -> None:
    """`projects` has the steps as they were left. It gives away no answer that is still hidden."""
    pairs = list(zip(lesson.steps, record.steps, strict=True))
    number = f"Student number {record.student}" if record.student else ""
    now = datetime.datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %z")
    rows = [
        (f"{at}. {step.title}", _STATES[own.state], str(len(own.tries) or ""), str(own.hints or ""))
        for at, (step, own) in enumerate(pairs, 1)
    ]
    starts = f"Times that the lesson was started: {record.starts}."
    with np.errstate(all="ignore"):
        sections = [
            section(rows[at][0], _step(step, own, projects.get(at)))
            for at, (step, own) in enumerate(pairs)
            if own.state != OPEN or own.tries or at == record.at
        ]
    text = page(
        "Lesson",
        lesson.title,
        " · ".join(filter(None, (name, number, now))),
        cards(_totals(pairs)),
        table(("Step", "Outcome", "Tries", "Hints"), rows, words=(0, 1)),
        note(starts) if record.starts > 1 else None,
        sections,
    )
    write_page(text, path)


def _totals(pairs: list[tuple[Step, StepRecord]]) -> Iterator[tuple[str, str, str]]:
    share = "{count} of {all}".format
    yield "Steps done", share(count=sum(own.state == DONE for _, own in pairs), all=len(pairs)), ""
    marked = [own for step, own in pairs if step.asked or (step.choices and not step.is_prediction)]
    if marked:
        first = sum(own.tries[0].is_right for own in marked if own.tries)
        yield "Right at the first try", share(count=first, all=len(marked)), ""
    yield "Hints taken", str(sum(own.hints for _, own in pairs)), ""


def _step(step: Step, own: StepRecord, project: Project | None) -> Iterator[Html | None]:
    yield tag("p", Html(as_html(step.text)))
    saved = project.run if project else None
    if step.is_fresh and step.setup.is_drawn and step.quantity and saved:
        yield _weights(step, saved.stage.start)
    if own.tries:
        yield _tries(step, own)
    if own.state == SHOWN and own.reached:
        yield paragraph(f"The answer was shown: {spelled(own.reached[0])}.")
    if step.goals:
        reached = [goal.spell(value) for goal, value in zip(step.goals, own.reached, strict=False)]
        rows = zip(step.goals, reached or ["–"] * len(step.goals), strict=False)
        yield table(("Goal", "Reached"), [(goal.text, value) for goal, value in rows])
    if step.goals and saved:
        settings = saved.stage.settings
        if changed := settings.differences(step.setup.settings):
            yield note(f"Changed: {settings.describe(changed)}.")
        drawn = loss_figure(saved.stage, saved.model, saved.curves, HALF), answers_figure(saved)
        yield figures([each for each in drawn if each], 2)


def _tries(step: Step, own: StepRecord) -> Html:
    rows = []
    for number, each in enumerate(own.tries, 1):
        place = int(each.given) if step.choices else -1
        is_choice = 0 <= place < len(step.choices)
        given = step.choices[place].text if is_choice else f"{each.given:.10g}".replace("-", "−")
        mark = "A prediction" if step.is_prediction else "Right" if each.is_right else "Wrong"
        reply = "" if step.choices else reply_to(step, each)
        rows.append((str(number), given, mark, Html(as_html(reply))))
    asked = step.quantity.label(step.setup.names) if step.quantity else "Answer"
    return table(("Try", asked, "Mark", ""), rows, words=(0, 1, 2, 3))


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
    return table(("Neuron", "This student's weights", "Bias"), rows)

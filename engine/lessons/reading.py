"""From a lesson's entries to its steps. Every fault names its line."""

import hashlib
import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..progress import Progress
from ..settings.declaration import Declaration
from ..settings.values import Number, Whole
from . import lines
from .by_hand import arithmetic_of
from .goals import goal_of
from .lesson import Asked, Choice, Lesson, Step, Target
from .lines import Entry, LessonFault, at_line, number_in, one_of, with_tolerance, word
from .locks import EVERYTHING, locked_by
from .quantities import quantity_of
from .setting_words import SETTINGS
from .setups import Setup, setup_of
from .views import PANELS, TABS, USUAL_VIEWS, Views, views_of

MOST_STEPS = 100
MOST_CELLS = 5_000_000  # Of all its samples, since one short line can ask for a large example.
MOST_OF_A_KIND = 8  # Goals, choices or hints in one step.
BUTTONS = ("train", "step", "reset", "new weights")

Translate = Callable[[str], str]

_ONCE = (*lines.HEAD, "text", "point at", "answer", "work out", "explain", "speed", "row")
_MINUTES = Declaration("Minutes", "", Whole(1, 1_000), "")
_SPEED = Declaration("Speed", "", Number(1, 1e6), "")


@dataclass(frozen=True)
class _Lasting:
    """What holds from step to step, until a step says otherwise."""

    setup: Setup | None = None
    views: Views = USUAL_VIEWS
    locked: frozenset[str] = frozenset()
    speed: float = 0.0
    row: int | None = None
    cells: int = 0  # Of all the samples so far.


def parse_lesson(
    text: str, name: str = "", translate: Translate = str, progress: Progress | None = None
) -> Lesson:
    """`translate` is given each of the texts that `texts_of` lists."""
    entries = lines.entries_of(text)
    _check_format(entries)
    digest = hashlib.sha256()
    for entry in entries:
        digest.update(f"{entry.keyword}:{'' if lines.is_worded(entry) else entry.text}\n".encode())
    head, *parts = _parts(
        [
            each._replace(lines=(translate(each.text).replace("\n", "\n\n"),))
            if lines.is_worded(each)
            else each
            for each in entries
        ]
    )
    if not (title := _text(head, "title")):
        raise LessonFault(entries[0].line, tr("A lesson needs a 'Title:' before its first step."))
    if not parts:
        raise LessonFault(entries[-1].line, tr("A lesson needs at least one 'Step:'."))
    minutes = None
    for entry in _all(head, "minutes"):
        with at_line(entry.line):
            minutes = _MINUTES.parse(entry.text)
    lasting, steps = _changed(_Lasting(), head), []
    for part in parts:
        if progress:
            progress(len(steps) / len(parts))
        lasting = _changed(lasting, part)
        steps.append(_step(part, lasting, not steps or bool(_all(part, *lines.SETUP))))
    return Lesson(name, title, _text(head, "about"), minutes, tuple(steps), digest.hexdigest()[:16])


def _check_format(entries: Sequence[Entry]) -> None:
    if not entries or entries[0].keyword != "lesson format":
        raise LessonFault(
            entries[0].line if entries else 1,
            tr("A lesson begins with the line 'Lesson format: {format}'.", format=lines.FORMAT),
        )
    if word(entries[0].text) != str(lines.FORMAT):
        raise LessonFault(
            entries[0].line,
            tr(
                "This release reads lessons of format {format}. A later one may read this.",
                format=lines.FORMAT,
            ),
        )


def _parts(entries: Sequence[Entry]) -> list[list[Entry]]:
    """What comes before the first step, and then each step."""
    parts: list[list[Entry]] = [[]]
    for entry in entries:
        keyword, shown = entry.keyword, quoted(f"{entry.keyword.capitalize()}:")
        with at_line(entry.line):
            if keyword == "step":
                parts.append([])
            if len(parts) > MOST_STEPS + 1:
                raise InputError(tr("A lesson can have up to {most} steps.", most=MOST_STEPS))
            if keyword in lines.OF_A_STEP and len(parts) == 1:
                raise InputError(
                    tr("{keyword} belongs in a step. Put a 'Step:' above it.", keyword=shown)
                )
            if keyword in lines.HEAD and len(parts) > 1:
                raise InputError(tr("{keyword} belongs above the first step.", keyword=shown))
            if keyword in _ONCE and (earlier := _all(parts[-1], keyword)):
                raise InputError(
                    tr(
                        "{keyword} is already given, in line {line}.",
                        keyword=shown,
                        line=earlier[0].line,
                    )
                )
            kind = lines.CHOICES if keyword in lines.CHOICES else (keyword,)
            if kind[0] in ("goal", "hint", "choice") and (
                len(_all(parts[-1], *kind)) == MOST_OF_A_KIND
            ):
                raise InputError(tr("A step can have up to {most} of these.", most=MOST_OF_A_KIND))
        parts[-1].append(entry)
    return parts


def _all(part: Sequence[Entry], *keywords: str) -> list[Entry]:
    return [entry for entry in part if entry.keyword in keywords]


def _text(part: Sequence[Entry], keyword: str) -> str:
    return next((entry.text for entry in _all(part, keyword)), "")


def _changed(now: _Lasting, part: Sequence[Entry]) -> _Lasting:
    if entries := _all(part, *lines.SETUP):
        now = replace(now, setup=(setup := setup_of(entries, now.setup)))
        for source in _all(part, "example", "samples"):
            cells = now.cells + len(setup.table) * len(setup.table.columns)
            if cells > MOST_CELLS:
                fault = tr("A lesson's samples can have up to {most:,} cells in all.")
                raise LessonFault(source.line, fault.format(most=MOST_CELLS))
            now = replace(now, speed=setup.speed or now.speed, row=None, cells=cells)
    if entries := _all(part, "show"):
        now = replace(now, views=views_of(entries))
    if entries := _all(part, "lock", "allow"):
        now = replace(now, locked=locked_by(entries))
    for entry in _all(part, "speed", "row"):
        with at_line(entry.line):
            if entry.keyword == "speed":
                is_full = word(entry.text) == "fastest"
                now = replace(now, speed=0.0 if is_full else _SPEED.parse(entry.text))
            else:
                rows = Whole(1, len(now.setup.table) if now.setup else 1)
                now = replace(now, row=Declaration("Row", "", rows, "").parse(entry.text) - 1)
    return now


def _step(part: Sequence[Entry], now: _Lasting, is_fresh: bool) -> Step:
    if (setup := now.setup) is None:
        raise LessonFault(
            part[0].line, tr("Give the samples first, with 'Example:' or 'Samples:'.")
        )
    numbers, goals = _all(part, "answer", "work out"), _all(part, "goal")
    choices = _all(part, "choice", "right") if numbers else _all(part, *lines.CHOICES)
    if len(tasks := sorted(each.line for each in (*numbers, *goals[:1], *choices[:1]))) > 1:
        raise LessonFault(tasks[1], tr("A step has one task: goals, choices or a number."))
    step = Step(
        *(part[0].text, _text(part, "text"), setup, is_fresh),
        *(now.views, now.locked, now.speed, now.row),
        hints=tuple(entry.text for entry in _all(part, "hint")),
        explanation=_text(part, "explain"),
    )
    replies = _replies(part)
    for entry in goals:
        with at_line(entry.line):
            step = replace(step, goals=(*step.goals, goal_of(entry.text, setup)))
    if choices:
        step = replace(step, choices=_choices(choices, replies))
    for entry in numbers:
        step = _with_number(step, entry, _all(part, "wrong"), replies)
    for entry in _all(part, "point at"):
        with at_line(entry.line):
            step = replace(step, target=_target(entry.text, step))
    return step


def _replies(part: Sequence[Entry]) -> dict[int, str]:
    """By the line of what each replies to."""
    replies = {}
    for before, entry in itertools.pairwise(part):
        if entry.keyword == "reply":
            if before.keyword not in lines.CHOICES:
                raise LessonFault(
                    entry.line, tr("A reply follows 'Choice:', 'Right:' or 'Wrong:'.")
                )
            replies[before.line] = entry.text
    return replies


def _choices(entries: Sequence[Entry], replies: dict[int, str]) -> tuple[Choice, ...]:
    kinds = {entry.keyword for entry in entries}
    if len(entries) < 2 or kinds not in ({"choice"}, {"right", "wrong"}):
        raise LessonFault(
            entries[-1].line,
            tr("A prediction has two or more of 'Choice:'. A question has 'Right:' and 'Wrong:'."),
        )
    marks = {"choice": None, "right": True, "wrong": False}
    return tuple(Choice(e.text, marks[e.keyword], replies.get(e.line, "")) for e in entries)


def _with_number(step: Step, entry: Entry, wrong: Sequence[Entry], replies: dict[int, str]) -> Step:
    foreseen, setup = [], step.setup
    for each in wrong:
        with at_line(each.line):
            foreseen.append((number_in(each.text), replies.get(each.line, "")))
    with at_line(entry.line):
        text, tolerance = with_tolerance(entry.text)
        if entry.keyword == "answer":
            return replace(step, asked=Asked(None, number_in(text), tolerance, tuple(foreseen)))
        asked = Asked(quantity_of(text, setup.names, setup.settings), 0, tolerance, tuple(foreseen))
        arithmetic_of(setup.model, setup.table, step.row or 0, setup.settings.rate)
    # The numbers must hold still, and no tab may give them away.
    shown = tuple(name for name in step.views.shown if name in ("network", "table", "settings"))
    views = replace(step.views, shown=shown or ("network",))
    return replace(step, asked=asked, locked=EVERYTHING, views=views, row=step.row or 0)


def _target(text: str, step: Step) -> Target:
    names, name = step.setup.names, word(text)
    if re.match(r"(the )?(weight|bias) ", name):
        return Target("weight", place=names.weight(name))
    if name.startswith("neuron "):
        return Target("neuron", place=names.neuron(name.removeprefix("neuron ")))
    name = one_of(name, [*BUTTONS, *PANELS, *TABS, *SETTINGS], tr("button, view or setting"))
    if name in BUTTONS:
        return Target("button", name)
    view = name if name in (*PANELS, *TABS) else "settings"
    if view not in step.views.shown:
        raise InputError(tr("This step does not show it. Add '{view}' to 'Show:'.", view=view))
    return Target("view", name) if view == name else Target("setting", SETTINGS[name])

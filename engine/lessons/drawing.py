"""Choosing a student's weights so that no common slip happens to give the right number."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..project import Project
from .by_hand import Arithmetic, Slip, arithmetic_of
from .lesson import Lesson, Step
from .marking import tolerance_for
from .quantities import Quantity

_MOST_DRAWS = 100
_MOST_WORK = 15_000  # Steps of arithmetic. A count and not a time, so that all machines agree.
_ROUNDING = 0.00015  # What four decimals throughout can add to a slip's number.


class _Question(NamedTuple):
    step: Step
    quantity: Quantity
    arithmetic: Arithmetic
    slips: list[Slip]
    work: int


def start_of(lesson: Lesson, at: int, student: str) -> Project:
    """The setup of a step, for this student."""
    setup = lesson.steps[at].setup
    return setup.project(student, draw_for(lesson, student) if setup.is_drawn else 0)


@functools.lru_cache(maxsize=1)
def draw_for(lesson: Lesson, student: str) -> int:
    """The first of the student's draws that hides no slip, or else the one that hides fewest."""
    questions = list(_questions(lesson))
    work = sum(each.work for each in questions)
    counts = []
    for draw in range(min(_MOST_DRAWS, _MOST_WORK // max(work, 1))):
        counts.append(sum(_hidden_slips(each, student, draw) for each in questions))
        if not counts[-1]:
            break
    return int(np.argmin(counts or [0]))


def _questions(lesson: Lesson) -> Iterator[_Question]:
    spent = 0
    for at, step in enumerate(lesson.steps):
        setup, quantity = step.setup, step.quantity
        if not (quantity and setup.is_drawn):
            continue
        # With weights that are no round numbers, only a slip that never matters changes nothing.
        network = setup.model.network
        uneven = network.with_free_values(np.sin(np.arange(1.0, network.shape.count + 1)))
        plain = arithmetic_of(setup.model, setup.table, step.row or 0, setup.settings.rate)
        usual = replace(plain, network=uneven)
        steps = usual.still_to_work(quantity, lesson.known_before(at))
        slips = [slip for each in steps for slip in usual.slips_at(each)]
        work = len(slips) * len(usual.working(quantity))
        if (spent := spent + work) > _MOST_WORK // 2:
            return
        slips = [slip for slip in slips if _miss(usual, slip, quantity) > 1e-12]
        yield _Question(step, quantity, usual, slips, work)


def _hidden_slips(question: _Question, student: str, draw: int) -> int:
    step, quantity = question.step, question.quantity
    arithmetic = replace(question.arithmetic, network=step.setup.network(student, draw))
    given = step.asked.tolerance if step.asked else None
    room = (tolerance_for(arithmetic, quantity) if given is None else given) + _ROUNDING
    return sum(_miss(arithmetic, slip, quantity) <= room for slip in question.slips)


def _miss(arithmetic: Arithmetic, slip: Slip, quantity: Quantity) -> float:
    return abs(arithmetic.with_slip(slip)[quantity] - arithmetic[quantity])

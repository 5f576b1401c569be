"""A step that asks for a number, with the network that it is about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from ..network import Place
from ..training import Snapshot
from .by_hand import Arithmetic, arithmetic_of
from .lesson import Asked, Lesson
from .marking import mark, mark_plainly
from .quantities import Quantity
from .records import DONE, SHOWN, Record, StepRecord, Try
from .solutions import worked_out
from .wording import as_in_the_diagram, as_spelled

TRIES_BEFORE_THE_ANSWER = 2
_LONGEST_SOLUTION = 4


@dataclass(frozen=True)
class Worksheet:
    asked: Asked
    record: StepRecord
    arithmetic: Arithmetic | None
    known: tuple[Quantity, ...]  # Settled in the steps just before, for the same numbers.
    answered: Mapping[Quantity, float] = field(default_factory=dict)  # The student's own for them.

    @classmethod
    def of(cls, lesson: Lesson, record: Record, snapshot: Snapshot) -> Self | None:
        step, own = lesson.steps[record.at], record.steps[record.at]
        if step.asked is None:
            return None
        if step.quantity is None:
            return cls(step.asked, own, None, ())
        stage, known = snapshot.stage, lesson.known_before(record.at)
        answered = {
            quantity: its.tries[-1].given
            for quantity, at in known.items()
            if (its := record.steps[at]).state == DONE and its.tries
        }
        arithmetic = arithmetic_of(snapshot.model, stage.table, step.row or 0, stage.settings.rate)
        return cls(step.asked, own, arithmetic, tuple(known), answered)

    @property
    def right(self) -> float:
        quantity = self.asked.quantity
        return self.arithmetic[quantity] if self.arithmetic and quantity else self.asked.answer

    @property
    def steps(self) -> list[Quantity]:
        """From what is known to what is asked."""
        quantity = self.asked.quantity
        if not (self.arithmetic and quantity):
            return []
        return self.arithmetic.still_to_work(quantity, self.known)

    @property
    def working(self) -> list[Quantity]:
        return self.steps[:-1]

    @property
    def solution(self) -> list[tuple[Quantity, str]]:
        """The last steps, each with the student's numbers put in."""
        last = self.steps[-_LONGEST_SOLUTION:]
        return [(each, worked_out(self.arithmetic, each)) for each in last if self.arithmetic]

    @property
    def at_hand(self) -> list[Quantity]:
        """What is known, of that which the working starts from."""
        if not self.arithmetic:
            return []
        needed = {need for step in self.steps for need in self.arithmetic.needs(step)}
        return [each for each in self.known if each in needed]

    @property
    def weights(self) -> list[Place]:
        """Those that the working uses, with the biases."""
        if not self.arithmetic:
            return []
        shape, found = self.arithmetic.network.shape, []
        for kind, place in self.steps:
            if kind == "sum":
                found += [place._replace(source=at) for at in range(shape.sizes[place.layer - 1])]
                found += [place] * shape.has_biases
            elif kind == "blame":
                later = range(shape.sizes[place.layer + 1])
                found += [Place(place.layer + 1, at, place.neuron) for at in later]
            elif kind == "new":
                found.append(place)
        return list(dict.fromkeys(found))

    @property
    def has_long_weights(self) -> bool:
        """The diagram rounds some of those that the working uses."""
        values = [self.arithmetic.network[each] for each in self.weights if self.arithmetic]
        return any(as_in_the_diagram(each) != as_spelled(each) for each in values)

    @property
    def inputs(self) -> list[int]:
        """Those that the working uses."""
        if not self.arithmetic:
            return []
        found: set[int] = set()
        for kind, place in self.steps:
            if place.layer == 1 and kind == "sum":
                found.update(range(len(self.arithmetic.inputs)))
            elif place.layer == 1 and kind == "change" and place.source is not None:
                found.add(place.source)
        return sorted(found)

    def answer(self, given: float, working: Mapping[Quantity, float] | None = None) -> None:
        asked = self.asked
        if self.record.is_settled:
            return
        if self.arithmetic and asked.quantity:
            verdict = mark(
                self.arithmetic,
                asked.quantity,
                given,
                asked.tolerance,
                working,
                self.known,
                self.answered,
            )
        else:
            verdict = mark_plainly(given, asked.answer, asked.tolerance)
        at = verdict.at.id if verdict.at else ""
        typed = {each.id: number for each, number in (working or {}).items()}
        self.record.tries.append(Try(given, verdict.is_right, at, verdict.slip, typed))
        if verdict.is_right:
            self.record.state, self.record.reached = DONE, [self.right]

    def give_up(self) -> None:
        if len(self.record.tries) >= TRIES_BEFORE_THE_ANSWER and not self.record.is_settled:
            self.record.state, self.record.reached = SHOWN, [self.right]

"""A step that asks for a number, with the network that it is about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from ..language import tr
from ..network import Place
from ..training import Snapshot
from .by_hand import SLIPS, Arithmetic, Quantity
from .lesson import Asked, Lesson, Step
from .marking import Mark, arithmetic_of, is_rounded, mark, still_to_work
from .records import DONE, SHOWN, Record, StepRecord, Try
from .wording import as_in_the_diagram, as_spelled

TRIES_BEFORE_THE_ANSWER = 2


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
        stage, known, answered = snapshot.stage, [], {}
        for at in reversed(range(record.at)):
            earlier, its = lesson.steps[at], record.steps[at]
            if earlier.quantity is None or (earlier.setup, earlier.row) != (step.setup, step.row):
                break
            if earlier.quantity != step.quantity:
                known.insert(0, earlier.quantity)
                if its.state == DONE and its.tries:
                    answered[earlier.quantity] = its.tries[-1].given
        arithmetic = arithmetic_of(snapshot.model, stage.table, step.row or 0, stage.settings.rate)
        return cls(step.asked, own, arithmetic, tuple(known), answered)

    @property
    def right(self) -> float:
        quantity = self.asked.quantity
        return self.arithmetic[quantity] if self.arithmetic and quantity else self.asked.answer

    @property
    def working(self) -> list[Quantity]:
        """The steps between what is known and what is asked."""
        if not (self.arithmetic and self.asked.quantity):
            return []
        return still_to_work(self.arithmetic, self.asked.quantity, self.known)[:-1]

    @property
    def at_hand(self) -> list[Quantity]:
        """What is known, of that which the working starts from."""
        if not (self.arithmetic and self.asked.quantity):
            return []
        steps = (*self.working, self.asked.quantity)
        needed = {need for step in steps for need in self.arithmetic.needs(step)}
        return [each for each in self.known if each in needed]

    @property
    def weights(self) -> list[Place]:
        """Those that the working uses, with the biases."""
        if not (self.arithmetic and self.asked.quantity):
            return []
        shape, found = self.arithmetic.network.shape, []
        for kind, place in (*self.working, self.asked.quantity):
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
        if not (self.arithmetic and self.asked.quantity):
            return []
        found: set[int] = set()
        for kind, place in (*self.working, self.asked.quantity):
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
        elif _is_near(given, asked.answer, asked):
            verdict = Mark(True)
        elif _is_near(-given, asked.answer, asked):
            verdict = Mark(False, slip="sign")
        else:
            verdict = Mark(False, slip="rounded" * is_rounded(given, asked.answer))
        at = verdict.at.id if verdict.at else ""
        typed = {each.id: number for each, number in (working or {}).items()}
        self.record.tries.append(Try(given, verdict.is_right, at, verdict.slip, typed))
        if verdict.is_right:
            self.record.state, self.record.reached = DONE, [self.right]

    def give_up(self) -> None:
        if len(self.record.tries) >= TRIES_BEFORE_THE_ANSWER and not self.record.is_settled:
            self.record.state, self.record.reached = SHOWN, [self.right]


def reply_to(step: Step, attempt: Try) -> str:
    """What is said to a try, if anything can be. It is worded afresh from the record's ids."""
    if step.choices:
        place = int(attempt.given)
        return step.choices[place].reply if 0 <= place < len(step.choices) else ""
    if attempt.is_right or step.asked is None:
        return ""
    for number, reply in step.asked.wrong:
        if reply and _is_near(attempt.given, number, step.asked):
            return reply
    names, (kind, _, term) = step.setup.names, attempt.slip.partition(" ")
    at, slip = Quantity.with_id(attempt.at, names), SLIPS.get(kind, "")
    if kind == "product-sign":
        edge = Quantity.with_id(attempt.at.replace("None", term), names)
        slip = slip.format(**names.ends(edge.place)) if edge else SLIPS["term-sign"]
    if at is None or at == step.quantity:
        return slip
    if slip:
        text = tr("Your number first goes astray at “{step}”. {slip}")
        return text.format(step=at.label(names), slip=slip)
    return tr("Your working first goes astray at “{step}”.", step=at.label(names))


def _is_near(given: float, wanted: float, asked: Asked) -> bool:
    return abs(given - wanted) <= (asked.tolerance or 0) + 1e-9 * abs(wanted)

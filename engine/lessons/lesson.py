"""A lesson as a value."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..network import Place
from .goals import Goal
from .quantities import Quantity
from .setups import Setup
from .views import Views


class Choice(NamedTuple):
    text: str
    is_right: bool | None  # None in a prediction, which is not marked.
    reply: str = ""


class Target(NamedTuple):
    """What a step points at."""

    kind: Literal["button", "view", "setting", "neuron", "weight"]
    name: str = ""
    place: Place | None = None


class Asked(NamedTuple):
    """A number: one step of the network's arithmetic, or else the teacher's own `answer`."""

    quantity: Quantity | None
    answer: float = 0.0
    tolerance: float | None = None
    wrong: tuple[tuple[float, str], ...] = ()  # Foreseen numbers, each with its reply.


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    text: str
    setup: Setup  # Its own, or the last one before it.
    is_fresh: bool  # It begins from the setup, rather than going on from the step before.
    views: Views
    locked: frozenset[str]
    speed: float
    row: int | None
    target: Target | None = None
    goals: tuple[Goal, ...] = ()
    choices: tuple[Choice, ...] = ()
    asked: Asked | None = None
    hints: tuple[str, ...] = ()
    explanation: str = ""

    @property
    def has_task(self) -> bool:
        return bool(self.goals or self.choices or self.asked)

    @property
    def is_prediction(self) -> bool:
        return bool(self.choices) and self.choices[0].is_right is None

    @property
    def quantity(self) -> Quantity | None:
        return self.asked.quantity if self.asked else None


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str  # That its progress is kept under.
    title: str
    about: str
    minutes: int | None
    steps: tuple[Step, ...]
    fingerprint: str  # Of all but its words, so that progress outlives a translation.
    source: str = ""  # What `open_lesson` finds it by again.

    def known_before(self, at: int) -> dict[Quantity, int]:
        """What the steps just before have settled about the same numbers, and in which step."""
        step, first = self.steps[at], at
        while first and (earlier := self.steps[first - 1]).quantity:
            if (earlier.setup, earlier.row) != (step.setup, step.row):
                break
            first -= 1
        asked = ((self.steps[each].quantity, each) for each in range(first, at))
        return {
            quantity: each for quantity, each in asked if quantity and quantity != step.quantity
        }

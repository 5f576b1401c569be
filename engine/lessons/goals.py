"""Goals: a measure from a closed list, a comparison and a value."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..language import tr, tr_as
from ..messages import quoted
from ..network import Place
from ..scores import Scores
from ..settings import DECLARATIONS, Number, Whole
from ..table import Table
from ..training import Snapshot
from .lines import number_in, one_of, plain, with_tolerance, word
from .names import Names
from .setting_words import SETTINGS, setting_value
from .setups import Setup


class Standing(NamedTuple):
    """What goals are checked against."""

    snapshot: Snapshot
    scores: Scores | None = None
    row: int | None = None  # The selected one.
    asked: Table | None = None  # The question in the Ask tab, unless it is a sample.
    pins: int = 0


class Measure(NamedTuple):
    label: str
    read: Callable[[Standing], float | None]
    is_share: bool = False


def _score(rows: str, name: str) -> Callable[[Standing], float | None]:
    return lambda now: getattr(now.scores.sets.get(rows), name, None) if now.scores else None


def _answer(now: Standing) -> float | None:
    if now.asked is None or not now.snapshot.model.encoder.reads(now.asked):
        return None
    try:
        return number_in(now.snapshot.model.answers(now.asked)[0].text(0))
    except InputError:  # The class is a word.
        return None


MEASURES = {
    "accuracy": Measure(tr("Accuracy"), _score("training", "accuracy"), True),
    "validation accuracy": Measure(
        tr("Validation accuracy"), _score("validation", "accuracy"), True
    ),
    "r2": Measure("R²", _score("training", "r2")),
    "validation r2": Measure(tr("Validation R²"), _score("validation", "r2")),
    "loss": Measure(tr("Loss"), lambda now: now.snapshot.loss),
    "validation loss": Measure(tr("Validation loss"), lambda now: now.snapshot.validation_loss),
    "mean error": Measure(tr("Mean error"), lambda now: now.snapshot.mean_error),
    "max error": Measure(tr("Max error"), lambda now: now.snapshot.max_error),
    "cycles": Measure(tr("Cycles"), lambda now: now.snapshot.cycle),
    "attempts": Measure(tr("Attempts"), lambda now: now.snapshot.stage.attempt),
    "hidden neurons": Measure(
        tr("Hidden neurons"), lambda now: sum(now.snapshot.model.network.shape.hidden)
    ),
    "depth": Measure(
        tr("Number of hidden layers"), lambda now: len(now.snapshot.model.network.shape.hidden)
    ),
    "rows": Measure(tr_as("how many", "Rows"), lambda now: len(now.snapshot.stage.table)),
    "selected row": Measure(
        tr("Selected row"), lambda now: None if now.row is None else now.row + 1
    ),
    "pinned runs": Measure(tr("Pinned runs"), lambda now: now.pins),
    "answer": Measure(tr("Answer to your own question"), _answer),
}
_SIGNS = {
    **{"at least": "≥", ">=": "≥", "≥": "≥", "at most": "≤", "<=": "≤", "≤": "≤"},
    **{"above": ">", ">": ">", "below": "<", "<": "<", "is": "=", "=": "="},
}
_COMPARISONS = {"≥": operator.ge, "≤": operator.le, ">": operator.gt, "<": operator.lt}
_GOAL = re.compile(
    r"(.+?)(?: is)?( at least | at most | above | below | is |(?<!-)[<>]=?|[≥≤=])(.+)"
)
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Goal:
    measure: str  # One of MEASURES, or "weight", or "setting".
    sign: str
    wanted: Any
    tolerance: float = 0.0
    setting: str = ""
    place: Place | None = None
    names: Names | None = field(default=None, compare=False)

    def value(self, now: Standing) -> Any:
        """None where there is nothing to measure."""
        if self.setting:
            return now.snapshot.stage.settings.in_force(self.setting)
        if self.place:
            network = now.snapshot.model.network
            return network[self.place] if network.shape.has(*self.place) else None
        value = MEASURES[self.measure].read(now)
        return None if value is None or math.isnan(value) else value

    def is_met(self, value: Any) -> bool:
        if not isinstance(value, int | float):
            return value is not None and _alike(value) == _alike(self.wanted)
        if self.sign == "=":
            return abs(value - self.wanted) <= self.tolerance + _ROUNDING * abs(self.wanted)
        return bool(_COMPARISONS[self.sign](value, self.wanted))

    @property
    def label(self) -> str:
        if self.setting:
            return DECLARATIONS[self.setting].label
        if self.place and self.names:
            return self.names.label(self.place)
        return MEASURES[self.measure].label

    @property
    def text(self) -> str:
        margin = f" ± {self.spell(self.tolerance)}" if self.tolerance else ""
        return f"{self.label} {self.sign} {self.spell(self.wanted, 12)}{margin}"

    def spell(self, value: Any, digits: int = 3) -> str:
        if value is None:
            return "–"
        if self.setting:
            return DECLARATIONS[self.setting].shown(value)
        if self.measure in MEASURES and MEASURES[self.measure].is_share:
            return f"{100 * value:.{digits}g}%"
        is_whole = float(value).is_integer() and abs(value) < 1e12
        return (f"{value:z,.0f}" if is_whole else f"{value:.{digits}g}").replace("-", "−")


def _alike(value: Any) -> Any:
    """One activation stands for the same in every layer."""
    is_one_word = isinstance(value, tuple) and len(set(value)) == 1 and isinstance(value[0], str)
    return value[:1] if is_one_word else value


def goal_of(text: str, setup: Setup) -> Goal:
    comparison, tolerance = with_tolerance(plain(text).casefold())
    if not (match := _GOAL.fullmatch(comparison)):
        raise InputError(
            tr(
                "Write a goal as 'accuracy at least 90%', not {text}. "
                "It can say at least, at most, above, below or is.",
                text=quoted(text),
            )
        )
    name, sign, value = word(match[1]).replace("r²", "r2"), _SIGNS[match[2].strip()], match[3]
    if tolerance is not None and sign != "=":
        raise InputError(tr("Only a goal with 'is' can have 'within'."))
    if re.match(r"(the )?(weight|bias) ", name):
        place = setup.names.weight(name)
        return Goal("weight", sign, number_in(value), tolerance or 0.0, "", place, setup.names)
    if (name := one_of(name, [*MEASURES, *SETTINGS], tr("measure or setting"))) not in MEASURES:
        setting = SETTINGS[name]
        if sign != "=" and not isinstance(DECLARATIONS[setting].values, Number | Whole):
            raise InputError(
                tr("The setting {name} is no one number, so write 'is'.", name=quoted(name))
            )
        return Goal("setting", sign, setting_value(setting, value), tolerance or 0.0, setting)
    if MEASURES[name].is_share and not 0 <= number_in(value) <= 1:
        raise InputError(tr("An accuracy lies from 0% to 100%. Write it with its % sign."))
    _check_measurable(name, setup)
    return Goal(name, sign, number_in(value), tolerance or 0.0)


def _check_measurable(name: str, setup: Setup) -> None:
    standards = setup.table.in_role("standard")
    are_classes = [
        column.kind != "number" or bool(np.isin(column.known_numbers, (-1, 0, 1)).all())
        for column in standards
    ]
    if name.endswith("accuracy") and not any(are_classes):
        raise InputError(tr("These standards are amounts, which have no accuracy. Use r2."))
    if name.endswith("r2") and all(column.kind != "number" for column in standards):
        raise InputError(tr("These standards are classes, which have no R². Use accuracy."))

"""The `auto` recipe: settings chosen from the table's shape. docs/recipes.md has the reasons."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..encoding.split import FEWEST_TO_SPLIT, can_split, has_standards
from ..settings.settings import Settings
from ..table import Table
from .feedback import chosen_feedback, feedback_training
from .sizing import (
    FEWEST_TO_STOP_ON,
    affordable_cycles,
    cycles_to_wait,
    encoded_width,
    rounded,
)
from .waviness import is_wavy

_MOST_ROWS_SEEN = 4096  # Looking at every row of a long table would hold up the window.
_WIDEST = 64
_PATIENT_UPDATES = 2000
# With fewer inputs or rows than these, early stopping does better than a fading rate.
_INPUTS_TO_FADE, _ROWS_FOR_A_CLASS, _ROWS_FOR_AMOUNTS = 6, 300, 4000
_FADING_RATE = 0.015
_FADING_UPDATES = 3000  # For up to 2,000 rows.
_PULLS_ON_CLASSES = {"input_penalty": 1.0, "l1": 0.03}
_PULLS_ON_AMOUNTS = {"input_penalty": 1.4, "l2": 0.1}
_SIZED_FOR = ("optimiser", "output", "loss", "scale_inputs", "scale_standards")
_MARQUARDT_WEIGHTS = 300
_WORK_FOR_FLOAT32 = 1e6  # Rows × weights. With less, a whole run takes a fraction of a second.

COMMON = Settings(
    recipe="auto",
    output="matched",
    start_weights="xavier",
    optimiser="adam",
    shuffle=True,
    loss="cross-entropy",
    measure="mean",
    scale_inputs=True,
    scale_standards=True,
    log_standards=True,
    skip_wild=True,
    validation=0.1,
)


@dataclass(frozen=True)
class _Outline:
    """All that the recipe knows of a table."""

    rows: int
    inputs: int
    encoded_inputs: int
    has_amounts: bool  # Whether any standard is a number with more than two values.
    can_split: bool
    is_wavy: bool = False
    classes: int = 2  # Of all the standards together.

    @classmethod
    def of(cls, table: Table) -> Self:
        inputs, standards = table.in_role("input"), table.in_role("standard")
        if not (inputs and standards and len(table)):
            return cls(1, 1, 1, has_amounts=False, can_split=False)
        # At random, since every nth row of a regular table can miss whole classes.
        seen = np.random.default_rng(0).choice(len(table), min(len(table), _MOST_ROWS_SEEN), False)
        known = seen[has_standards(Table.of(column.take(seen) for column in standards))]
        # With more inputs than this, so few rows are no truth table, and are unlikely to repeat.
        is_narrow = 2 ** len(inputs) <= _MOST_ROWS_SEEN
        has_amounts = any(len(np.unique(column.numbers[known])) > 2 for column in standards)
        classes = (1 if c.kind == "number" else len(np.unique(c.codes[known])) for c in standards)
        return cls(
            max(1, len(table) * len(known) // len(seen)),
            len(inputs),
            encoded_width(inputs),
            has_amounts,
            can_split(table, known) if is_narrow else len(known) >= FEWEST_TO_SPLIT,
            has_amounts and is_wavy(table, known),
            max(2, sum(classes)),
        )


def auto_settings(table: Table, overrides: Mapping[str, Any]) -> Settings:
    """`overrides` are the user's own choices, which the rest are chosen to suit."""
    if (feedback := chosen_feedback(table, overrides)) != "none":
        own = COMMON.but(**{"feedback": feedback, **overrides})
        if own.has_feedback:
            return own.but(**{**feedback_training(table, own), **overrides})
    outline = _Outline.of(table)
    settings = COMMON.but(**{"validation": COMMON.validation * outline.can_split, **overrides})
    validates = outline.can_split and settings.validation > 0
    if not overrides.keys() & {"fade", "patience", "stall_limit"}:  # These say how it is to end.
        fade = validates and _suits_fading(outline, settings)
        may_be_line = overrides.get("line_fallback", outline.has_amounts and not outline.is_wavy)
        settings = settings.but(fade=fade, line_fallback=may_be_line)
    for choose in (_network, _batches, _steps, _penalty, _ending, _numbers):
        settings = settings.but(**{**choose(outline, settings, validates), **overrides})
    return settings


def _suits_fading(outline: _Outline, settings: Settings) -> bool:
    """Whether the input penalty can keep out the noise, so that the weights may settle."""
    if any(getattr(settings, name) != getattr(COMMON, name) for name in _SIZED_FOR):
        return False
    inputs = outline.encoded_inputs
    fewest = _ROWS_FOR_A_CLASS * outline.classes
    if outline.has_amounts:
        fewest = max(fewest, _ROWS_FOR_AMOUNTS, 100 * inputs)
    return bool(settings.hidden) and inputs >= _INPUTS_TO_FADE and outline.rows >= fewest


def _network(outline: _Outline, settings: Settings, validates: bool) -> dict[str, Any]:
    root = math.cbrt(outline.rows * outline.inputs)
    hidden = tuple(min(max(12, 4 * round(times * root / 4)), _WIDEST) for times in (2, 1.4))
    if outline.rows < FEWEST_TO_SPLIT:
        hidden = (8,)
    if settings.solves:
        hidden = (min(sum(hidden), max(2, _MARQUARDT_WEIGHTS // (outline.encoded_inputs + 2))),)
    elif outline.is_wavy:
        # From the usual start all neurons bend gently near the middle, and the error stays level.
        return {"hidden": (48, 16), "activation": ("tanh", "relu"), "start_weights": "spread"}
    if len(hidden) == 1 or not validates:
        return {"hidden": hidden, "activation": ("tanh",)}
    # Tanh keeps a far-out cell from swaying the answer.
    is_bounded = outline.has_amounts or settings.in_force("fade")
    return {"hidden": hidden, "activation": ("tanh", "relu") if is_bounded else ("relu",)}


def _batches(outline: _Outline, settings: Settings, validates: bool) -> dict[str, Any]:
    # The noise of small batches helps to generalise, but keeps a fit from ever being exact.
    if outline.rows <= (64 if validates else 5000) or not settings.applies("batch_size"):
        return {"batch_size": 0}
    if settings.in_force("fade") and 1500 <= outline.rows < 50_000:
        return {"batch_size": 128}
    return {"batch_size": 64 if outline.rows < 50_000 else 256}


def _steps(outline: _Outline, settings: Settings, validates: bool) -> dict[str, Any]:
    # Smaller batches are noisier, and need shorter steps.
    batch_share = min(1, (settings.batch_size or 64) / 64)
    if settings.optimiser == "descent":
        return {"rate": rounded(0.03 * batch_share), "momentum": 0.9}
    if settings.in_force("fade"):
        return {"rate": rounded(_FADING_RATE * math.sqrt(batch_share))}
    is_steady = outline.is_wavy or not (validates or settings.batch_size)
    return {"rate": rounded(0.01 if is_steady else 0.003 * math.sqrt(batch_share))}


def _penalty(outline: _Outline, settings: Settings, validates: bool) -> dict[str, Any]:
    if outline.is_wavy or not (validates or outline.has_amounts):
        return {}  # Every bend is wanted, or every row is to come right.
    if settings.in_force("fade"):
        # Much as for the lasso, it outweighs what the luckiest useless input gains by chance.
        pull = 2.2 * math.sqrt(math.log(max(outline.encoded_inputs, 2))) / outline.rows**0.7
        # L1 or L2 keeps the later layers from growing to make up for what it takes from the first.
        shares = _PULLS_ON_AMOUNTS if outline.has_amounts else _PULLS_ON_CLASSES
        pulls = {name: rounded(share * pull) for name, share in shares.items()}
        return pulls | {"ease_in": 0.3, "relative_penalty": outline.has_amounts}
    inputs = min(outline.inputs, 30)
    if outline.has_amounts and _stops_early(outline, settings) and not settings.solves:
        # Amounts may be exact or mostly noise, and only their error can tell which.
        # The penalty lets go if the rows are learned by heart, so this needs early stopping.
        return {"l2": rounded(3 * inputs / (outline.rows + 500)), "relative_penalty": True}
    return {"l2": rounded(0.35 * inputs / (outline.rows + 200))}


def _ending(outline: _Outline, settings: Settings, validates: bool) -> dict[str, Any]:
    updates = math.ceil(outline.rows / (settings.batch_size or outline.rows))
    wait = cycles_to_wait(_PATIENT_UPDATES, updates)
    weights = _weights(outline, settings)
    work = outline.rows * weights
    if settings.solves:
        wait, work = 10, work * weights / 4

    if settings.in_force("fade"):
        # Before the penalties have eased in, a precision could be reached by heart.
        cycles, ending = _fading_cycles(outline, settings), {"precision": 0.0}
    elif _stops_early(outline, settings):
        cycles, ending = 10 * wait, {"patience": int(rounded(wait)), "least_gain": 0.001}
    else:
        # An exact fit can lie beyond a long plateau.
        wait = wait if settings.solves else 200 if validates or settings.batch_size else 500
        cycles, ending = 100 * wait, {"stall_limit": wait, "least_gain": 0.02}
    return {
        "cycles": affordable_cycles(cycles, work),
        # A row of the wrong class adds at least 0.5 to the summed error.
        "precision": rounded(min(max(0.3 / outline.rows, 0.0001), 0.01)),
        "grow": not (validates or outline.has_amounts),
        "largest_hidden": min(3 * max(settings.hidden, default=1), _WIDEST),
    } | ending


def _fading_cycles(outline: _Outline, settings: Settings) -> float:
    updates = _FADING_UPDATES * max(1, outline.rows / 2000) ** 0.6
    # Shorter steps need to be more, and so do those of batches that say less.
    batch_size = min(settings.batch_size or outline.rows, outline.rows)
    slower = max(1, _FADING_RATE / settings.rate, 64 / batch_size if settings.batch_size else 1)
    return max(10, updates * min(slower, 64) / math.ceil(outline.rows / batch_size))


def _numbers(outline: _Outline, settings: Settings, validates: bool) -> dict[str, Any]:
    is_long = outline.rows * _weights(outline, settings) >= _WORK_FOR_FLOAT32
    return {"numbers": "float32" if is_long and not settings.solves else "float64"}


def _weights(outline: _Outline, settings: Settings) -> int:
    sizes = (outline.encoded_inputs, *settings.hidden, 1)
    return sum(map(math.prod, itertools.pairwise(sizes)))


def _stops_early(outline: _Outline, settings: Settings) -> bool:
    return outline.can_split and outline.rows * settings.validation >= FEWEST_TO_STOP_ON

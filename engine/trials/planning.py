"""The trials that some settings' values, seeds and folds stand for."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..arrays import Integers
from ..encoding.split import can_split, folds_of, is_one_sequence, rows_to_learn, usable_rows
from ..errors import InputError
from ..limits import check_limit
from ..messages import quoted
from ..progress import Progress, unwatched
from ..project import Project
from ..recipes import recipe_settings, suited_to_optimiser
from ..series import is_series
from ..settings import DECLARATIONS, Declaration, Settings, Whole
from ..table import Table
from .trial import Trial

MOST_TRIALS = 500
USUAL_FOLDS, USUAL_SEEDS = 5, 3

_SEEDS = Declaration("Seeds", "", Whole(1, MOST_TRIALS), "")
_FOLDS = Declaration("Folds", "", Whole(0, MOST_TRIALS), "")


@dataclass(frozen=True, eq=False)
class Combination:
    values: dict[str, Any]  # One for each varied setting.
    settings: Settings | None = None
    # Combinations that differ only in settings with no effect share their trials.
    trials: tuple[Trial, ...] = ()
    problem: str = ""  # Why it has none.

    @property
    def title(self) -> str:
        parts = (DECLARATIONS[name].describe(value) for name, value in self.values.items())
        return "; ".join(parts) or "Present settings"


@dataclass(frozen=True, eq=False)
class Plan:
    table: Table
    combinations: tuple[Combination, ...]
    seeds: int
    folds: int

    @property
    def varied(self) -> list[str]:
        return list(self.combinations[0].values)

    @property
    def trials(self) -> list[Trial]:
        return list(dict.fromkeys(trial for each in self.combinations for trial in each.trials))


def plan_trials(
    source: Table | Project,
    vary: Mapping[str, Iterable[Any]],
    seeds: int | None = None,
    folds: int | None = None,
    fixed: Mapping[str, Any] | None = None,
    progress: Progress = unwatched,
) -> Plan:
    """Every combination of the values, each with the same seeds and on the same folds."""
    table, fixed = source.table if isinstance(source, Project) else source, dict(fixed or {})
    for name, value in fixed.items():
        declaration_of(name).check(value)
        if name in vary:
            raise InputError(f"{DECLARATIONS[name].label} cannot be both given and varied.")
    lists = {name: _checked(name, values) for name, values in vary.items()}
    check_limit(math.prod(map(len, lists.values())), MOST_TRIALS, "That", "combinations")
    combinations = []
    for values in itertools.product(*lists.values()):
        progress(0)
        combinations.append(_combination(source, dict(zip(lists, values, strict=True)), fixed))
    if not (every := [each.settings for each in combinations if each.settings]):
        raise InputError(combinations[0].problem)
    rows_to_learn(table, every[0])  # A fault of the table is said once, and not in every row.
    for name in lists:
        if not any(settings.applies(name) for settings in every):
            raise InputError(f"{DECLARATIONS[name].label} has no effect with the other settings.")
    if folds is None:
        folds = usual_folds(table, every)
    folds = _FOLDS.check(folds)
    seeds = _SEEDS.check(
        (1 if folds or "seed" in vary else USUAL_SEEDS) if seeds is None else seeds
    )
    check_limit(len(every) * seeds * max(folds, 1), MOST_TRIALS, "That", "runs")
    if folds and all(reasons := [_why_no_folds(table, settings) for settings in every]):
        raise InputError(reasons[0])
    rows = folds_of(table, folds, every[0].split_seed) if folds else []
    return Plan(table, tuple(_with_trials(table, combinations, seeds, rows)), seeds, folds)


def usual_folds(table: Table, every: Sequence[Settings]) -> int:
    """Examples are there to show learning, which seeds suit. Real tables are there to predict."""
    if table.is_sketch or any(_why_no_folds(table, settings) for settings in every):
        return 0
    try:
        is_enough = can_split(table, usable_rows(table)) and folds_of(table, USUAL_FOLDS, 0)
    except InputError:
        return 0
    return USUAL_FOLDS if is_enough else 0


def cross_validation(table: Table, settings: Settings, count: int) -> list[Trial]:
    """A fold is only scored. Early stopping holds out rows of its own from the rest."""
    check_limit(count, MOST_TRIALS, "That", "runs")
    if reason := _why_no_folds(table, settings):
        raise InputError(reason)
    return _on_folds("All folds", settings, folds_of(table, count, settings.split_seed))


def declaration_of(name: str) -> Declaration:
    if name not in DECLARATIONS:
        raise InputError(f"There is no setting named {quoted(str(name))}.")
    return DECLARATIONS[name]


def parse_values(name: str, text: str) -> list[Any]:
    """Semicolons part them, since a comma may part layers or be a decimal mark."""
    declaration = declaration_of(name)
    return _checked(name, [declaration.parse(part) for part in text.split(";") if part.strip()])


def _checked(name: str, values: Iterable[Any]) -> list[Any]:
    declaration = declaration_of(name)
    is_list = isinstance(values, Iterable) and not isinstance(values, str)
    if not (checked := list(dict.fromkeys(map(declaration.check, values if is_list else ())))):
        raise InputError(f"{declaration.label} needs a list of values to try.")
    return checked


def _combination(
    source: Table | Project, values: dict[str, Any], fixed: dict[str, Any]
) -> Combination:
    try:
        if isinstance(source, Project):
            return Combination(values, _changed(source, fixed | values))
        return Combination(values, recipe_settings(source, **fixed, **values))
    except InputError as error:
        return Combination(values, problem=str(error))


def _changed(project: Project, changes: dict[str, Any]) -> Settings:
    """What the recipe chose follows the changes, and what the user chose stays."""
    table, present = project.table, project.settings
    if "recipe" in changes:
        return recipe_settings(table, **{"seed": present.seed} | changes)
    own = present.differences(project.recipe_choices()) | {"recipe": present.recipe}
    following = {"half_size": False} if "hidden" in changes else {}
    if changes.get("optimiser", present.optimiser) != present.optimiser:
        suited = suited_to_optimiser(table, changes["optimiser"])
        following |= {name: suited[name] for name in suited if name in own or not _chooses(project)}
    changes = following | changes
    before, after = recipe_settings(table, **own), recipe_settings(table, **own | changes)
    return present.but(**after.differences(before) | changes)


def _chooses(project: Project) -> bool:
    return project.settings.recipe in ("auto", "committee")


def _with_trials(
    table: Table, combinations: list[Combination], seeds: int, folds: list[Integers]
) -> Iterable[Combination]:
    known: dict[tuple[Any, ...], tuple[Trial, ...]] = {}
    for combination in combinations:
        if (settings := combination.settings) is None:
            yield combination
        elif folds and (reason := _why_no_folds(table, settings)):
            yield replace(combination, problem=reason)
        else:
            seeded = (settings.but(seed=(settings.seed + extra) % 2**32) for extra in range(seeds))
            trials = (t for each in seeded for t in _on_folds(combination.title, each, folds))
            in_force = tuple(map(settings.in_force, DECLARATIONS))
            yield replace(combination, trials=known.setdefault(in_force, tuple(trials)))


def _on_folds(group: str, settings: Settings, folds: list[Integers]) -> list[Trial]:
    trials = [Trial(group, settings, fold, number) for number, fold in enumerate(folds, 1)]
    return trials or [Trial(group, settings)]


def _why_no_folds(table: Table, settings: Settings) -> str:
    if is_series(table, settings):
        return (
            "A series has no folds, since they would learn from later rows than they score. "
            "Its scores already come from many starting times."
        )
    if is_one_sequence(table, settings):
        return "With feedback, folds are made of whole sequences, and this table is only one."
    return ""

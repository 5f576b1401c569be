"""The values to try, and the settings that each combination of them stands for."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..language import tr, tr_as
from ..limits import check_limit
from ..messages import with_semicolons
from ..project import Project
from ..recipes import recipe_settings, suited_to_optimiser
from ..settings import DECLARATIONS, ClassWeights, PerLayer, Settings, Whole
from ..settings.settings import checked_values, declaration_of
from ..settings.values import narrowed
from ..table import Table
from .trial import Trial

MOST_TRIALS = 500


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
        return with_semicolons(parts) or tr("Present settings")


def parse_values(name: str, text: str) -> list[Any]:
    """Semicolons part them. So does a comma or a space that can mean nothing else."""
    declaration = declaration_of(name)
    if not isinstance(declaration.values, ClassWeights):  # Classes' names must stay as they are.
        text = narrowed(text)
    if isinstance(declaration.values, PerLayer | ClassWeights):
        between = ";"
    elif isinstance(declaration.values, Whole):
        if re.fullmatch(r"\d{1,3}(,[1-9]\d\d)+", text := text.strip()):
            raise InputError(
                tr(
                    "{text} could be one number or several. Write {several} or {one}.",
                    text=text,
                    several=text.replace(",", ";"),
                    one=text.replace(",", ""),
                )
            )
        between = r";|,(?!\d{3}(?!\d))"
    else:
        between = r"[;\s]+|,(?!\d)|(?<=\d),(?=\d+\.)"
    parts = (part for part in re.split(between, text) if part.strip())
    return _checked(name, map(declaration.parse, parts))


def combinations_of(
    source: Table | Project, vary: Mapping[str, Iterable[Any]], fixed: dict[str, Any]
) -> Iterator[Combination]:
    """Still without their trials. The last setting changes fastest."""
    if not isinstance(vary, Mapping):
        raise InputError(
            tr("Give the values to try by name, as in {example}.", example={"rate": [0.01, 0.1]})
        )
    fixed = checked_values(fixed)
    for name in fixed.keys() & vary.keys():
        raise InputError(
            tr("{setting} cannot be both given and varied.", setting=DECLARATIONS[name].label)
        )
    if "threads" in vary:
        raise InputError(tr("Threads change no result, so they cannot be varied."))
    lists = {name: _checked(name, values) for name, values in vary.items()}
    check_limit(
        math.prod(map(len, lists.values())),
        MOST_TRIALS,
        tr_as("what is too large", "That"),
        tr_as("limited", "combinations"),
    )
    for each in itertools.product(*lists.values()):
        values = dict(zip(lists, each, strict=True))
        try:
            yield Combination(values, _settings(source, fixed | values))
        except InputError as error:
            yield Combination(values, problem=str(error))


def _checked(name: str, values: Iterable[Any]) -> list[Any]:
    declaration = declaration_of(name)
    is_list = isinstance(values, Iterable) and not isinstance(values, str)
    some = list(itertools.islice(values, 100 * MOST_TRIALS)) if is_list else []
    if not some:
        raise InputError(tr("{setting} needs a list of values to try.", setting=declaration.label))
    return list(dict.fromkeys(map(declaration.check, some)))


def _settings(source: Table | Project, changes: dict[str, Any]) -> Settings:
    """What the recipe chose follows the changes, and what the user chose stays."""
    if isinstance(source, Table):
        return recipe_settings(source, **changes)
    table, present = source.table, source.settings
    own = present.differences(source.recipe_choices())
    if changes.get("recipe", present.recipe) != present.recipe:
        # A recipe presets how to learn. What is asked of it stays.
        asked = {"class_weights", "threshold", "split_seed", "hold_out", "lags", "horizon"}
        kept = {name: getattr(present, name) for name in own.keys() & asked | {"seed"}}
        return recipe_settings(table, **kept | changes)
    own["recipe"] = present.recipe
    following: dict[str, Any] = {"half_size": False} if "hidden" in changes else {}
    if changes.get("optimiser", present.optimiser) != present.optimiser:
        suited = suited_to_optimiser(table, changes["optimiser"])
        following |= {
            name: suited[name] for name in suited if name in own or own["recipe"] != "auto"
        }
    changes = following | changes
    before, after = recipe_settings(table, **own), recipe_settings(table, **own | changes)
    return present.but(**after.differences(before) | changes)

from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import InputError
from ..limits import check_limit
from ..recipes.switching import suited_to_optimiser
from ..settings import DECLARATIONS, Settings
from ..table import Table
from .planning import MOST_TRIALS
from .trial import Outcome, Trial


def vary_setting(
    table: Table, settings: Settings, name: str, values: Sequence[Any], seeds: int
) -> list[Trial]:
    """Every value with the same few seeds, beginning at the settings' own."""
    check_limit(len(values) * seeds, MOST_TRIALS, "That", "runs")
    trials = []
    for value in values:
        varied = settings.but(**{name: value})
        if name == "hidden":
            varied = varied.but(half_size=False)
        if name == "optimiser" and value != settings.optimiser:
            varied = varied.but(**suited_to_optimiser(table, value))
        if not varied.applies(name):
            raise InputError(f"{DECLARATIONS[name].label} has no effect with the other settings.")
        group = "All seeds" if name == "seed" else varied.describe([name])
        trials += [
            Trial(group, varied.but(seed=(varied.seed + extra) % 2**32)) for extra in range(seeds)
        ]
    return trials


def by_group(
    outcomes: Sequence[Outcome], trials: Sequence[Trial]
) -> Iterator[tuple[str, list[Outcome]]]:
    for group in dict.fromkeys(trial.group for trial in trials):
        yield group, [outcome for outcome in outcomes if outcome.trial.group == group]

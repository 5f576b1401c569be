"""What Try Many can vary, the values it suggests, and the trials that typed values stand for."""

import re

from ...engine import InputError, Settings, Table
from ...engine.settings import DECLARATIONS, Declaration, Whole, plain_number
from ...engine.trials import MOST_TRIALS, Trial, cross_validation, vary_setting

VARIABLE = {
    "rate": "Rates",
    "hidden": "Hidden sizes",
    "optimiser": "Optimisers",
    "seed": "Seeds",
    "folds": "Cross-validation folds",
}
COUNTED = ("seed", "folds")  # For these the user gives how many, and not a list.
_COUNT = Declaration("The number of runs", "", Whole(2, MOST_TRIALS), "")


def suggestion(varied: str, settings: Settings) -> str:
    if varied == "rate":
        return "; ".join(
            plain_number(float(f"{settings.rate * factor:.3g}")) for factor in (0.1, 1, 10)
        )
    if varied == "hidden":
        sizes = [
            [max(1, round(size * factor)) for size in settings.hidden or (8,)]
            for factor in (0.5, 1, 2)
        ]
        return "; ".join(", ".join(map(str, layers)) for layers in sizes)
    return {"optimiser": "descent; adam; rprop", "seed": "10", "folds": "5"}[varied]


def plan(varied: str, text: str, seeds: int, table: Table, settings: Settings) -> list[Trial]:
    if varied == "folds":
        return cross_validation(table, settings, _COUNT.parse(text))
    if varied == "seed":
        return vary_setting(table, settings, "seed", [settings.seed], _COUNT.parse(text))
    # In hidden sizes a comma parts layers, and in a rate it may be a decimal mark.
    between = r";" if varied == "hidden" else r"[;\s]+|,(?!\d)|(?<=\d),(?=\d+\.)"
    values = [DECLARATIONS[varied].parse(part) for part in re.split(between, text) if part.strip()]
    if not values:
        raise InputError("Give the values to try, between semicolons.")
    return vary_setting(table, settings, varied, list(dict.fromkeys(values)), seeds)

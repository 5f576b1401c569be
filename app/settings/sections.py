"""Where each setting stands in the form, and which ones a recipe shows first."""

from ...engine.language import tr
from ...engine.settings import DECLARATIONS, GROUPS

HEADINGS = {
    "recipe": "",
    **{group: GROUPS[group] for group in ("series", "network", "learning")},
    "overfitting": tr("Against overfitting"),
    **{group: GROUPS[group] for group in ("stopping", "samples", "classes")},
    "speed": tr("Speed"),
}
# Any other setting stands with the group that it is declared in.
_MOVED = {
    "overfitting": (
        *("l2", "l1", "input_penalty", "ease_in", "relative_penalty", "dropout"),
        *("validation", "hold_out", "split_seed", "patience"),
    ),
    "speed": ("numbers", "threads"),
}
_TITLES = {"l1": tr("L1 penalty"), "l2": tr("L2 penalty")}

_ALWAYS_FIRST = {
    *("recipe", "hidden", "activation", "optimiser"),
    *("rate", "momentum", "validation", "cycles"),
}
_FIRST_FOR_A_SERIES = {"lags", "season", "trend", "log_series", "feedback", "l2"}
_NOT_FOR_A_SERIES = {
    *("scale_inputs", "scale_standards", "log_standards", "skip_wild", "hold_out", "split_seed"),
    "ramps",
}
_FIRST_FOR_A_FADING_AUTO = {"fade", "input_penalty", "l1", "batch_size", "seed"}
_FIRST_FOR_RECIPE = {
    "auto": {"l2", "batch_size", "patience", "precision", "seed"},
    "committee": {"folds", "ramps", "input_penalty", "l1", "l2", "batch_size", "seed"},
    "textbook": {"l2", "batch_size", "precision", "seed"},
    "batch": {"l2", "divisor", "precision", "stall_limit", "seed"},
    "online": {"l2", "biases", "start_weights", "precision", "seed"},
    "perceptron": {"output", "biases", "start_weights", "seed"},
}


def names_in(section: str) -> list[str]:
    moved = {name for names in _MOVED.values() for name in names}
    declared = (name for name, each in DECLARATIONS.items() if each.group == section)
    return [*_MOVED.get(section, ()), *(name for name in declared if name not in moved)]


def first_screen(
    recipe: str, is_series: bool = False, has_order: bool = False, fades: bool = False
) -> set[str]:
    if is_series:
        return _ALWAYS_FIRST | _FIRST_FOR_A_SERIES
    own = _FIRST_FOR_A_FADING_AUTO if fades and recipe == "auto" else _FIRST_FOR_RECIPE[recipe]
    return _ALWAYS_FIRST | own | ({"feedback"} if has_order else set())


def without_use(is_series: bool) -> set[str]:
    """Lags are offered for any table, since they make it a series."""
    return (
        _NOT_FOR_A_SERIES | set(names_in("classes"))
        if is_series
        else set(names_in("series")) - {"lags"}
    )


def title_of(name: str) -> str:
    return _TITLES.get(name, DECLARATIONS[name].label)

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

_NOT_FOR_A_SERIES = {
    *("scale_inputs", "scale_standards", "log_standards", "skip_wild", "hold_out", "split_seed"),
    "ramps",
}
# With the recipe itself, seven at most.
_FIRST_FOR_A_SERIES = {"lags", "season", "trend", "log_series", "hidden", "feedback"}
_FIRST_FOR_RECIPE = {
    "auto": {"hidden", "activation", "optimiser", "rate", "validation", "cycles"},
    "committee": {"hidden", "activation", "rate", "l2", "folds", "cycles"},
    "textbook": {"hidden", "activation", "rate", "momentum", "batch_size", "precision"},
    "batch": {"hidden", "activation", "rate", "momentum", "precision", "stall_limit"},
    "online": {"hidden", "activation", "rate", "momentum", "precision", "cycles"},
    "perceptron": {"output", "biases", "start_weights", "rate", "cycles"},
}


def names_in(section: str) -> list[str]:
    moved = {name for names in _MOVED.values() for name in names}
    declared = (name for name, each in DECLARATIONS.items() if each.group == section)
    return [*_MOVED.get(section, ()), *(name for name in declared if name not in moved)]


def first_screen(recipe: str, is_series: bool, has_order: bool) -> set[str]:
    if is_series:
        return {"recipe", *_FIRST_FOR_A_SERIES}
    own = {"recipe", *_FIRST_FOR_RECIPE[recipe]}
    return own - {"optimiser"} | {"feedback"} if has_order else own


def without_use(is_series: bool) -> set[str]:
    """Lags are offered for any table, since they make it a series."""
    return (
        _NOT_FOR_A_SERIES | set(names_in("classes"))
        if is_series
        else set(names_in("series")) - {"lags"}
    )


def title_of(name: str) -> str:
    return _TITLES.get(name, DECLARATIONS[name].label)

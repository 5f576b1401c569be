"""What Try Many offers to vary, and the values that it suggests."""

from typing import Any

from ...engine import InputError, Settings
from ...engine.settings import DECLARATIONS, Choice, Number, PerLayer, Switch, Whole

_FIRST = ("rate", "hidden", "recipe", "optimiser", "activation", "l2")
_FIXED: dict[str, list[Any]] = {
    "recipe": ["auto", "committee"],
    "optimiser": ["descent", "adam", "rprop"],
    "activation": [("sigmoid",), ("tanh",), ("relu",)],
    "output": ["matched", "sigmoid", "linear"],
    "momentum": [0, 0.5, 0.9],
    "dropout": [0, 0.1, 0.3],
    "validation": [0.1, 0.2, 0.3],
    "class_weights": ["none", "balanced"],
    "threshold": [0.25, 0.5, 0.75],
    "seed": [1, 2, 3, 4, 5],
    "split_seed": [1, 2, 3],
    "folds": [1, 3, 5],
    "batch_size": [1, 16, 64, 0],
}
_FROM_ZERO: dict[str, list[float]] = {"flat_spot": [0, 0.01, 0.1], "ramps": [0, 4, 8]}


def variable_settings(settings: Settings) -> list[str]:
    """The usual ones first, and those with no effect at present last."""
    of_series = DECLARATIONS["lags"].group
    names = [n for n, d in DECLARATIONS.items() if d.group != of_series or settings.lags]
    rest = sorted(set(names) - {*_FIRST, "threads"}, key=lambda name: DECLARATIONS[name].label)
    return sorted([*_FIRST, *rest], key=lambda name: not settings.applies(name))


def suggestion(name: str, settings: Settings) -> str:
    declaration, texts = DECLARATIONS[name], []
    for value in _FIXED.get(name) or _around(name, getattr(settings, name)):
        try:
            texts.append(declaration.values.format(declaration.check(value)))
        except InputError:  # It lies beyond the setting's range.
            continue
    return "; ".join(dict.fromkeys(texts))


def _around(name: str, present: Any) -> list[Any]:
    match DECLARATIONS[name].values:
        case Choice(labels):
            return list(labels)
        case Switch():
            return [False, True]
        case PerLayer(Whole()):
            return [[max(1, round(size * by)) for size in present or (8,)] for by in (0.5, 1, 2)]
        case Number() if present:
            return [float(f"{present * by:.3g}") for by in (0.1, 1, 10)]
        case Whole() if present:
            return [present // 2, present, present * 2]
        case Number():
            return _FROM_ZERO.get(name, [0, 0.001, 0.01])
        case Whole():
            return _FROM_ZERO.get(name, [0, 10, 100])
        case _:
            return [present]

"""The engine's formulas, spelled in C."""

from ..formulas import plain_call, spell


def _call(name: str, *operands: str) -> str:
    if name == "if_above":
        return "({} > {} ? {} : {})".format(*operands)
    return plain_call(f"NETWORK_MATH({'f' * (name in ('min', 'max'))}{name})", *operands)


def expression(formula: str, **operands: str) -> str:
    names = {"x": "x", "y": "y[0]", "z": "z[i]", "peak": "peak", **operands}
    return spell(
        formula,
        names
        | {"offset": "column->offset", "scale": "column->scale", "shift": "column->log_shift"},
        _call,
        lambda value: str(value) if isinstance(value, int) else f"(network_real){value}",
    )

"""The shapes in which Python may hand over samples: columns, rows, or one row."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr, tr_as
from ..messages import counted, listed
from ..table import Column, Table, find_column
from ..table.build import is_frame, named_values
from ..table.conform import are_made_up, places_by_name
from .answer_columns import values_of


def values_by_name(samples: Any, inputs: Sequence[Column]) -> dict[str, Any]:
    """Each column's values. Nameless ones get the inputs' names, in order."""
    subject = tr_as("what Python was given", "inputs")
    if _is_named_row(samples, inputs):
        named = {str(name): [cell] for name, cell in samples.items()}
    elif len(inputs) > 1 and _is_flat(samples):
        named = named_values([list(samples)], "#", subject)
    else:
        named = named_values(samples, "#", subject)
    is_nameless = all(name.lstrip("#").isdecimal() or name == "#" for name in named)
    if places_by_name(list(named), inputs) or not (is_nameless or are_made_up(inputs)):
        return named
    names = [column.name for column in inputs]
    if len(named) != len(names):
        raise InputError(
            tr(
                "Give rows of {inputs} each: {names}.",
                inputs=counted(len(names), "input"),
                names=listed(names),
            )
        )
    return dict(zip(names, named.values(), strict=True))


def kept_values(samples: Any, inputs: Sequence[Column], keep: list[str]) -> dict[str, Any]:
    """Those columns of the samples, as they were given."""
    if isinstance(samples, Table):
        return {(column := find_column(samples, name)).name: values_of(column) for name in keep}
    named = values_by_name(samples, inputs) if keep else {}
    heads = Table.of(Column.of_numbers(name, []) for name in named)
    names = [find_column(heads, name).name for name in keep]
    return {
        name: np.asarray(named[name], None if hasattr(named[name], "dtype") else object)
        for name in names
    }


def _is_named_row(samples: Any, inputs: Sequence[Column]) -> bool:
    """A mapping of single values, or a series whose index has the inputs' names."""
    if is_frame(samples):
        return len(samples) > 0 and not any(_is_several(cell) for _, cell in samples.items())
    if not hasattr(samples, "keys"):
        return False
    names = list(map(str, samples.keys()))
    return len(inputs) > 1 or (samples.name != inputs[0].name and inputs[0].name in names)


def _is_flat(samples: Any) -> bool:
    return isinstance(samples, list | tuple | np.ndarray) and not (
        np.ndim(samples[:0]) == 2 or any(map(_is_several, samples[:1]))
    )


def _is_several(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | bytes)

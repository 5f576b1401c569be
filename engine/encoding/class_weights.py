"""How much each row counts in the loss, by its class."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..language import tr
from ..messages import listed, quoted
from ..settings import ClassWeighting
from ..table import Table
from ..table.classes import spelling_key
from .codes import CategoryCode
from .encoder import Encoder
from .series_encoder import SeriesEncoder


def row_weights(
    encoder: Encoder, table: Table, rows: Integers, training: int, weighting: ClassWeighting
) -> Floats | None:
    """The first so many rows train, and their weights have a mean of 1. None if all count alike.

    With several standards of classes, a row's weight is the product of theirs.
    """
    if weighting == "none" or isinstance(encoder, SeriesEncoder):
        return None
    if not (standards := list(_classes(encoder, table, rows, training))):
        return None
    weights = np.ones(len(rows))
    named = {} if isinstance(weighting, str) else _matched(dict(weighting), standards)
    for classes, places in standards:
        if weighting == "balanced":
            counts = np.bincount(places[:training], minlength=len(classes))
            each = np.where(counts, training / np.count_nonzero(counts) / np.maximum(counts, 1), 1)
        else:
            each = np.array([named.get(name, 1.0) for name in classes])
        weights *= each[places]
    return weights / weights[:training].mean()


def _classes(
    encoder: Encoder, table: Table, rows: Integers, training: int
) -> Iterator[tuple[tuple[str, ...], Integers]]:
    """For each standard of classes: their names, and each row's place among them."""
    columns = table.in_role("standard")
    if encoder.is_joined:
        places = encoder.encode_standards(table, rows).argmax(axis=1)
        yield tuple(column.name for column in columns), places
        return
    for code, column in zip(encoder.standards, columns, strict=True):
        if isinstance(code, CategoryCode):
            yield column.labels, column.codes[rows]
            continue
        cells = column.numbers[rows]
        for low in (0, -1):
            if np.isin(cells[:training], (low, 1)).all():
                yield (str(low), "1"), (cells == 1).astype(np.int64)
                break


def _matched(
    weights: dict[str, float], standards: list[tuple[tuple[str, ...], Integers]]
) -> dict[str, float]:
    """By the classes' own spellings."""
    known = list(dict.fromkeys(name for classes, _ in standards for name in classes if name))
    found = {}
    for name, weight in weights.items():
        alike = (
            [name] if name in known else [k for k in known if spelling_key(k) == spelling_key(name)]
        )
        if not alike:
            raise InputError(
                tr(
                    "Class weights names {name}, but the classes are {classes}.",
                    name=quoted(name),
                    classes=listed(known),
                )
            )
        found |= dict.fromkeys(alike, weight)
    return found

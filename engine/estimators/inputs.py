"""scikit-learn's X as columns: arrays by its rules, and a frame's columns each of its own kind."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, validate_data

from ..errors import CellTypeError, InputError
from ..language import tr
from ..limits import check_table_size
from ..messages import quoted, sentences
from ..table import Column
from ..table.build import cells_of, column_of, is_categorical, look_like_amounts, named_values
from ..table.outputs import name_beside


def input_columns(estimator: BaseEstimator, given: Any, is_fitting: bool) -> list[Column]:
    """To predict, the cells are left as they are, for the model's schema to give them meaning."""
    is_pandas = hasattr(given, "iloc") and given.ndim == 2 and 0 not in given.shape
    cells: Any = given if is_pandas else _checked_array(estimator, given)
    has_names = hasattr(given, "columns")
    validate_data(estimator, given if has_names else cells, reset=is_fitting, skip_check_array=True)
    check_table_size(*cells.shape)
    if is_pandas:
        each = [cells.iloc[:, at] for at in range(cells.shape[1])]
    else:
        cells = cells.toarray() if hasattr(cells, "toarray") else cells
        each = list(named_values(cells, "x", "inputs").values())
    pairs = zip(_names(estimator, len(each)), each, strict=True)
    return [_column(name, values, is_fitting) for name, values in pairs]


def _checked_array(estimator: BaseEstimator, given: Any) -> Any:
    if isinstance(given, list | tuple) and np.asarray(given).dtype.kind == "U":
        given = np.array(given, object)  # Or the numbers beside a string would become strings.
    rules: dict[str, Any] = {"dtype": None, "ensure_all_finite": False, "accept_sparse": True}
    return check_array(given, estimator=estimator, input_name="X", **rules)


def _names(estimator: BaseEstimator, count: int) -> Iterator[str]:
    taken: set[str] = set()
    for at, name in enumerate(getattr(estimator, "feature_names_in_", [""] * count), 1):
        taken.add(name := name_beside(name if name.strip() else f"x{at}", taken))
        yield name


def _column(name: str, values: Any, is_fitting: bool) -> Column:
    if (kind := np.asarray(values).dtype.kind) == "c":
        raise InputError(tr("Complex data not supported."))
    if kind == "f" and np.isinf(np.asarray(values)).any():
        raise InputError(tr("Column {name} holds infinity. Give a gap as NaN.", name=quoted(name)))
    try:
        cells = cells_of(name, values)
    except CellTypeError as error:
        if kind == "O":
            rule = tr("The argument must be a string or a real number.")
            raise TypeError(sentences(str(error), rule)) from None
        raise
    if not is_fitting:
        return cells
    if cells.kind == "number" and not is_categorical(values):
        if len(cells.labels) == 1:
            return cells
        # Amounts with a "?" among them, or written as strings, are not so many classes.
        if len(cells.known_numbers) or look_like_amounts(cells.labels):
            amounts = cells.with_words_read()
            if not len(amounts.stray_rows):
                return amounts
            if look_like_amounts(cells.as_kind("category").labels):
                raise InputError(amounts.describe_stray(int(amounts.stray_rows[0])))
    return column_of(name, values)

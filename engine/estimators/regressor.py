"""A network that learns amounts, for scikit-learn."""

from typing import Any, Self

import numpy as np
from sklearn.base import MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import check_array

from ..arrays import Floats
from ..table import Column
from .base import NetworkEstimator, name_of_standard


class NetworkRegressor(MultiOutputMixin, RegressorMixin, NetworkEstimator):
    """Each of Backprop Lab's settings is a parameter. None leaves it to the `recipe`.

    `random_state` gives `seed` and `split_seed`. X may have categories, dates and gaps.
    """

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Rows of one of the `groups` stay on one side of the splits that training makes."""
        inputs = self._inputs_to_fit(X, y)
        rules: dict[str, Any] = {"dtype": np.float64, "ensure_2d": False}
        amounts = np.asarray(check_array(y, input_name="y", estimator=self, **rules))
        self._is_flat = amounts.ndim == 1
        each = amounts.reshape(len(amounts), -1).T
        names = [name_of_standard(y)] if self._is_flat else _names_of(y, len(each))
        standards = [Column.of_numbers(*pair, "standard") for pair in zip(names, each, strict=True)]
        self._train(inputs, standards, groups, self._settings())
        return self

    def predict(self, X: Any) -> Floats:
        """Shaped like the y that it was fitted to."""
        table = self._asked(X)
        answers = np.column_stack([column.numbers for column in self.model_.answers(table)])
        return answers[:, 0] if self._is_flat else answers


def _names_of(y: Any, count: int) -> list[str]:
    given = enumerate(getattr(y, "columns", [""] * count), 1)
    return [name if isinstance(name, str) and name.strip() else f"y{at}" for at, name in given]

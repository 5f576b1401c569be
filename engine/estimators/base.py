"""What the classifier and the regressor share: a parameter for every setting, and the training."""

import inspect
import numbers
import warnings
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from ..api import prepare
from ..arrays import Floats
from ..encoding.split import FEWEST_TO_SPLIT, can_split, usable_rows
from ..errors import InputError
from ..language import tr
from ..messages import sentences
from ..settings import DECLARATIONS
from ..table import Column, Table
from ..table.build import column_of
from ..table.outputs import name_beside
from .inputs import input_columns

_DEFAULTS: dict[str, Any] = dict.fromkeys(DECLARATIONS) | {"recipe": "auto", "random_state": None}
_TOO_FEW = tr(
    "A committee takes {count} different samples, in two or more groups and never a "
    "complete truth table, so one network is fitted by the auto recipe instead.",
    count=FEWEST_TO_SPLIT,
)


class NetworkEstimator(BaseEstimator):
    random_state: Any

    def __init__(self, recipe: str = "auto", **settings: Any) -> None:
        for name in settings.keys() - _DEFAULTS.keys():
            raise TypeError(f"{type(self).__name__} has no setting named {name!r}.")
        vars(self).update(_DEFAULTS | settings, recipe=recipe)

    # scikit-learn finds the parameters here, so a new setting is one of them at once.
    vars(__init__)["__signature__"] = inspect.Signature(
        [inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
        + [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY if at else inspect.Parameter.POSITIONAL_OR_KEYWORD,
                default=default,
            )
            for at, (name, default) in enumerate(_DEFAULTS.items())
        ]
    )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def _inputs_to_fit(self, given: Any, y: Any) -> list[Column]:
        vars(self).pop("model_", None)  # If this fit fails, the last one's must not answer for it.
        if y is None:
            name = type(self).__name__
            raise InputError(
                tr("{name} requires y to be passed, but the target y is None.", name=name)
            )
        return input_columns(self, given, is_fitting=True)

    def _settings(self) -> dict[str, Any]:
        """Those that are given. The recipe chooses the rest."""
        given = {name: getattr(self, name) for name in DECLARATIONS}
        settings = {name: value for name, value in given.items() if value is not None}
        for name, usual in (("lags", 0), ("feedback", "none")):
            if settings.get(name, usual) != usual:
                raise InputError(
                    tr(
                        "An estimator cannot take {name}, since scikit-learn shuffles and parts "
                        "the rows. Use backproplab.engine.train for a series or for sequences.",
                        name=name,
                    )
                )
        if (seed := self.random_state) is not None:
            if not isinstance(seed, numbers.Integral):
                seed = check_random_state(seed).randint(2**31 - 1)
            settings = {"seed": seed, "split_seed": seed} | settings
        return settings

    def _train(
        self, inputs: list[Column], standards: list[Column], groups: Any, settings: dict[str, Any]
    ) -> None:
        others = list(standards)
        if groups is not None:
            others.append(column_of("group", column_or_1d(groups), "group"))
        check_consistent_length(inputs[0].numbers, *(column.numbers for column in others))
        taken = {column.name for column in inputs}
        for at, column in enumerate(others):
            taken.add(name := name_beside(column.name, taken))
            others[at] = replace(column, name=name)
        table = Table.of([*inputs, *others])
        if settings.get("recipe") == "committee" and not can_split(table, usable_rows(table)):
            # A learning curve or a small fold must not end a whole search.
            warnings.warn(_TOO_FEW, stacklevel=3)
            settings = settings | {"recipe": "auto", "folds": 1}
        run = prepare(table, **settings)
        for cells in run.stage.wild_cells:
            warnings.warn(
                sentences(cells.describe(), tr("To keep it, set skip_wild=False.")), stacklevel=3
            )
        if (stop := run.train()) and stop.reason == "diverged":
            warnings.warn(stop.message, ConvergenceWarning, stacklevel=3)
        self.model_, self.settings_ = run.model, run.stage.settings
        self.n_iter_, self.stop_ = run.cycle, stop and stop.reason

    def _asked(self, given: Any) -> Table:
        check_is_fitted(self)
        return self.model_.schema.read(Table.of(input_columns(self, given, is_fitting=False)))

    def _outputs(self, given: Any) -> Floats:
        table = self._asked(given)
        return self.model_.outputs(table, np.arange(len(table)))


def name_of_standard(y: Any) -> str:
    name = getattr(y, "name", None)
    return name if isinstance(name, str) and name.strip() else "y"

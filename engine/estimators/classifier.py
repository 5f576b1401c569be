"""A network that learns classes, for scikit-learn."""

from collections.abc import Mapping
from typing import Any, Self, cast

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, column_or_1d

from ..arrays import Floats, Integers
from ..encoding import CategoryCode
from ..errors import InputError
from ..language import tr
from ..settings import DECLARATIONS
from ..table import Column, label_order
from .base import NetworkEstimator, name_of_standard


class NetworkClassifier(ClassifierMixin, NetworkEstimator):
    """Each of Backprop Lab's settings is a parameter. None leaves it to the `recipe`.

    `random_state` gives `seed` and `split_seed`. X may have categories, dates and gaps.
    """

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Rows of one of the `groups` stay on one side of the splits that training makes."""
        inputs, settings = self._inputs_to_fit(X, y), self._settings()
        labels = column_or_1d(y, warn=True)
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        self.classes_, places = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError(tr("y has only one class, so there is nothing to tell apart."))
        self._names = names = _names_of(self.classes_)
        if isinstance(weights := settings.get("class_weights"), Mapping):
            known = dict(zip(self.classes_.tolist(), names, strict=True))
            settings["class_weights"] = {known.get(key, key): weights[key] for key in weights}
        threshold = DECLARATIONS["threshold"].check(settings.get("threshold"))
        if threshold and label_order(names[0]) > label_order(names[1]):
            settings["threshold"] = 1 - threshold  # The engine's later class is `classes_[0]`.
        blank, codes = np.full(len(places), np.nan), places.astype(np.int32) + 1
        standard = Column(name_of_standard(y), "category", "standard", blank, codes, ("", *names))
        self._train(inputs, [standard], groups, settings)
        return self

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes), in the order of `classes_`."""
        outputs = self._outputs(X)
        chances = np.zeros((len(outputs), len(self.classes_)))
        chances[:, self._places] = self._code.chances(outputs)
        return chances

    def predict_log_proba(self, X: Any) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class. With a `threshold`, `classes_[1]` where its chance is above that."""
        outputs = self._outputs(X)
        return self.classes_[self._places[self._code.decode(outputs, self.model_.threshold)]]

    @property
    def _code(self) -> CategoryCode:
        return cast(CategoryCode, self.model_.encoder.standards[0])

    @property
    def _places(self) -> Integers:
        """Where each of the model's classes is in `classes_`."""
        places = {name: place for place, name in enumerate(self._names)}
        return np.array([places[name] for name in self._code.classes])


def _names_of(classes: np.ndarray) -> list[str]:
    """As they are printed, unless that leaves one blank or makes two alike."""
    names = [str(each).strip() for each in classes.tolist()]
    return names if len(set(names) - {""}) == len(names) else list(map(repr, classes.tolist()))

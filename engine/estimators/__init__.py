"""Networks as scikit-learn's estimators. Nothing else imports this, or scikit-learn."""

from ..language import tr

try:
    from sklearn.utils.validation import validate_data as _since_release_1_6  # noqa: F401
except ImportError as error:
    raise ImportError(
        tr(
            "NetworkClassifier and NetworkRegressor need scikit-learn 1.6 or later, the optional "
            "extra backproplab[scikit-learn]. Install it with: pip install -U scikit-learn"
        ),
        name="sklearn",
    ) from error

from .classifier import NetworkClassifier
from .regressor import NetworkRegressor

__all__ = ["NetworkClassifier", "NetworkRegressor"]

"""Settings and their values, as a lesson file calls them."""

from typing import Any

from ..settings import DECLARATIONS
from .lines import plain, word

# A setting or a choice goes by its name, or by its label in the English form. The labels are
# written out, so that a file means the same in every language.
SETTINGS = {
    **{word(name): name for name in DECLARATIONS},
    **{"hidden layers": "hidden", "layers": "hidden", "size limit": "largest_hidden"},
    **{"start small": "half_size", "fade rate": "fade", "added slope": "flat_spot"},
    **{"error": "measure", "cycle limit": "cycles", "line if as good": "line_fallback"},
    **{"log if skewed": "log_standards", "skip wild rows": "skip_wild"},
    **{"l1 penalty": "l1", "l2 penalty": "l2"},
}
_VALUES = {
    **{"yes": "on", "no": "off", "leaky relu": "leaky-relu", "softmax / linear": "matched"},
    **{"-1 to 1": "unit", "-0.5 to 0.5": "half", "-1 to 0": "negative", "fixed ±1": "fixed"},
    **{"squared error": "squared", "√n": "sqrt-n", "mean error": "mean", "max error": "max"},
    **{"at random": "random", "last rows": "last"},
}


def setting_value(name: str, text: str) -> Any:
    """A choice may be given by its label, and a switch as yes or no."""
    text = plain(text).strip("'\" ")
    return DECLARATIONS[name].parse(_VALUES.get(word(text), text))

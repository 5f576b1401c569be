"""What every exported file says of how far it can be trusted."""

import textwrap

from ..language import in_english
from ..messages import quoted
from ..model import Model
from .plan import one_line

UNMEASURED = "Its accuracy on new rows has not been measured."
_LINE = 92


@in_english()
def accuracy(model: Model) -> list[str]:
    """A few sentences. They hold the user's names, each on one line."""
    if (expected := model.expected) is None:
        return [] if model.series else [UNMEASURED]  # A forecast has its band.
    errors = []
    for head in model.schema.standards:
        if head.name in expected.rmse:
            rmse, low, high = (f"{float(f'{x:.3g}'):,.15g}" for x in expected.rmse[head.name])
            errors.append(f"The RMSE of {quoted(head.name)} is {rmse} ({low} to {high}).")
    return list(map(one_line, (str(expected), *errors, *expected.remarks)))


def accuracy_lines(model: Model) -> list[str]:
    """For a comment in source code."""
    return textwrap.wrap(" ".join(accuracy(model)), _LINE)

"""What every exported file says of how far it can be trusted."""

import textwrap

from ..encoding import CategoryCode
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
        told = [] if model.series else [model.warning, UNMEASURED]  # A forecast has its band.
        return [*map(one_line, filter(None, told)), *thresholds(model)]
    errors = []
    for head in model.schema.standards:
        if head.name in expected.rmse:
            rmse, low, high = (f"{float(f'{x:.3g}'):,.15g}" for x in expected.rmse[head.name])
            errors.append(f"The RMSE of {quoted(head.name)} is {rmse} ({low} to {high}).")
    remarks = (each for each in expected.remarks if each != expected.warning)
    told = expected.warning, str(expected), *errors, *remarks  # A warning is read first.
    return [*map(one_line, filter(None, told)), *thresholds(model)]


@in_english()
def thresholds(model: Model) -> list[str]:
    """Without these, an answer with a chance below a half looks like a fault."""
    if not (model.threshold and model.encoder.takes_threshold):
        return []
    above, rest = (f"{100 * share:.6g}%" for share in (model.threshold, 1 - model.threshold))
    told = []
    for head, code in zip(model.schema.standards, model.encoder.standards, strict=True):
        if code.takes_threshold:
            first, later = map(quoted, code.classes) if isinstance(code, CategoryCode) else "01"
            told.append(
                f"A threshold chooses {quoted(head.name)}: {later} needs a chance above {above}, "
                f"and {first} one of {rest} or more."
            )
    return list(map(one_line, told))


def accuracy_lines(model: Model) -> list[str]:
    """For a comment in source code."""
    return textwrap.wrap(" ".join(accuracy(model)), _LINE)

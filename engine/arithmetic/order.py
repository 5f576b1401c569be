"""The steps of a worked example, in their order."""

from typing import Literal, NamedTuple

from .worked import Worked

_MOST_WALKED_BACK = 5


class Step(NamedTuple):
    kind: Literal[
        "inputs",
        "sums",
        "values",
        "error",
        "loss",
        "deltas",
        "earlier",
        "fading",
        "changes",
        "outcome",
    ]
    layer: int
    back: int = 0  # With feedback, how many steps before the row.


def steps_of(worked: Worked, most_back: int = _MOST_WALKED_BACK) -> list[Step]:
    layers = worked.model.network.shape.layer_numbers
    steps = [Step("inputs", 0)]
    for layer in layers:
        steps += [Step("sums", layer), Step("values", layer)]
    if worked.standards is not None:
        steps += [Step("error", layers[-1]), Step("loss", layers[-1])]
        if not worked.settings.is_perceptron:
            steps += [Step("deltas", layer) for layer in reversed(layers)]
        if worked.lookback and (count := len(worked.lookback.rows) - 1):
            steps += [Step("earlier", 1, back + 1) for back in range(min(count, most_back))]
            steps.append(Step("fading", 1))
    if worked.update:
        steps += [*(Step("changes", at) for at in reversed(layers)), Step("outcome", layers[-1])]
    return steps

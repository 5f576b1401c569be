"""The network during a walk through the arithmetic: values flow forward and deltas flow back."""

from typing import TYPE_CHECKING

import numpy as np

from ....engine import Network
from ....engine.arrays import Floats

if TYPE_CHECKING:
    from ....engine.arithmetic import Step, Worked


def neuron_numbers(worked: "Worked", step: "Step") -> tuple[list[Floats | None], dict[int, str]]:
    """What each layer's neurons show at this step, and what that is called where it is no value."""
    traced, kind, at = worked.trace_at(step.back), step.kind, step.layer
    numbers: list[Floats | None] = list(traced.values)
    names = {}
    if kind == "outcome" and worked.after:
        return list(worked.after.values), names
    for layer in traced.sums:
        if kind in ("inputs", "sums", "values") and layer > at:
            numbers[layer] = None
        elif kind == "sums" and layer == at:
            numbers[layer], names[layer] = traced.sums[layer], "sums"
        elif kind in ("error", "loss") and layer == at and worked.standards is not None:
            numbers[layer], names[layer] = worked.standards - traced.values[layer], "errors"
        elif kind in ("deltas", "earlier", "fading", "changes") and layer >= at:
            numbers[layer] = traced.deltas[layer]
            names[layer] = "errors" if worked.settings.is_perceptron else "deltas"
    return numbers, names


def network_at(worked: "Worked", step: "Step") -> Network:
    """The last step shows what the update has made of the weights."""
    return worked.update.after if step.kind == "outcome" and worked.update else worked.model.network


def changes_of(worked: "Worked") -> Network:
    before = worked.model.network
    after = worked.update.after if worked.update else before
    return Network(before.shape, np.nan_to_num(after.parameters - before.parameters))


def is_walked(layer: int, is_loop: bool, step: "Step") -> bool:
    """Whether this step is about those edges into that layer."""
    if step.kind in ("earlier", "fading"):
        return is_loop
    active = {"sums": step.layer, "deltas": step.layer + 1, "changes": step.layer}.get(step.kind)
    return layer == active and not (is_loop and step.kind == "deltas")

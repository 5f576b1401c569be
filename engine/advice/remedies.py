"""Changes of the settings that help, each with the words for its button."""

from typing import Any

import numpy as np

from ..language import tr
from ..settings import Settings
from ..settings.values import plain_number
from .symptoms import SampleFacts

Remedy = tuple[str, dict[str, Any]]


def slower(settings: Settings) -> Remedy:
    rate = min(float(f"{settings.rate / 10:.3g}"), 1.0 if settings.optimiser == "descent" else 0.03)
    return tr("Lower the Rate to {rate}", rate=plain_number(rate)), {"rate": rate}


def calm(settings: Settings, facts: SampleFacts) -> Remedy:
    is_large = max(np.abs(facts.inputs).max(), np.abs(facts.standards).max()) > 5
    if is_large and not (settings.scale_inputs and settings.scale_standards):
        return tr("Scale the Samples"), {"scale_inputs": True, "scale_standards": True}
    return (
        slower(settings)
        if settings.applies("rate")
        else (tr("Add a Little L2"), {"l2": max(0.001, 10 * settings.l2)})
    )


def livelier(settings: Settings) -> Remedy:
    if settings.start_weights == "fixed":
        return tr("Use Random Start Weights"), {"start_weights": "unit"}
    if not settings.biases:
        return tr("Add Biases"), {"biases": True}
    if settings.in_force("input_penalty"):
        return tr("Remove the Input Penalty"), {"input_penalty": 0.0}
    if settings.hidden and min(settings.hidden) < 4:
        return tr("Add Neurons"), {
            "hidden": tuple(max(8, size) for size in settings.hidden),
            "half_size": False,
        }
    if settings.optimiser == "descent" or not settings.hidden:
        return tr("Use Adam"), {"optimiser": "adam", "rate": 0.02}
    return tr("Double the Neurons"), {
        "hidden": tuple(min(2 * size, 10_000) for size in settings.hidden)
    }


def steeper(settings: Settings) -> Remedy:
    """So that more of the error gets through each layer."""
    if "sigmoid" in settings.hidden_activations:
        # Tanh's slope is four times the sigmoid's, and a rate that suited that can overshoot.
        rate = {"rate": min(settings.rate, 0.1)} if settings.applies("rate") else {}
        return tr("Use Tanh"), {"activation": "tanh", "start_weights": "xavier"} | rate
    if settings.start_weights != "he":
        return tr("Use Larger Start Weights"), {"start_weights": "he"}
    return tr("Use Two Hidden Layers"), {"hidden": settings.hidden[:2]}

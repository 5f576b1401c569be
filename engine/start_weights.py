"""Start weights that the user gives, and the settings that they imply."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from .errors import InputError
from .language import tr
from .network import Network, Shape
from .network.layers import LAYER_KINDS, Layer
from .settings import Settings

Layers = list[dict[str, Any]]


def read_start(path: Path) -> Layers:
    """Start weights from JSON: a list of layers, or an object that has one as "layers"."""
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(
            tr("Cannot open {path}: {reason}.", path=path, reason=error.strerror)
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(tr("{path} is not JSON: {reason}.", path=path, reason=error)) from error
    return content.get("layers") or [] if isinstance(content, dict) else content or []


def settings_for_start(start: Any, settings: dict[str, Any]) -> dict[str, Any]:
    try:
        sizes = [len(layer["weights"]) for layer in start]
        has_biases = any(
            np.size(biases) for layer in start if (biases := layer.get("biases")) is not None
        )
        kinds = [_kind_of(layer) for layer in start]
    except (AttributeError, TypeError, LookupError, ValueError):
        sizes, has_biases, kinds = [], False, []
    if not sizes:
        form = '{"weights": [[…]], "biases": […]}'
        raise InputError(tr("Start weights must be a list of {form}.", form=form))
    hidden = tuple(sizes[:-1])
    if Settings(hidden=settings.get("hidden", hidden)).hidden != hidden:
        raise InputError(
            tr(
                "The start weights have hidden layers of {sizes}, not those asked for.",
                sizes=list(hidden),
            )
        )
    feedback = kinds[0].kind if kinds[0].has_loops else "none"
    if hidden and settings.get("feedback", feedback) != feedback:
        raise InputError(
            tr("The start weights have {kind} layers, not those asked for.", kind=kinds[0].label)
        )
    return settings | {
        "feedback": feedback,
        "hidden": hidden,
        "biases": has_biases,
        "half_size": False,
    }


def _kind_of(arrays: dict[str, Any]) -> type[Layer]:
    """The simplest kind of layer that has arrays of all these names."""
    for kind in LAYER_KINDS.values():
        if arrays.keys() <= kind(1, 1, "linear").arrays.keys():
            return kind
    raise LookupError(list(arrays))


def given_network(shape: Shape, start: Layers) -> Network:
    try:
        return Network.from_layers(shape, start)
    except InputError as error:
        raise InputError(
            tr(
                "The start weights do not fit a network of {shape}: {reason}",
                shape=shape,
                reason=error,
            )
        ) from None

"""Neurons and weights, as a lesson file and the window call them."""

import re
from collections.abc import Callable
from typing import Any

from ..errors import InputError
from ..language import in_english, tr
from ..messages import listed, quoted
from ..model import Model
from ..network import Place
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

_JOINT = re.compile(r" to |->|→")


class Names:
    def __init__(self, model: Model) -> None:
        self.shape = shape = model.network.shape
        self._labels = _neuron_labels(model)
        with in_english():
            self._layers = _neuron_labels(model)
        self._places: dict[str, list[Place]] = {}
        for layer, names in enumerate(self._layers):
            for at, name in enumerate(names):
                self._places.setdefault(word(name), []).append(Place(layer, at))
                if 0 < layer < len(shape.layers):
                    short = name.replace("hidden ", "h")
                    self._places.setdefault(short, []).append(Place(layer, at))
        for layer in (0, len(shape.layers)):
            for at in range(shape.sizes[layer]):
                self._places[self.by_number(layer, at)] = [Place(layer, at)]

    def of(self, layer: int, neuron: int) -> str:
        """As the student reads it."""
        return self._labels[layer][neuron]

    def in_a_file(self, layer: int, neuron: int) -> str:
        return self._layers[layer][neuron]

    def by_number(self, layer: int, neuron: int) -> str:
        """For a column whose own name would be misread."""
        if 0 < layer < len(self.shape.layers):
            return self.in_a_file(layer, neuron)
        return f"{'output' if layer else 'input'} {neuron + 1}"

    def ends(self, place: Place) -> dict[str, str]:
        """To fill a text's {neuron} and {source}."""
        source = "" if place.source is None else self.of(place.layer - 1, place.source)
        return {"neuron": self.of(place.layer, place.neuron), "source": source}

    def label(self, place: Place) -> str:
        text = tr("Bias of {neuron}") if place.source is None else tr("Weight {source} → {neuron}")
        return text.format(**self.ends(place))

    def neuron(self, text: str) -> Place:
        """Any but an input."""
        return self._find(text, lambda place: place.layer > 0)

    def weight(self, text: str) -> Place:
        """Such as "x1 to h2", or "bias of y"."""
        text = re.sub(r"^(the )?weight (from |of )?", "", plain(text).casefold())
        if bias := re.fullmatch(r"(?:the )?bias (?:of )?(.+)", text):
            if not self.shape.has_biases:
                raise InputError(tr("This network has no biases."))
            return self.neuron(bias[1])
        if not (joints := list(_JOINT.finditer(text))):
            raise InputError(
                tr("Name a weight as 'x1 to h1' or 'bias of y', not {text}.", text=quoted(text))
            )
        known = (each for each in joints[:20] if word(text[each.end() :]) in self._places)
        joint = next(known, joints[0])
        target = self.neuron(text[joint.end() :])
        source = self._find(text[: joint.start()], lambda place: place.layer == target.layer - 1)
        return target._replace(source=source.neuron)

    def _find(self, text: str, fits: Callable[[Place], bool]) -> Place:
        if found := next(filter(fits, self._places.get(word(text), ())), None):
            return found
        known = [
            name
            for layer, names in enumerate(self._layers)
            if fits(Place(layer, 0))
            for name in names
        ]
        raise InputError(
            tr(
                "No neuron {text} fits here. Choose from {names}.",
                text=quoted(text),
                names=listed(known),
            )
        )


def _neuron_labels(model: Model) -> list[list[str]]:
    shape = model.network.shape
    hidden = (
        [shape.hidden_name(layer, at) for at in range(shape.sizes[layer])]
        for layer in shape.layer_numbers[:-1]
    )
    return [model.input_labels, *hidden, model.output_labels]


def setting_value(name: str, text: str) -> Any:
    """A choice may be given by its label, and a switch as yes or no."""
    text = plain(text).strip("'\" ")
    return DECLARATIONS[name].parse(_VALUES.get(word(text), text))

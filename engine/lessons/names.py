"""Neurons and weights, as a lesson file and the window call them."""

import re
from collections.abc import Callable

from ..errors import InputError
from ..language import in_english, tr
from ..messages import listed, quoted
from ..model import Model
from ..network import Place
from .lines import plain, word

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

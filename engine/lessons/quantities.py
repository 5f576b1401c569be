"""The numbers of one sample's arithmetic that a step can ask for."""

import re
from typing import NamedTuple

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..network import Place
from ..settings import Settings
from .lines import word
from .names import Names

MOST_NEURONS = 20

# Each kind of quantity: its name, and its name where the weight is a bias.
_LABELS = {
    "sum": (tr("Sum of {neuron}"),),
    "value": (tr("Value of {neuron}"),),
    "error": (tr("Error of {neuron}"),),
    "blame": (tr("Blame of {neuron}"),),
    "slope": (tr("Slope of {neuron}"),),
    "delta": (tr("Delta of {neuron}"),),
    "change": (tr("Change of {source} → {neuron}"), tr("Change of the bias of {neuron}")),
    "new": (tr("New weight {source} → {neuron}"), tr("New bias of {neuron}")),
}
_PLAIN = {
    **{"optimiser": "descent", "loss": "squared", "momentum": 0, "flat_spot": 0, "dropout": 0},
    **{"l1": 0, "l2": 0, "input_penalty": 0, "fade": False, "class_weights": "none"},
}


class Quantity(NamedTuple):
    kind: str
    place: Place

    @property
    def id(self) -> str:
        return ":".join(map(str, (self.kind, *self.place[:3])))

    @classmethod
    def with_id(cls, text: str, names: Names) -> "Quantity | None":
        if not (match := re.fullmatch(r"(\w+):(\d{1,3}):(\d{1,3}):(None|\d{1,3})", text)):
            return None
        place = Place(int(match[2]), int(match[3]), None if match[4] == "None" else int(match[4]))
        return cls(match[1], place) if match[1] in _LABELS and names.shape.has(*place) else None

    def label(self, names: Names) -> str:
        return _LABELS[self.kind][-(self.place.source is None)].format(**names.ends(self.place))


def quantity_of(text: str, names: Names, settings: Settings) -> Quantity:
    shape = names.shape
    if shape.has_feedback or settings.is_committee or settings.lags:
        raise InputError(
            tr("A series, a committee or a network with feedback is not worked by hand.")
        )
    if sum(shape.sizes) > MOST_NEURONS or "softmax" in shape.output_activations:
        raise InputError(
            tr("A network to work out has up to {most} neurons, and no softmax.", most=MOST_NEURONS)
        )
    if not (match := re.fullmatch(r"(?:the )?(\w+) (?:of )?(.+)", word(text))) or (
        (kind := {"output": "value"}.get(match[1], match[1])) not in _LABELS
    ):
        raise InputError(
            tr(
                "{text} cannot be worked out. Ask for the sum, value, error, blame, "
                "slope or delta of a neuron, for the 'change of x1 to h1', "
                "or for the 'new weight x1 to h1'.",
                text=quoted(text),
            )
        )
    place = names.weight(match[2]) if kind in ("change", "new") else names.neuron(match[2])
    if kind in ("error", "blame") and (kind == "error") != (place.layer == len(shape.layers)):
        raise InputError(tr("An output has an error, and a hidden neuron has blame."))
    unlike = [name for name, value in _PLAIN.items() if settings.in_force(name) != value]
    if kind not in ("sum", "value", "error") and (unlike or settings.is_perceptron):
        raise InputError(
            tr(
                "Work by hand follows the plain rule of the textbook recipe, "
                "which this step leaves: {settings}.",
                settings=settings.describe(unlike or ["output"]),
            )
        )
    return Quantity(kind, place)

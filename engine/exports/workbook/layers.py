"""The sheets that take the inputs through each layer."""

from collections.abc import Iterator

from ...encoding import CategoryCode
from ...network import ACTIVATIONS
from ...sheet_writer import Book, Formula, Row, headings
from ..formulas import ENCODE_NUMBER, SOFTMAX_POWER
from ..plan import Layer
from .addresses import (
    BIAS_ROW,
    COLUMNS_BEFORE_NEURONS,
    FIRST_SOURCE_ROW,
    POWER_ROW,
    SUM_ROW,
    Addresses,
    across,
    expression,
    letter,
    neuron_value,
)
from .sample import WorkedSample


def add_arithmetic(book: Book, addresses: Addresses, sample: WorkedSample) -> None:
    for layer in addresses.plan.layers:
        widths = [28, *[14] * (1 + len(layer.weights))]
        sheet = book.add_sheet(f"Layer {layer.number}", widths, _layer(addresses, sample, layer))
        sheet.freeze_panes(FIRST_SOURCE_ROW - 1, COLUMNS_BEFORE_NEURONS)


def _layer(addresses: Addresses, sample: WorkedSample, layer: Layer) -> Iterator[Row]:
    plan, number = addresses.plan, layer.number
    values, powers, sums = zip(*_neurons(sample, layer), strict=True)
    yield headings("Neuron", "", *plan.neuron_names(number))
    yield ["Value", None, *values]
    yield ["Power, for softmax", None, *powers] if any(powers) else []
    yield ["Sum", None, *sums]
    yield [] if layer.biases is None else ["Bias", None, *layer.biases.tolist()]
    yield headings("Source", "Its value", *["Weight"] * len(sums))
    sources = map(Formula, _sources(addresses, layer), sample.values[number - 1])
    rows = plan.rows(layer, by_source=True)
    for name, source, weights in zip(plan.neuron_names(number - 1), sources, rows, strict=True):
        yield [name, source, *weights]


def _neurons(sample: WorkedSample, layer: Layer) -> Iterator[Row]:
    """Each neuron's value, power and sum."""
    top, bottom = FIRST_SOURCE_ROW, FIRST_SOURCE_ROW + layer.weights.shape[1] - 1
    for activation, first, end in layer.stretches:
        for neuron in range(first, end):
            column = letter(neuron)
            z = f"SUMPRODUCT($B{top}:$B{bottom},{column}{top}:{column}{bottom})+{column}{BIAS_ROW}"
            if activation == "softmax":
                peak = f"MAX({across(SUM_ROW, first, end)})"
                raised = expression(SOFTMAX_POWER, z=f"{column}{SUM_ROW}", peak=peak)
                power = Formula(raised, sample.powers[layer.number][neuron])
                value = f"{column}{POWER_ROW}/SUM({across(POWER_ROW, first, end)})"
            else:
                power, value = (
                    None,
                    expression(ACTIVATIONS[activation].value, z=f"{column}{SUM_ROW}"),
                )
            yield [
                Formula(value, sample.values[layer.number][neuron]),
                power,
                Formula(z, sample.sums[layer.number][neuron]),
            ]


def _sources(addresses: Addresses, layer: Layer) -> Iterator[str]:
    if layer.number > 1:
        yield from (neuron_value(layer.number - 1, at) for at in range(layer.weights.shape[1]))
        return
    for field in map(addresses.plan.cells.__getitem__, addresses.plan.encoded):
        code, facts = field.code, addresses.facts(field)
        used = facts["counts_as"]
        if isinstance(code, CategoryCode):
            for place, share in zip(code.neuron_classes, code.blend, strict=True):
                yield f"IF({used}=0,{share:.17G},IF({used}={place + 1},1,0))"
        else:
            yield expression(ENCODE_NUMBER, x=used, offset=facts["offset"], scale=facts["scale"])
            if code.marks_gaps:
                yield facts["is_missing"]

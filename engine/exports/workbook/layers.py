"""The sheets that take the inputs through each layer. A committee's members lie side by side."""

import itertools
from collections.abc import Iterator

from xlsxwriter.utility import xl_col_to_name

from ...network import ACTIVATIONS
from ...sheet_writer import Book, Formula, Row, headings
from ..formulas import SOFTMAX_POWER
from ..networks import ExportLayer
from .addresses import BIAS_ROW, FIRST_SOURCE_ROW, POWER_ROW, SUM_ROW, VALUE_ROW, Addresses
from .sample import WorkedSample
from .spelling import encoding, expression


def add_arithmetic(book: Book, addresses: Addresses, sample: WorkedSample) -> None:
    plan = addresses.plan
    for layer in plan.layers:
        widths = [34, *[14] * (1 + len(layer.weights)) * len(plan.voters)]
        rows = _side_by_side(addresses, sample, layer.number)
        sheet = book.add_sheet(f"Layer {layer.number}", widths, rows)
        sheet.freeze_panes(FIRST_SOURCE_ROW - 1, 1 if plan.is_committee else 2)
    if plan.is_committee:
        widths = [14] * (2 + plan.shape.sizes[-1])
        book.add_sheet("Committee", widths, _committee(addresses, sample)).freeze_panes(0, 2)


def _side_by_side(addresses: Addresses, sample: WorkedSample, number: int) -> Iterator[Row]:
    blocks = (_layer(addresses, sample, at, number) for at in range(len(addresses.plan.voters)))
    for rows in zip(*blocks, strict=True):
        yield [*rows[0][:1], *itertools.chain.from_iterable(row[1:] for row in rows)]


def _layer(addresses: Addresses, sample: WorkedSample, member: int, number: int) -> Iterator[Row]:
    plan, voter = addresses.plan, addresses.plan.voters[member]
    layer = voter.layers[number - 1]
    values, powers, sums = zip(*_neurons(addresses, sample, member, layer), strict=True)
    has_sources = number > 1 or not member  # All the members take the same inputs.
    whose = f"Member {voter.number}" * plan.is_committee
    yield headings("Neuron", whose, *plan.neuron_names(number))
    yield ["Value", None, *values]
    yield ["Power, for softmax", None, *powers] if any(powers) else []
    yield ["Sum", None, *sums]
    yield [] if layer.biases is None else ["Bias", None, *layer.biases.tolist()]
    yield headings("Source", "Its value" * has_sources, *["Weight"] * len(sums))
    results = sample.passes[member].values[number - 1]
    sources = map(Formula, _sources(addresses, member, layer), results)
    rows = plan.rows(layer, by_source=True)
    for name, source, weights in zip(plan.neuron_names(number - 1), sources, rows, strict=True):
        yield [name, source if has_sources else None, *weights]


def _neurons(
    addresses: Addresses, sample: WorkedSample, member: int, layer: ExportLayer
) -> Iterator[Row]:
    """Each neuron's value, power and sum."""
    number, worked = layer.number, sample.passes[member]
    powers, sums, biases = (
        addresses.strip(member, number, row)._replace(sheet="")
        for row in (POWER_ROW, SUM_ROW, BIAS_ROW)
    )
    top, bottom = FIRST_SOURCE_ROW, FIRST_SOURCE_ROW + layer.weights.shape[1] - 1
    source = xl_col_to_name(sums.start - 1) if number > 1 else "B"
    for activation, first, end in layer.stretches:
        for neuron in range(first, end):
            own = xl_col_to_name(sums.start + neuron)
            z = f"SUMPRODUCT(${source}{top}:${source}{bottom},{own}{top}:{own}{bottom})"
            if activation == "softmax":
                peak = f"MAX({sums.span(first, end)})"
                raised = expression(SOFTMAX_POWER, z=sums.cell(neuron), peak=peak)
                power = Formula(raised, worked.powers[number][neuron])
                value = f"{powers.cell(neuron)}/SUM({powers.span(first, end)})"
            else:
                power, value = None, expression(ACTIVATIONS[activation].value, z=sums.cell(neuron))
            yield [
                Formula(value, worked.values[number][neuron]),
                power,
                Formula(f"{z}+{biases.cell(neuron)}", worked.sums[number][neuron]),
            ]


def _sources(addresses: Addresses, member: int, layer: ExportLayer) -> Iterator[str]:
    if layer.number > 1:
        earlier = addresses.strip(member, layer.number - 1, VALUE_ROW)
        yield from map(earlier.cell, range(layer.weights.shape[1]))
        return
    for field in addresses.plan.encoded_cells:
        yield from encoding(field, addresses.facts(field))


def _committee(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    plan, last = addresses.plan, len(addresses.plan.layers)
    top, bottom = VALUE_ROW + 3, VALUE_ROW + 2 + len(plan.voters)
    columns = [xl_col_to_name(addresses.outputs.start + at) for at in range(len(sample.outputs))]
    means = (f"SUMPRODUCT($B{top}:$B{bottom},{own}{top}:{own}{bottom})" for own in columns)
    yield headings("Neuron", "", *plan.neuron_names(last))
    yield ["Value", None, *map(Formula, means, sample.outputs)]
    yield []
    yield headings("Member", "Its share", *["Its output"] * len(columns))
    for member, (voter, worked) in enumerate(zip(plan.voters, sample.passes, strict=True)):
        cells = map(addresses.strip(member, last, VALUE_ROW).cell, range(len(columns)))
        yield [f"Member {voter.number}", voter.share, *map(Formula, cells, worked.values[-1])]

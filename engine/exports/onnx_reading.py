"""The part of an ONNX graph that turns cells into the values of input neurons."""

import itertools
from collections.abc import Sequence

import numpy as np

from ..encoding import CategoryCode, NumberCode
from ..grammar import MAX_MAGNITUDE
from .formulas import ENCODE_NUMBER, ENCODE_RAMP
from .onnx_nodes import CATEGORIES, DOUBLE, ML, NUMBERS, STRING, Graph, in_utf8
from .plan import ExportPlan, Field
from .spellings import UNKNOWN, other_spellings


def encoded(graph: Graph, plan: ExportPlan) -> tuple[str, list[str]]:
    """The first layer's sources, and perhaps which cells are doubtful."""
    inputs, wants_doubts = plan.inputs, plan.wants_doubts
    numbers = [field for field in inputs if isinstance(field.code, NumberCode)]
    categories = [(field, field.code) for field in inputs if isinstance(field.code, CategoryCode)]
    parts, neurons, doubts = [], [], []
    if numbers:
        graph.input(NUMBERS, DOUBLE, len(numbers), "The number inputs; NaN is missing.")
        cells, fields, gaps = NUMBERS, numbers, _gaps(graph, numbers)
        if wants_doubts:
            doubts.append(_beyond(graph, fields, gaps))
        if plan.derived:
            cells, fields = _with_derived(graph, plan, gaps)
            gaps = graph.node("IsNaN", cells)
        codes = [field.code for field in fields if isinstance(field.code, NumberCode)]
        fills = graph.constant([code.fill for code in codes], name="if_missing")
        cells = graph.node("Where", gaps, fills, cells)
        parts.append(_scaled(graph, cells, codes))
        neurons += [field.first for field in fields]
        if marked := [at for at, code in enumerate(codes) if code.marks_gaps]:
            parts.append(graph.columns(graph.node("Cast", gaps, to=DOUBLE), marked))
            neurons += [fields[at].first + 1 for at in marked]
        if any(code.knots for code in codes):
            parts.append(_ramps(graph, cells, codes))
            neurons += [neuron for field in fields for neuron in field.ramp_neurons]
    if categories:
        doc = 'The category inputs, by class name; "" is missing.'
        graph.input(CATEGORIES, STRING, len(categories), doc)
    for at, (field, code) in enumerate(categories):
        places = _places(graph, field, code, at)
        parts.append(_switched(graph, code, places))
        neurons += range(field.first, field.end)
        if wants_doubts:
            doubts.append(graph.node("Equal", places, graph.constant(UNKNOWN, np.int64)))
    values = graph.side_by_side(parts)
    if neurons != sorted(neurons):
        values = graph.columns(values, np.argsort(neurons).tolist())
    return values, doubts


def _gaps(graph: Graph, fields: Sequence[Field]) -> str:
    gaps = graph.node("IsNaN", NUMBERS)
    each = (field.column.notation.missing_numbers for field in fields)
    for codes in itertools.zip_longest(*each, fillvalue=np.nan):
        is_code = graph.node("Equal", NUMBERS, graph.constant(codes, name="missing_codes"))
        gaps = graph.node("Or", gaps, is_code)
    return gaps


def _with_derived(graph: Graph, plan: ExportPlan, gaps: str) -> tuple[str, list[Field]]:
    """The numbers that the network takes, with NaN in each gap, and their fields."""
    gap, largest = graph.constant(np.nan, name="gap"), graph.constant(MAX_MAGNITUDE)
    given, cells = graph.node("Where", gaps, gap, NUMBERS), plan.cells
    places = [at for at, field in enumerate(cells) if isinstance(field.code, NumberCode)]
    derived: dict[int, str] = {}
    for at, (_, operation, sources) in enumerate(plan.derived, len(plan.inputs)):
        operands = {
            name: derived.get(place) or graph.columns(given, [places.index(place)])
            for name, place in sources.items()
        }
        value = graph.formula(operation.formula, **operands)
        is_number = graph.node("LessOrEqual", graph.node("Abs", value), largest)
        derived[at] = graph.node("Where", is_number, value, gap)
    taken = [at for at, place in enumerate(places) if cells[place].first < cells[place].end]
    numbers = graph.columns(graph.side_by_side([given, *derived.values()]), taken)
    return numbers, [cells[places[at]] for at in taken]


def _scaled(graph: Graph, cells: str, codes: Sequence[NumberCode]) -> str:
    return graph.formula(
        ENCODE_NUMBER,
        x=cells,
        offset=graph.constant([code.offset for code in codes], name="offsets"),
        scale=graph.constant([code.scale for code in codes], name="scales"),
    )


def _ramps(graph: Graph, cells: str, codes: Sequence[NumberCode]) -> str:
    ramps = ((at, *ends) for at, code in enumerate(codes) for ends in code.ramps)
    places, lows, highs = zip(*ramps, strict=True)
    return graph.formula(
        ENCODE_RAMP,
        x=graph.columns(cells, places),
        low=graph.constant(lows, name="ramp_lows"),
        high=graph.constant(highs, name="ramp_highs"),
    )


def _beyond(graph: Graph, fields: Sequence[Field], gaps: str) -> str:
    lows, highs = map(graph.constant, zip(*(field.ends for field in fields), strict=True))
    below, above = graph.node("Less", NUMBERS, lows), graph.node("Greater", NUMBERS, highs)
    return graph.node("And", graph.node("Or", below, above), graph.node("Not", gaps))


def _places(graph: Graph, field: Field, code: CategoryCode, column: int) -> str:
    """ONNX can neither trim text nor change its case, so the usual spellings are all listed."""
    known = other_spellings(field.column, code) | code.places
    padded = {each: at for word, at in known.items() for each in (word, f" {word}", f"{word} ")}
    places = dict(zip(in_utf8(list(padded)), padded.values(), strict=True))
    return graph.node(
        "LabelEncoder",
        graph.columns(CATEGORIES, [column]),
        domain=ML,
        keys_strings=list(places),
        values_int64s=list(places.values()),
        default_int64=UNKNOWN,
    )


def _switched(graph: Graph, code: CategoryCode, places: str) -> str:
    is_on = graph.node("Equal", places, graph.constant(code.neuron_classes, np.int64))
    is_none = graph.node("Less", places, graph.constant(0, np.int64))
    values = graph.node("Cast", is_on, to=DOUBLE)
    return graph.node("Where", is_none, graph.constant(code.blend, name="blend"), values)

"""A model as an ONNX graph in float64, from cells in the user's units to predictions."""

import itertools
import json
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from ..encoding import CategoryCode, NumberCode
from ..formulas import fold
from ..grammar import MAX_MAGNITUDE
from ..network import ACTIVATIONS
from .formulas import ENCODE_NUMBER, decoding
from .plan import Field, Layer, Plan, one_line
from .replacing import PRODUCER
from .spellings import UNKNOWN, other_spellings

# Old enough for any runtime that is still in use. The package's default is often newer than all.
_IR_VERSION, _OPSET, _ML_OPSET = 8, 17, 3
_ML = "ai.onnx.ml"
_DOUBLE, _STRING = TensorProto.DOUBLE, TensorProto.STRING
_NUMBERS, _CATEGORIES, _OUTPUTS = "numbers", "categories", "outputs"
_DOUBTS = "doubts"


class _Graph:
    """Collects nodes. A value is known by its name."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.inputs: list[ValueInfoProto] = []
        self.outputs: list[ValueInfoProto] = []
        self._names = {_NUMBERS, _CATEGORIES, _OUTPUTS}

    def new_name(self, wish: str) -> str:
        while wish in self._names:
            wish += "_"
        self._names.add(wish)
        return wish

    def constant(self, values: ArrayLike, dtype: type = np.float64, name: str = "") -> str:
        name = self.new_name(name or f"constant_{len(self.constants)}")
        self.constants.append(numpy_helper.from_array(np.array(values, dtype), name))
        return name

    def node(self, operator: str, *operands: str, **attributes: Any) -> str:
        name = self.new_name(f"{operator}_{len(self.nodes)}")
        self.nodes.append(helper.make_node(operator, operands, [name], name, **attributes))
        return name

    def formula(self, formula: str, **names: str) -> str:
        return fold(formula, names, self.constant, self._operation)

    def _operation(self, name: str, *operands: str) -> str:
        if name == "if_above":
            return self.node("Where", self.node("Greater", *operands[:2]), *operands[2:])
        if name == "cos":  # Older runtimes have it only for float32.
            return self.formula("1 - 2 * sin(z / 2) * sin(z / 2)", z=operands[0])
        return self.node(name.capitalize(), *operands)

    def columns(self, matrix: str, which: int | Sequence[int]) -> str:
        """A matrix of several columns, or a vector of one."""
        return self.node("Gather", matrix, self.constant(which, np.int64), axis=1)

    def side_by_side(self, matrices: Sequence[str]) -> str:
        return matrices[0] if len(matrices) == 1 else self.node("Concat", *matrices, axis=1)

    def input(self, name: str, kind: int, width: int, doc: str) -> None:
        self.inputs.append(helper.make_tensor_value_info(name, kind, ["batch", width], doc))

    def output(self, value: str, name: str, kind: int, shape: list[int], doc: str) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, kind, ["batch", *shape], doc))


def write(plan: Plan, stream: BinaryIO) -> None:
    plan.check_fits("An ONNX model")
    graph = _Graph()
    # The standards choose their names first.
    names = [graph.new_name(one_line(field.name)) for field in plan.standards]
    values, doubts = _encoded(graph, plan)
    for layer in plan.layers:
        plan.report((layer.number - 1) / len(plan.layers))
        values = _passed(graph, layer, values)
    for field, name in zip(plan.standards, names, strict=True):
        _predict(graph, field, values, name)
    doc = "The last layer's values. Those of a softmax are the chances of its classes."
    graph.output(values, _OUTPUTS, _DOUBLE, [plan.shape.sizes[-1]], doc)
    if doubts:
        doc = "For each number and then each category: whether training met nothing like it."
        flags = graph.side_by_side(doubts)
        graph.output(flags, graph.new_name(_DOUBTS), TensorProto.BOOL, [len(plan.inputs)], doc)

    opsets = [helper.make_opsetid("", _OPSET)]
    if any(node.domain == _ML for node in graph.nodes):
        opsets.append(helper.make_opsetid(_ML, _ML_OPSET))
    model = helper.make_model(
        helper.make_graph(graph.nodes, "network", graph.inputs, graph.outputs, graph.constants),
        ir_version=_IR_VERSION,
        opset_imports=opsets,
        producer_name=PRODUCER,
        doc_string=f"{plan.title}. The metadata names its tensors' columns.",
    )
    helper.set_model_props(model, _metadata(plan))
    stream.write(model.SerializeToString())


def _encoded(graph: _Graph, plan: Plan) -> tuple[str, list[str]]:
    """The first layer's sources, and perhaps which cells are doubtful."""
    inputs, wants_doubts = plan.inputs, plan.wants_doubts
    numbers = [field for field in inputs if isinstance(field.code, NumberCode)]
    categories = [(field, field.code) for field in inputs if isinstance(field.code, CategoryCode)]
    parts, neurons, doubts = [], [], []
    if numbers:
        graph.input(_NUMBERS, _DOUBLE, len(numbers), "The number inputs; NaN is missing.")
        cells, fields, gaps = _NUMBERS, numbers, _gaps(graph, numbers)
        if wants_doubts:
            doubts.append(_beyond(graph, fields, gaps))
        if plan.derived:
            cells, fields = _with_derived(graph, plan, gaps)
            gaps = graph.node("IsNaN", cells)
        codes = [field.code for field in fields if isinstance(field.code, NumberCode)]
        parts.append(_scaled(graph, cells, codes, gaps))
        neurons += [field.first for field in fields]
        if marked := [at for at, code in enumerate(codes) if code.marks_gaps]:
            parts.append(graph.columns(graph.node("Cast", gaps, to=_DOUBLE), marked))
            neurons += [fields[at].first + 1 for at in marked]
    if categories:
        doc = 'The category inputs, by class name; "" is missing.'
        graph.input(_CATEGORIES, _STRING, len(categories), doc)
    for at, (field, code) in enumerate(categories):
        places = _places(graph, field, code, at)
        parts.append(_switched(graph, code, places))
        neurons += range(field.first, field.end)
        if wants_doubts:
            doubts.append(graph.node("Equal", places, graph.constant(UNKNOWN, np.int64)))
    encoded = graph.side_by_side(parts)
    if neurons != sorted(neurons):
        encoded = graph.columns(encoded, np.argsort(neurons).tolist())
    return encoded, doubts


def _gaps(graph: _Graph, fields: Sequence[Field]) -> str:
    gaps = graph.node("IsNaN", _NUMBERS)
    each = (field.column.notation.missing_numbers for field in fields)
    for codes in itertools.zip_longest(*each, fillvalue=np.nan):
        is_code = graph.node("Equal", _NUMBERS, graph.constant(codes, name="missing_codes"))
        gaps = graph.node("Or", gaps, is_code)
    return gaps


def _with_derived(graph: _Graph, plan: Plan, gaps: str) -> tuple[str, list[Field]]:
    """The numbers that the network takes, with NaN in each gap, and their fields."""
    gap, largest = graph.constant(np.nan, name="gap"), graph.constant(MAX_MAGNITUDE)
    given, cells = graph.node("Where", gaps, gap, _NUMBERS), plan.cells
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


def _scaled(graph: _Graph, cells: str, codes: Sequence[NumberCode], gaps: str) -> str:
    fills = graph.constant([code.fill for code in codes], name="if_missing")
    return graph.formula(
        ENCODE_NUMBER,
        x=graph.node("Where", gaps, fills, cells),
        offset=graph.constant([code.offset for code in codes], name="offsets"),
        scale=graph.constant([code.scale for code in codes], name="scales"),
    )


def _beyond(graph: _Graph, fields: Sequence[Field], gaps: str) -> str:
    lows, highs = map(graph.constant, zip(*(field.ends for field in fields), strict=True))
    below, above = graph.node("Less", _NUMBERS, lows), graph.node("Greater", _NUMBERS, highs)
    return graph.node("And", graph.node("Or", below, above), graph.node("Not", gaps))


def _places(graph: _Graph, field: Field, code: CategoryCode, column: int) -> str:
    """ONNX can neither trim text nor change its case, so the usual spellings are all listed."""
    known = other_spellings(field.column, code) | code.places
    padded = {each: at for word, at in known.items() for each in (word, f" {word}", f"{word} ")}
    places = dict(zip(_in_utf8(list(padded)), padded.values(), strict=True))
    return graph.node(
        "LabelEncoder",
        graph.columns(_CATEGORIES, [column]),
        domain=_ML,
        keys_strings=list(places),
        values_int64s=list(places.values()),
        default_int64=UNKNOWN,
    )


def _switched(graph: _Graph, code: CategoryCode, places: str) -> str:
    is_on = graph.node("Equal", places, graph.constant(code.neuron_classes, np.int64))
    is_none = graph.node("Less", places, graph.constant(0, np.int64))
    values = graph.node("Cast", is_on, to=_DOUBLE)
    return graph.node("Where", is_none, graph.constant(code.blend, name="blend"), values)


def _passed(graph: _Graph, layer: Layer, sources: str) -> str:
    operands = [sources, graph.constant(layer.weights, name=f"weights_{layer.number}")]
    if layer.biases is not None:
        operands.append(graph.constant(layer.biases, name=f"biases_{layer.number}"))
    sums = graph.node("Gemm", *operands, transB=1)
    parts = []
    for activation, first, end in layer.stretches:
        z = sums if len(layer.stretches) == 1 else graph.columns(sums, range(first, end))
        if activation == "softmax":
            parts.append(graph.node("Softmax", z, axis=1))
        else:
            parts.append(graph.formula(ACTIVATIONS[activation].value, z=z))
    return graph.side_by_side(parts)


def _predict(graph: _Graph, field: Field, outputs: str, name: str) -> None:
    code = field.code
    if isinstance(code, NumberCode) and field.threshold:
        number = graph.node("Cast", _is_later_class(graph, field, outputs), to=_DOUBLE)
        graph.output(number, name, _DOUBLE, [], "1 if its chance is above the threshold, or 0.")
        return
    if isinstance(code, NumberCode):
        number = graph.formula(
            decoding(code),
            y=graph.columns(outputs, field.first),
            offset=graph.constant(code.offset),
            scale=graph.constant(code.scale),
            **({} if code.log_shift is None else {"shift": graph.constant(code.log_shift)}),
        )
        graph.output(number, name, _DOUBLE, [], "The predicted number, in the user's units.")
        return
    if code.width > 1:
        classes = code.classes
        votes = graph.columns(outputs, range(field.first, field.end))
        best = graph.node("ArgMax", votes, axis=1, keepdims=0)
    else:
        classes = (code.classes[0], code.classes[-1])
        best = graph.node("Cast", _is_later_class(graph, field, outputs), to=TensorProto.INT64)
    label = graph.node("Gather", graph.constant(_in_utf8(classes), object), best)
    graph.output(label, name, _STRING, [], "The name of the predicted class.")


def _is_later_class(graph: _Graph, field: Field, outputs: str) -> str:
    threshold = graph.constant(field.threshold or 0.5)
    return graph.node("Greater", graph.columns(outputs, field.first), threshold)


def _in_utf8(names: Sequence[str]) -> list[bytes]:
    return [name.encode(errors="replace") for name in names]


def _metadata(plan: Plan) -> dict[str, str]:
    classes = {
        field.name: field.code.classes
        for field in (*plan.inputs, *plan.standards)
        if isinstance(field.code, CategoryCode)
    }
    entries = {
        _NUMBERS: [field.name for field in plan.inputs if field.name not in classes],
        _CATEGORIES: [field.name for field in plan.inputs if field.name in classes],
        "standards": [field.name for field in plan.standards],
        _OUTPUTS: plan.model.output_names,
        "classes": classes,
        "ranges": {field.name: field.ends for field in plan.inputs if field.name not in classes},
    }
    return {key: json.dumps(value) for key, value in entries.items()}

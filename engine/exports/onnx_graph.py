"""A model as an ONNX graph in float64, from cells in the user's units to predictions."""

import json
from typing import BinaryIO

from onnx import TensorProto, helper

from ..encoding import CategoryCode, NumberCode
from ..language import tr
from ..network import ACTIVATIONS
from .accuracy import accuracy
from .formulas import decoding
from .networks import ExportLayer, Voter
from .onnx_nodes import CATEGORIES, DOUBLE, ML, NUMBERS, OUTPUTS, STRING, Graph, in_utf8
from .onnx_reading import encoded
from .plan import ExportPlan, Field, one_line
from .replacing import PRODUCER

# Old enough for any runtime that is still in use. The package's default is often newer than all.
_IR_VERSION, _OPSET, _ML_OPSET = 8, 17, 3
_DOUBTS = "doubts"


def write(plan: ExportPlan, stream: BinaryIO) -> None:
    plan.check_fits(tr("An ONNX model"))
    graph = Graph()
    # The standards choose their names first.
    names = [graph.new_name(one_line(field.name)) for field in plan.standards]
    inputs, doubts = encoded(graph, plan)
    values = graph.node("Sum", *(_vote(graph, plan, voter, inputs) for voter in plan.voters))
    for field, name in zip(plan.standards, names, strict=True):
        _predict(graph, field, values, name)
    doc = "The last layer's values. Those of a softmax are the chances of its classes."
    graph.output(values, OUTPUTS, DOUBLE, [plan.shape.sizes[-1]], doc)
    if doubts:
        doc = "For each number and then each category: whether training met nothing like it."
        flags = graph.side_by_side(doubts)
        graph.output(flags, graph.new_name(_DOUBTS), TensorProto.BOOL, [len(plan.inputs)], doc)

    opsets = [helper.make_opsetid("", _OPSET)]
    if any(node.domain == ML for node in graph.nodes):
        opsets.append(helper.make_opsetid(ML, _ML_OPSET))
    model = helper.make_model(
        helper.make_graph(graph.nodes, "network", graph.inputs, graph.outputs, graph.constants),
        ir_version=_IR_VERSION,
        opset_imports=opsets,
        producer_name=PRODUCER,
        doc_string=" ".join(
            [f"{plan.title}.", *accuracy(plan.model), "The metadata names its tensors' columns."]
        ),
    )
    helper.set_model_props(model, _metadata(plan))
    stream.write(model.SerializeToString())


def _vote(graph: Graph, plan: ExportPlan, voter: Voter, values: str) -> str:
    prefix = f"member_{voter.number}_" * plan.is_committee
    for layer in voter.layers:
        plan.tally.add(layer.weights.size)
        values = _passed(graph, layer, values, prefix)
    return graph.node("Mul", values, graph.constant(voter.share, name=f"{prefix}share"))


def _passed(graph: Graph, layer: ExportLayer, sources: str, prefix: str) -> str:
    operands = [sources, graph.constant(layer.weights, name=f"{prefix}weights_{layer.number}")]
    if layer.biases is not None:
        operands.append(graph.constant(layer.biases, name=f"{prefix}biases_{layer.number}"))
    sums = graph.node("Gemm", *operands, transB=1)
    parts = []
    for activation, first, end in layer.stretches:
        z = sums if len(layer.stretches) == 1 else graph.columns(sums, range(first, end))
        if activation == "softmax":
            parts.append(graph.node("Softmax", z, axis=1))
        else:
            parts.append(graph.formula(ACTIVATIONS[activation].value, z=z))
    return graph.side_by_side(parts)


def _predict(graph: Graph, field: Field, outputs: str, name: str) -> None:
    code = field.code
    if isinstance(code, NumberCode) and field.threshold:
        number = graph.node("Cast", _is_later_class(graph, field, outputs), to=DOUBLE)
        graph.output(number, name, DOUBLE, [], "1 if its chance is above the threshold, or 0.")
        return
    if isinstance(code, NumberCode):
        number = graph.formula(
            decoding(code),
            y=graph.columns(outputs, field.first),
            offset=graph.constant(code.offset),
            scale=graph.constant(code.scale),
            **({} if code.log_shift is None else {"shift": graph.constant(code.log_shift)}),
        )
        graph.output(number, name, DOUBLE, [], "The predicted number, in the user's units.")
        return
    if code.width > 1:
        classes = code.classes
        votes = graph.columns(outputs, range(field.first, field.end))
        best = graph.node("ArgMax", votes, axis=1, keepdims=0)
    else:
        classes = (code.classes[0], code.classes[-1])
        best = graph.node("Cast", _is_later_class(graph, field, outputs), to=TensorProto.INT64)
    label = graph.node("Gather", graph.constant(in_utf8(classes), object), best)
    graph.output(label, name, STRING, [], "The name of the predicted class.")


def _is_later_class(graph: Graph, field: Field, outputs: str) -> str:
    threshold = graph.constant(field.threshold or 0.5)
    return graph.node("Greater", graph.columns(outputs, field.first), threshold)


def _metadata(plan: ExportPlan) -> dict[str, str]:
    classes = {
        field.name: field.code.classes
        for field in (*plan.inputs, *plan.standards)
        if isinstance(field.code, CategoryCode)
    }
    entries: dict[str, object] = {
        NUMBERS: [field.name for field in plan.inputs if field.name not in classes],
        CATEGORIES: [field.name for field in plan.inputs if field.name in classes],
        "standards": [field.name for field in plan.standards],
        OUTPUTS: plan.output_names,
        "classes": classes,
        "ranges": {field.name: field.ends for field in plan.inputs if field.name not in classes},
    }
    if expected := plan.model.expected:
        entries["expected"] = expected.summary()
    return {key: json.dumps(value) for key, value in entries.items()}

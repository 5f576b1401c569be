"""Building an ONNX graph node by node."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from ..formulas import fold

ML = "ai.onnx.ml"
DOUBLE, STRING = TensorProto.DOUBLE, TensorProto.STRING
NUMBERS, CATEGORIES, OUTPUTS = "numbers", "categories", "outputs"


class Graph:
    """Collects nodes. A value is known by its name."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.inputs: list[ValueInfoProto] = []
        self.outputs: list[ValueInfoProto] = []
        self._names = {NUMBERS, CATEGORIES, OUTPUTS}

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


def in_utf8(names: Sequence[str]) -> list[bytes]:
    return [name.encode(errors="replace") for name in names]

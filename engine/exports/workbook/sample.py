"""One typical sample taken through a plan's formulas: what a new workbook shows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...encoding import CategoryCode
from ...formulas import evaluate
from ...network import ACTIVATIONS
from ..formulas import ENCODE_NUMBER, ENCODE_RAMP, SOFTMAX_POWER
from ..networks import ExportLayer, Voter
from ..plan import ExportPlan, Field


@dataclass(frozen=True)
class Pass:
    """Through one network."""

    sums: list[list[float]]  # For each layer; layer 0 has none.
    powers: list[dict[int, float]]  # For each layer, those of its softmax neurons.
    values: list[list[float]]  # For each layer, from 0.

    @classmethod
    def of(cls, voter: Voter, inputs: list[float]) -> Self:
        worked = cls([[]], [{}], [inputs])
        for layer in voter.layers:
            worked._pass_through(layer)
        return worked

    def _pass_through(self, layer: ExportLayer) -> None:
        with np.errstate(all="ignore"):
            weighed = layer.weights @ self.values[-1]
            sums = (weighed if layer.biases is None else weighed + layer.biases).tolist()
        powers: dict[int, float] = {}
        values: list[float] = []
        for activation, first, end in layer.stretches:
            if activation == "softmax":
                peak = max(sums[first:end])
                own = [_evaluate(SOFTMAX_POWER, z=z, peak=peak) for z in sums[first:end]]
                powers.update(enumerate(own, first))
                total = sum(own)
                values += [power / total for power in own]
            else:
                values += [_evaluate(ACTIVATIONS[activation].value, z=z) for z in sums[first:end]]
        self.sums.append(sums)
        self.powers.append(powers)
        self.values.append(values)


@dataclass(frozen=True)
class WorkedSample:
    cells: list[float | str]  # For each input.
    derived: list[float | str]  # For each derived input; "" is a gap.
    passes: list[Pass]  # For each voter.
    outputs: list[float]

    @classmethod
    def of(cls, plan: ExportPlan) -> Self:
        """Each column's median or commonest class, rather than a row of the user's own."""
        cells = [_typical(field) for field in plan.inputs]
        every, fields = [*cells], plan.cells
        for each in plan.derived:
            every.append(_derived(each.field, [every[at] for at in each.sources.values()]))
        encoded = [x for at in plan.encoded for x in _encoded(fields[at], every[at])]
        passes = [Pass.of(voter, encoded) for voter in plan.voters]
        with np.errstate(all="ignore"):
            outputs = np.dot([v.share for v in plan.voters], [each.values[-1] for each in passes])
        return cls(cells, every[len(cells) :], passes, outputs.tolist())

    def prediction(self, standard: Field) -> float | str:
        code, outputs = standard.code, self.outputs[standard.first : standard.end]
        if isinstance(code, CategoryCode):
            return code.classes[code.decode(np.array([outputs]), standard.threshold)[0]]
        return float(code.decode(np.array([outputs]), standard.threshold)[0])


def _typical(field: Field) -> float | str:
    if isinstance(field.code, CategoryCode):
        return field.code.classes[int(np.argmax(field.code.shares))]
    return field.met.typical if field.met else ""


def _derived(field: Field, sources: list[float | str]) -> float | str:
    assert field.column.derivation
    operands = [np.array([np.nan if cell == "" else cell]) for cell in sources]
    (number,) = field.column.derivation.work_out(operands).tolist()
    return "" if np.isnan(number) else number


def _encoded(field: Field, cell: float | str) -> list[float]:
    code = field.code
    if isinstance(code, CategoryCode):
        return [float(place == code.places[str(cell)]) for place in code.neuron_classes]
    x = code.fill if cell == "" else float(cell)
    value = _evaluate(ENCODE_NUMBER, x=x, offset=code.offset, scale=code.scale)
    ramps = [_evaluate(ENCODE_RAMP, x=x, low=low, high=high) for low, high in code.ramps]
    return [value, *[float(cell == "")] * code.marks_gaps, *ramps]


def _evaluate(formula: str, **names: float) -> float:
    with np.errstate(all="ignore"):
        return float(evaluate(formula, **names))

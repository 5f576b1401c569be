"""The colour of a neuron's value. An output has the colour that the map gives its answer."""

import math

import numpy as np

from ...engine import Model, Table
from ...engine.arrays import Floats, Integers
from ...engine.encoding import CategoryCode, NumberCode, spans
from ...engine.network import ACTIVATIONS, Shape
from ..memo import Memo
from .plotted_standard import PlottedStandard

_SCALED_REACH = 2.0  # Scaled inputs are fully coloured this many spreads from their mean.
_RAMP_REACH = 0.5


class Shading:
    """Shades run from −1, at the low end of what a neuron can hold, to 1 at the high end."""

    def __init__(self, model: Model, table: Table) -> None:
        encoder, self._is_series = model.encoder, model.series is not None
        self._standards = PlottedStandard.all_of(model, table)
        self._middles, self._reaches = np.zeros(encoder.input_count), np.ones(encoder.input_count)
        for code, span in zip(encoder.inputs, spans(encoder.inputs), strict=True):
            low, high = -1.0, 1.0
            if isinstance(code, CategoryCode):
                low = 0.0 if code.width == 1 else low
            elif not code.is_as_typed:
                low, high = -_SCALED_REACH, _SCALED_REACH
            elif (met := model.schema.ranges.get(code.column_id)) and met.low < met.high:
                low, high = met.low, met.high
            self._middles[span.start] = (low + high) / 2
            self._reaches[span.start] = (high - low) / 2
            if isinstance(code, NumberCode):
                self._reaches[span.stop - len(code.ramps) : span.stop] = _RAMP_REACH
        # For each output, the class whose colour it has, or −1 where it runs from orange to blue.
        self.classes: Integers = np.full(encoder.output_count, -1)
        for standard in self._standards:
            if len(own := self.classes[standard.outputs]) > 1:
                own[...] = np.arange(len(own))

    def shades(self, shape: Shape, layer: int, values: Floats) -> Floats:
        """`values` has a column for each of the layer's neurons."""
        values = np.nan_to_num(values)
        if layer == 0:
            return (values - self._middles) / self._reaches
        if layer < len(shape.layers):
            low, high = ACTIVATIONS[shape[layer].activation].reach
            return (2 * values - low - high) / (high - low) if high < math.inf else np.tanh(values)
        if self._is_series:  # Its outputs are corrections, scaled like its inputs.
            return values / _SCALED_REACH
        return np.hstack([each.output_shades(values) for each in self._standards])


class KeptShading:
    """A view's shading, made afresh only when more than the weights has changed."""

    def __init__(self) -> None:
        self._memo = Memo()

    def of(self, model: Model, table: Table) -> Shading:
        key = model.encoder, model.schema, model.threshold, table
        return self._memo.get(key, lambda: Shading(model, table))

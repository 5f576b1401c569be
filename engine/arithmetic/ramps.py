"""How a number's ramps get their values."""

from collections.abc import Iterator

from ..encoding import NumberCode, spans
from ..encoding.codes import RAMP
from ..formulas import plain_call, spell
from ..language import tr, tr_as
from .blocks import Block, Equation, Words
from .phrasing import Phrasing


def about_ramps(say: Phrasing) -> Iterator[Block]:
    if say.worked.model.encoder.has_ramps:
        yield Words(
            tr(
                "An input named after a range is a ramp. It is −0.5 up to its low end, rises "
                "evenly, and is 0.5 from its high end on."
            )
        )


def ramp_blocks(say: Phrasing, neuron: int) -> Iterator[Block]:
    """Nothing for an input that is no ramp."""
    codes, values = say.worked.model.encoder.inputs, say.worked.trace.values[0].tolist()
    for code, span in zip(codes, spans(codes), strict=True):
        if isinstance(code, NumberCode) and span.stop - len(code.ramps) <= neuron < span.stop:
            cell = values[span.start] * code.scale + code.offset
            cell *= abs(cell) > 1e-12 * abs(code.offset)  # Scaling leaves noise in place of 0.
            numbers = cell, *code.ramps[neuron - span.stop]
            words = {
                "x": tr_as("in a formula", "cell"),
                "low": tr_as("end of a ramp", "low"),
                "high": tr_as("end of a ramp", "high"),
            }
            names = dict(zip(words, map(say.number, numbers), strict=True))
            steps = [spell(RAMP, each, plain_call) for each in (words, names)]
            yield Words(
                tr(
                    "It is a ramp, which is −0.5 up to its low end, rises evenly, and is 0.5 from "
                    "its high end on."
                )
            )
            yield Equation("x", [*steps, say.number(values[neuron])])

"""Dropout, forward and backward: neurons are silenced at random, and the others scaled up."""

from typing import Any

from llvmlite import ir

from .blocks import block, extent, lines
from .machine.jit import Record, inlined
from .machine.lanes import (
    VECTOR,
    Builder,
    emit_splat,
    if_above,
    instruction,
    lanes,
    load,
    store,
    whole,
)
from .machine.loops import span
from .machine.variant import BY_NEURON, LANES

_WORD = ir.IntType(32)
_WORDS = ir.VectorType(_WORD, LANES)
_SAMPLE_STEP, _UNIT_STEP, _LAYER_STEP = 0x1E3779B1, 0x05EBCA77, 0x27D4EB2F
_LINE_STEP, _LANE_STEP = (_UNIT_STEP, _SAMPLE_STEP) if BY_NEURON else (_SAMPLE_STEP, _UNIT_STEP)
_DRAWS = 2**24


@inlined
def key(seed: int, cycle: int) -> int:
    """Seed, cycle, layer, turn and neuron fix every gate, so there is no state to save."""
    return (seed * 0x5851F42D4C957F2D + cycle + 1) * 0x2545F4914F6CDD1D >> 32


@inlined
def forward(space: Record, layer: Record, number: int, turn: int, rows: int) -> None:
    """`turn` is the first sample's place in the cycle's order."""
    count, length, step = lines(block(layer.values, layer, rows))
    start = space.dropout_key + number * _LAYER_STEP + turn * _SAMPLE_STEP
    threshold, scale = space.dropout * _DRAWS, 1 / (1 - space.dropout)
    for line in span(0, count, 1):
        for along in span(0, length, LANES):
            draws, index = (
                _draw(start + line * _LINE_STEP + along * _LANE_STEP),
                line * step + along,
            )
            gates = if_above(threshold, draws, 0.0, scale)
            store(layer.gates, index, gates)
            store(layer.gated, index, load(layer.values, index) * gates)
    layer.passed = layer.gated


@inlined
def backward(layer: Record, rows: int) -> None:
    for index in span(0, extent(layer, rows), LANES):
        store(layer.deltas, index, load(layer.deltas, index) * load(layer.gates, index))


@instruction(lanes, whole)
def _draw(builder: Builder, counter: Any) -> Any:
    """A whole number below 2^24 for each lane, from a hash of its own counter."""

    def words(value: int) -> Any:
        return _WORDS([value] * LANES)

    bits = emit_splat(builder, builder.trunc(counter, _WORD))
    bits = builder.add(bits, builder.mul(_WORDS(list(range(LANES))), words(_LANE_STEP)))
    for shift, factor in ((16, 0x21F0AAAD), (15, 0x735A2D97)):
        bits = builder.mul(builder.xor(bits, builder.lshr(bits, words(shift))), words(factor))
    return builder.sitofp(builder.lshr(bits, words(8)), VECTOR)

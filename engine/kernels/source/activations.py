"""The table of activations, as loops over whole blocks."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils

from ...network.activations import ACTIVATIONS, Activation
from ..records import ACTIVATION_CODES
from .machine.functions import Functions
from .machine.lanes import INTEGER, Builder, emit_load, emit_store, instruction, lanes, whole
from .machine.variant import LANES


def _for_each(
    builder: Builder, kind: Any, count: Any, emit: Callable[[Activation, Any], None]
) -> None:
    """A loop over the vectors for each activation, and a jump to the one that is wanted."""
    done = builder.append_basic_block()
    choice = builder.switch(kind, done)
    for name, activation in ACTIVATIONS.items():
        choice.add_case(INTEGER(ACTIVATION_CODES[name]), start := builder.append_basic_block())
        builder.position_at_end(start)
        with cgutils.for_range_slice(builder, INTEGER(0), count, INTEGER(LANES)) as (index, _):
            emit(activation, index)
        builder.branch(done)
    builder.position_at_end(done)


@instruction(types.none, whole, whole, whole, whole)
def activate(builder: Builder, kind: Any, values: Any, sums: Any, count: Any) -> None:
    def emit(activation: Activation, index: Any) -> None:
        y = Functions(builder).formula(activation.value, z=emit_load(builder, sums, index))
        emit_store(builder, values, index, y)

    _for_each(builder, kind, count, emit)


@instruction(types.none, whole, whole, whole, whole, whole, lanes)
def times_slope(
    builder: Builder, kind: Any, deltas: Any, values: Any, sums: Any, count: Any, added: Any
) -> None:
    def emit(activation: Activation, index: Any) -> None:
        y, z, delta = (emit_load(builder, each, index) for each in (values, sums, deltas))
        slope = builder.fadd(Functions(builder).formula(activation.slope, y=y, z=z), added)
        emit_store(builder, deltas, index, builder.fmul(delta, slope))

    _for_each(builder, kind, count, emit)

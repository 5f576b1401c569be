"""`span`, a `range` for kernels that only counts upwards.

Numba's own divides to find its length, which takes longer than a small layer's whole loop.
"""

from typing import Any

from numba import extending
from numba.core import cgutils, imputils, types
from numba.core.datamodel import models

from .lanes import Builder, instruction
from .variant import VARIANT


class _SpanType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__(f"Span_{VARIANT.name}", types.int64)


@extending.register_model(_SpanType)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        index = types.EphemeralPointer(types.int64)
        members = [("index", index), ("stop", types.int64), ("step", types.int64)]
        super().__init__(manager, numba_type, members)


@instruction(_SpanType(), types.int64, types.int64, types.int64)
def span(builder: Builder, start: Any, stop: Any, step: Any) -> Any:
    # The loops are short and in vectors already. Unrolling them only adds set-up.
    builder.function.attributes.add("optsize")
    index = cgutils.alloca_once_value(builder, start)
    return cgutils.make_anonymous_struct(builder, [index, stop, step])


@extending.lower_builtin("iternext", _SpanType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(_context: Any, builder: Builder, _signature: Any, arguments: Any, result: Any) -> None:
    slot, stop, step = cgutils.unpack_tuple(builder, arguments[0], 3)
    index = builder.load(slot)
    result.set_valid(builder.icmp_signed("<", index, stop))
    result.yield_(index)
    builder.store(builder.add(index, step, flags=["nsw"]), slot)

"""Counters that threads share, by address."""

import platform
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .lanes import INTEGER, Builder, instruction, whole


def _pointer(builder: Builder, address: Any) -> Any:
    return builder.inttoptr(address, INTEGER.as_pointer())


@instruction(whole, whole)
def observe(builder: Builder, address: Any) -> Any:
    """All that was written before the counter got this value can be seen too."""
    return builder.load_atomic(_pointer(builder, address), "acquire", 8)


@instruction(types.none, whole, whole)
def increase(builder: Builder, address: Any, amount: Any) -> None:
    builder.atomic_rmw("add", _pointer(builder, address), amount, "acq_rel")


@instruction(types.boolean, whole, whole)
def claim(builder: Builder, address: Any, seen: Any) -> Any:
    """Add one, unless another thread has changed the counter since it was seen."""
    more = builder.add(seen, INTEGER(1))
    outcome = builder.cmpxchg(_pointer(builder, address), seen, more, "acq_rel", "monotonic")
    return builder.extract_value(outcome, 1)


@instruction(types.none, whole)
def pause(builder: Builder, _waits: Any) -> None:
    """Lets the other half of a core work while this thread waits."""
    if platform.machine().lower() in ("x86_64", "amd64"):
        kind = ir.FunctionType(ir.VoidType(), [])
        builder.call(
            cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.sse2.pause"), []
        )

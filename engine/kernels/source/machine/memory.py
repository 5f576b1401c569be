"""Records by address, calls by address, and whole runs of numbers."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types

from ... import records
from .jit import Kernel, inlined
from .lanes import INTEGER, Builder, instruction, load, store, whole
from .loops import span
from .variant import LANES


def element_of(dtype: np.dtype) -> Kernel:
    @instruction(numba.from_dtype(dtype), whole, whole)
    def element(builder: Builder, address: Any, index: Any) -> Any:
        start = builder.add(address, builder.mul(index, INTEGER(dtype.itemsize)))
        return builder.inttoptr(start, ir.ArrayType(ir.IntType(8), dtype.itemsize).as_pointer())

    return element


trainer_at, workspace_at, layer_at, tally_at = map(
    element_of, (records.TRAINER, records.WORKSPACE, records.LAYER, records.TALLY)
)


@instruction(types.int64, whole, whole, whole, whole, whole)
def call(builder: Builder, address: Any, *arguments: Any) -> Any:
    """A routine of four arguments that is known only when the run is."""
    kind = ir.FunctionType(INTEGER, [INTEGER] * len(arguments))
    return builder.call(builder.inttoptr(address, kind.as_pointer()), arguments)


@inlined
def copy(target: int, source: int, count: int) -> None:
    for index in span(0, count, LANES):
        store(target, index, load(source, index))


@inlined
def clear(target: int, count: int) -> None:
    for index in span(0, count, LANES):
        store(target, index, 0.0)

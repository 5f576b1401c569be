"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numba
from llvmlite import binding
from numba import types

from ...cache import cached, source_hash
from .variant import VARIANT

# Types that exist only inside compiled code.
Record: TypeAlias = Any
Kernel: TypeAlias = Callable[..., Any]

# No fastmath: it would reorder sums and drop the tests for NaN.
_OPTIONS: dict[str, Any] = {"error_model": "numpy"}
_INLINED: dict[str, Any] = {
    **_OPTIONS,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def inlined(function: Kernel) -> Kernel:
    """For a piece that becomes part of each routine that calls it."""
    return numba.njit(function, **_INLINED)


def routine(function: Kernel) -> Any:
    """For a function of whole numbers and addresses that is compiled once, at once, on its own.

    Other kernels call it by its symbol, so that it is not optimised again inside each of them.
    Python calls it as `routine.call(…)`, without the GIL.
    """
    name = f"{VARIANT.name}.{function.__module__.rpartition('.')[2]}.{function.__name__}"
    symbol = function.__qualname__ = f"{name}.{source_hash()}".replace(".", "_")
    result = types.void if function.__annotations__["return"] is None else types.int64
    signature = result(*[types.int64] * function.__code__.co_argcount)
    built = cached(name, lambda cache: numba.cfunc(signature, cache=cache, **_OPTIONS)(function))
    binding.add_symbol(symbol, built.address)
    external: Any = types.ExternalFunction(symbol, signature)
    external.call, external.address, external.built = built.ctypes, built.address, built
    return external

"""A vector of numbers for numba, and access to memory by address.

LLVM maps the vector onto whatever the processor has. Leaving it to vectorise plain loops costs
more in checks and remainders than a small layer's whole arithmetic.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from .jit import Kernel
from .variant import IS_DOUBLE, LANES, SIZE, VARIANT

Lanes: TypeAlias = Any
Builder: TypeAlias = Any

NUMBER = ir.DoubleType() if IS_DOUBLE else ir.FloatType()
INTEGER = ir.IntType(64)
VECTOR = ir.VectorType(NUMBER, LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(f"Lanes_{VARIANT.name}")


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


lanes, number, whole = _LanesType(), types.float64 if IS_DOUBLE else types.float32, types.int64


def instruction(result: Any, *parameters: Any) -> Callable[[Kernel], Kernel]:
    """Turn `emit(builder, *values)` into a function for kernels. A number fills all lanes."""

    def define(emit: Kernel) -> Kernel:
        def generate(context: Any, builder: Builder, signature: Any, arguments: Any) -> Any:
            given = zip(cgutils.unpack_tuple(builder, arguments[0]), signature.args[0], strict=True)
            values = [
                _convert(context, builder, value, found, wanted)
                for (value, found), wanted in zip(given, parameters, strict=True)
            ]
            return emit(builder, *values) or context.get_dummy_value()

        def resolve(_context: Any, *found: Any) -> Any:
            return result(types.StarArgTuple.from_types(found)), generate

        return extending.intrinsic(resolve)

    return define


def _convert(context: Any, builder: Builder, value: Any, found: Any, wanted: Any) -> Any:
    if wanted == lanes and found != lanes:
        return emit_splat(builder, context.cast(builder, value, found, number))
    return context.cast(builder, value, found, wanted)


def emit_pointer(builder: Builder, address: Any, index: Any, kind: Any = NUMBER) -> Any:
    return builder.gep(builder.inttoptr(address, kind.as_pointer()), [index])


def emit_load(builder: Builder, address: Any, index: Any, kind: Any = VECTOR) -> Any:
    pointer = builder.bitcast(emit_pointer(builder, address, index), kind.as_pointer())
    return builder.load(pointer, align=SIZE)


def emit_store(builder: Builder, address: Any, index: Any, value: Any) -> None:
    pointer = builder.bitcast(emit_pointer(builder, address, index), value.type.as_pointer())
    builder.store(value, pointer, align=SIZE)


def emit_splat(builder: Builder, value: Any, count: int = LANES) -> Any:
    first = builder.insert_element(
        ir.VectorType(value.type, count)(ir.Undefined), value, INTEGER(0)
    )
    return emit_shuffle(builder, first, first, [0] * count)


def emit_shuffle(builder: Builder, a: Any, b: Any, picks: Sequence[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(picks))(list(picks)))


def emit_call(builder: Builder, name: str, *values: Any) -> Any:
    kind = ir.FunctionType(VECTOR, [VECTOR] * len(values))
    function = cgutils.get_or_insert_function(
        builder.module, kind, f"llvm.{name}.v{LANES}f{8 * SIZE}"
    )
    return builder.call(function, values)


def emit_if_above(builder: Builder, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """Lane by lane, `then` where a > b. A NaN takes `otherwise`."""
    return builder.select(builder.fcmp_ordered(">", a, b), then, otherwise)


def emit_first(builder: Builder, count: Any, vector: Any) -> Any:
    """The first `count` lanes, and zero in the others."""
    limit = emit_splat(builder, builder.sitofp(count, NUMBER))
    return emit_if_above(builder, limit, VECTOR(list(range(LANES))), vector, VECTOR(None))


def _emit_folded(builder: Builder, vector: Any, combine: Kernel) -> Any:
    while (half := vector.type.count // 2) > 0:
        halves = (emit_shuffle(builder, vector, vector, range(at, at + half)) for at in (0, half))
        vector = combine(*halves)
    value = builder.extract_element(vector, INTEGER(0))
    return value if IS_DOUBLE else builder.fpext(value, ir.DoubleType())


load = instruction(lanes, whole, whole)(emit_load)
store = instruction(types.none, whole, whole, lanes)(emit_store)
splat = instruction(lanes, number)(emit_splat)
first = instruction(lanes, whole, lanes)(emit_first)
if_above = instruction(lanes, lanes, lanes, lanes, lanes)(emit_if_above)
fma = instruction(lanes, lanes, lanes, lanes)(lambda b, *abc: emit_call(b, "fmuladd", *abc))
magnitude = instruction(lanes, lanes)(lambda builder, a: emit_call(builder, "fabs", a))
root = instruction(lanes, lanes)(lambda builder, a: emit_call(builder, "sqrt", a))
larger = instruction(lanes, lanes, lanes)(lambda builder, a, b: emit_if_above(builder, b, a, b, a))
total = instruction(types.float64, lanes)(lambda builder, a: _emit_folded(builder, a, builder.fadd))
multiplied = instruction(types.float64, lanes)(lambda b, a: _emit_folded(b, a, b.fmul))
greatest = instruction(types.float64, lanes)(
    lambda builder, a: _emit_folded(builder, a, lambda x, y: emit_if_above(builder, y, x, y, x))
)


@instruction(whole, whole, whole)
def at(builder: Builder, address: Any, index: Any) -> Any:
    """The address `index` numbers further on."""
    return builder.add(address, builder.mul(index, INTEGER(SIZE)))


@instruction(whole, whole)
def padded(builder: Builder, count: Any) -> Any:
    """Up to a whole number of vectors."""
    return builder.and_(builder.add(count, INTEGER(LANES - 1)), INTEGER(-LANES))


def _access(numba_type: Any, kind: Any) -> tuple[Kernel, Kernel]:
    def get(builder: Builder, address: Any, index: Any) -> Any:
        return builder.load(emit_pointer(builder, address, index, kind))

    def put(builder: Builder, address: Any, index: Any, value: Any) -> None:
        builder.store(value, emit_pointer(builder, address, index, kind))

    getter = instruction(numba_type, whole, whole)(get)
    return getter, instruction(types.none, whole, whole, numba_type)(put)


read, write = _access(number, NUMBER)
read_whole, write_whole = _access(whole, INTEGER)
read_double, write_double = _access(types.float64, ir.DoubleType())


def _define_operator(name: str, *spellings: Any) -> None:
    def resolve(_context: Any) -> Any:
        return lambda a, b: lanes if lanes in (a, b) else None

    def generate(context: Any, builder: Builder, signature: Any, arguments: Any) -> Any:
        given = zip(arguments, signature.args, strict=True)
        return getattr(builder, name)(*(_convert(context, builder, *each, lanes) for each in given))

    for spelling in spellings:
        extending.type_callable(spelling)(resolve)
        for pair in ((lanes, lanes), (lanes, types.Number), (types.Number, lanes)):
            extending.lower_builtin(spelling, *pair)(generate)


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub, operator.isub)
_define_operator("fmul", operator.mul, operator.imul)
_define_operator("fdiv", operator.truediv)

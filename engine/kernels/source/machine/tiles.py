"""Pieces of matrix products, unrolled so that their sums stay in registers."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .jit import Kernel
from .lanes import (
    INTEGER,
    NUMBER,
    VECTOR,
    Builder,
    emit_call,
    emit_first,
    emit_load,
    emit_pointer,
    emit_shuffle,
    emit_splat,
    emit_store,
    instruction,
    whole,
)
from .variant import IS_DOUBLE, LANES, SIZE

# Depth; the steps between the rows of out, of start, of left and of right; and the steps along
# a row of start and of left.
Steps: TypeAlias = tuple[int, ...]
_STEPS = types.UniTuple(whole, 7)
_tile = instruction(types.none, whole, whole, whole, whole, _STEPS, whole)
_QUAD = 4


def _place(builder: Builder, row: int, step: Any, offset: Any) -> Any:
    return builder.add(builder.mul(INTEGER(row), step), offset)


def _add_product(builder: Builder, slot: Any, a: Any, b: Any) -> None:
    builder.store(emit_call(builder, "fmuladd", a, b, builder.load(slot)), slot)


def _add_in_chains(builder: Builder, slots: list[Any], depth: Any, add_term: Kernel) -> Any:
    """Most of a long sum as four, since each term of one must wait for the last. Gives how many."""
    is_long = builder.icmp_signed(">=", depth, INTEGER(4 * _QUAD))
    done = builder.select(is_long, builder.and_(depth, INTEGER(-_QUAD)), INTEGER(0))
    with builder.if_then(is_long):
        others = [
            [cgutils.alloca_once_value(builder, VECTOR(None)) for _ in slots] for _ in range(3)
        ]
        with cgutils.for_range_slice(builder, INTEGER(0), done, INTEGER(_QUAD)) as (index, _):
            for at, chain in enumerate([slots, *others]):
                add_term([chain], builder.add(index, INTEGER(at)))
        for chains in zip(slots, *others, strict=True):
            a, b, c, d = map(builder.load, chains)
            builder.store(builder.fadd(builder.fadd(a, b), builder.fadd(c, d)), chains[0])
    return done


def spread_tile(rows: int, vectors: int) -> Kernel:
    """Each number of `left` is spread over a vector, and multiplies a row of `right`."""

    @_tile
    def tile(
        builder: Builder, out: Any, start: Any, left: Any, right: Any, steps: Any, column: Any
    ) -> None:
        depth, out_row, start_row, left_row, right_row, start_along, left_along = (
            cgutils.unpack_tuple(builder, steps)
        )
        columns = [builder.add(column, INTEGER(vector * LANES)) for vector in range(vectors)]
        sums = [[cgutils.alloca_once(builder, VECTOR) for _ in columns] for _ in range(rows)]
        with builder.if_else(builder.icmp_signed("==", start_along, INTEGER(0))) as (level, varied):
            with level:
                for row, slots in enumerate(sums):
                    value = emit_load(builder, start, builder.mul(INTEGER(row), start_row), NUMBER)
                    for slot in slots:
                        builder.store(emit_splat(builder, value), slot)
            with varied:
                for row, slots in enumerate(sums):
                    for slot, offset in zip(slots, columns, strict=True):
                        builder.store(
                            emit_load(builder, start, _place(builder, row, start_row, offset)), slot
                        )

        def add_term(sums: list[list[Any]], index: Any) -> None:
            down, along = builder.mul(index, right_row), builder.mul(index, left_along)
            factors = [emit_load(builder, right, builder.add(down, offset)) for offset in columns]
            for row, slots in enumerate(sums):
                value = emit_load(builder, left, _place(builder, row, left_row, along), NUMBER)
                spread = emit_splat(builder, value)
                for slot, factor in zip(slots, factors, strict=True):
                    _add_product(builder, slot, spread, factor)

        done = INTEGER(0)
        if rows == 1 and vectors <= 2 and not IS_DOUBLE:
            done = _add_in_chains(builder, sums[0], depth, add_term)
        with cgutils.for_range(builder, depth, start=done) as loop:
            add_term(sums, loop.index)
        for row, slots in enumerate(sums):
            for slot, offset in zip(slots, columns, strict=True):
                emit_store(builder, out, _place(builder, row, out_row, offset), builder.load(slot))

    return tile


def dot_tile(rows: int, columns: int) -> Kernel:
    """Each row of `left` times each row of `right`, vector by vector, and then across the lanes."""

    @_tile
    def tile(
        builder: Builder, out: Any, start: Any, left: Any, right: Any, steps: Any, column: Any
    ) -> None:
        depth, out_row, start_row, left_row, right_row, start_along, _ = cgutils.unpack_tuple(
            builder, steps
        )
        sums = [cgutils.alloca_once_value(builder, VECTOR(None)) for _ in range(rows * columns)]
        right = builder.add(right, builder.mul(builder.mul(column, right_row), INTEGER(SIZE)))
        with cgutils.for_range_slice(builder, INTEGER(0), depth, INTEGER(LANES)) as (along, _):
            lefts = [
                emit_load(builder, left, _place(builder, r, left_row, along)) for r in range(rows)
            ]
            for at in range(columns):
                factor = emit_load(builder, right, _place(builder, at, right_row, along))
                for row, each in enumerate(lefts):
                    _add_product(builder, sums[row * columns + at], each, factor)
        totals = _totals(builder, list(map(builder.load, sums)))
        is_level = builder.icmp_signed("==", start_along, INTEGER(0))
        for row in range(rows):
            own = _joined(builder, totals, row * columns, columns)
            place = _place(builder, row, start_row, builder.mul(column, start_along))
            before = builder.select(
                is_level, own.type(None), emit_load(builder, start, place, own.type)
            )
            emit_store(
                builder, out, _place(builder, row, out_row, column), builder.fadd(own, before)
            )

    return tile


def _totals(builder: Builder, vectors: list[Any]) -> list[Any]:
    """The sum across each vector, four of them to a short vector."""

    def fold(x: Any, y: Any, these: Sequence[int], those: Sequence[int]) -> Any:
        return builder.fadd(*(_in_quads(builder, x, y, picks) for picks in (these, those)))

    # Each pattern is one instruction for its number type.
    first = ([0, 4, 2, 6], [1, 5, 3, 7]) if IS_DOUBLE else ([0, 2, 4, 6], [1, 3, 5, 7])
    second = ([0, 1, 4, 5], [2, 3, 6, 7]) if IS_DOUBLE else first
    vectors, quads = vectors + vectors[-1:] * (-len(vectors) % _QUAD), []
    for a, b, c, d in zip(*[iter(vectors)] * _QUAD, strict=True):
        sums = fold(fold(a, b, *first), fold(c, d, *first), *second)
        while (half := sums.type.count // 2) >= _QUAD:
            sums = builder.fadd(
                *(emit_shuffle(builder, sums, sums, range(at, at + half)) for at in (0, half))
            )
        quads.append(sums)
    return quads


def _in_quads(builder: Builder, x: Any, y: Any, picks: Sequence[int]) -> Any:
    """The same shuffle within every four lanes: 0 to 3 pick from x, and 4 to 7 from y."""
    starts = range(0, LANES, _QUAD)
    places = [start + pick % _QUAD + LANES * (pick // _QUAD) for start in starts for pick in picks]
    return emit_shuffle(builder, x, y, places)


def _joined(builder: Builder, quads: list[Any], first: int, count: int) -> Any:
    """Some of the totals as one vector."""
    parts = quads[first // _QUAD :][: max(1, count // _QUAD)]
    if count < _QUAD:
        return emit_shuffle(
            builder, parts[0], parts[0], range(first % _QUAD, first % _QUAD + count)
        )
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [emit_shuffle(builder, a, b, range(2 * a.type.count)) for a, b in pairs]
    return parts[0]


@instruction(types.none, *[whole] * 7)
def turn_strip(
    builder: Builder,
    target: Any,
    step: Any,
    source: Any,
    source_step: Any,
    columns: Any,
    count: Any,
    order: Any,
) -> None:
    """Transpose up to one vector's worth of rows: the first `count`, or those named at `order`."""
    last, starts = builder.sub(count, INTEGER(1)), []
    rows = [
        cgutils.alloca_once_value(
            builder,
            builder.select(builder.icmp_signed("<", INTEGER(row), last), INTEGER(row), last),
        )
        for row in range(LANES)
    ]
    with builder.if_then(builder.icmp_signed("!=", order, INTEGER(0))):
        for row in rows:
            builder.store(
                builder.load(emit_pointer(builder, order, builder.load(row), INTEGER)), row
            )
    starts = [builder.mul(builder.load(row), source_step) for row in rows]
    with cgutils.for_range_slice(builder, INTEGER(0), columns, INTEGER(LANES)) as (column, _):
        vectors = _transposed(builder, source, [builder.add(start, column) for start in starts])
        for at, vector in enumerate(vectors):
            place = builder.mul(builder.add(column, INTEGER(at)), step)
            emit_store(builder, target, place, emit_first(builder, count, vector))


def _transposed(builder: Builder, source: Any, starts: list[Any]) -> list[Any]:
    """Loads put each group of four rows in its quad, so only shuffles within quads are left."""
    quad, vectors = ir.VectorType(NUMBER, _QUAD), []
    for offset in range(0, LANES, _QUAD):
        pieces = [
            emit_load(builder, source, builder.add(at, INTEGER(offset)), quad) for at in starts
        ]
        a, b, c, d = (_joined(builder, pieces[row::_QUAD], 0, LANES) for row in range(_QUAD))
        low, high = [0, 4, 1, 5], [2, 6, 3, 7]
        for picks in (low, high):
            ab, cd = _in_quads(builder, a, b, picks), _in_quads(builder, c, d, picks)
            vectors += [_in_quads(builder, ab, cd, half) for half in ([0, 1, 4, 5], [2, 3, 6, 7])]
    return vectors

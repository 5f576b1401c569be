"""The functions that formulas may use, on whole vectors, to the precision of the number type."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from ....formulas import fold
from .lanes import VECTOR, Builder, emit_call, emit_if_above, instruction, lanes
from .variant import IS_DOUBLE, LANES, SIZE, VARIANT

_LOG2_E = 1 / math.log(2)
# Beyond the limit e^x is level. In float32 it is low enough that no product turns subnormal.
_LIMIT, _DEGREE, _MANTISSA, _BIAS = (700.0, 5, 52, 1023) if IS_DOUBLE else (30.0, 3, 23, 127)
# Adding this rounds to a whole number, and leaves that number's exponent in the lowest bits.
_ROUNDER = 1.5 * 2**_MANTISSA + _BIAS
# Padé's approximation: 2^f = P(f) / P(−f).
_PADE = [math.comb(_DEGREE, n) / math.perm(2 * _DEGREE, n) / _LOG2_E**n for n in range(_DEGREE + 1)]
_SINE = [(-1) ** n / math.factorial(2 * n + 1) for n in range(11 if IS_DOUBLE else 6)]
_PI = float(np.array(math.pi, VARIANT.numbers))
_REST_OF_PI = math.pi - _PI + math.sin(math.pi)
_BITS = ir.VectorType(ir.IntType(8 * SIZE), LANES)


def _constant(value: float) -> Any:
    return VECTOR([float(value)] * LANES)


class Functions:
    """Writes each function's instructions. An operand is a vector or a Python number."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder

    def formula(self, formula: str, **names: Any) -> Any:
        return fold(formula, names, _constant, lambda name, *on: getattr(self, name)(*on), None)

    def add(self, a: Any, b: Any) -> Any:
        return self._builder.fadd(*_vectors(a, b))

    def sub(self, a: Any, b: Any) -> Any:
        return self._builder.fsub(*_vectors(a, b))

    def mul(self, a: Any, b: Any) -> Any:
        return self._builder.fmul(*_vectors(a, b))

    def div(self, a: Any, b: Any) -> Any:
        return self._builder.fdiv(*_vectors(a, b))

    def neg(self, a: Any) -> Any:
        return self.sub(0.0, a)

    def if_above(self, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
        return emit_if_above(self._builder, *_vectors(a, b, then, otherwise))

    def max(self, a: Any, b: Any) -> Any:
        """A NaN in `a` stays, here and in `min`."""
        return self.if_above(b, a, b, a)

    def min(self, a: Any, b: Any) -> Any:
        return self.if_above(a, b, b, a)

    def exp(self, x: Any) -> Any:
        return self.div(*self.exp_fraction(x))

    def sigmoid(self, z: Any) -> Any:
        above, below = self.exp_fraction(z)
        return self.div(above, self.add(above, below))

    def tanh(self, z: Any) -> Any:
        above, below = self.exp_fraction(self.add(z, z))
        return self.div(self.sub(above, below), self.add(above, below))

    def sin(self, x: Any) -> Any:
        return self._wave(x, 0.0)

    def cos(self, x: Any) -> Any:
        return self._wave(x, 0.5)

    def exp_fraction(self, x: Any) -> tuple[Any, Any]:
        """e^x = 2^n · 2^f as numerator and denominator, since a sigmoid has to divide anyway."""
        x, builder = self.max(self.min(x, _LIMIT), -_LIMIT), self._builder
        rounded = self._fma(x, _LOG2_E, _ROUNDER)
        f = self._fma(x, _LOG2_E, self.sub(_ROUNDER, rounded))
        even, odd = (self._polynomial(_PADE[start::2], self.mul(f, f)) for start in (0, 1))
        exponent = builder.shl(builder.bitcast(rounded, _BITS), _BITS([_MANTISSA] * LANES))
        above = self.mul(self._fma(f, odd, even), builder.bitcast(exponent, VECTOR))
        return above, self._fma(self.neg(f), odd, even)

    def _wave(self, x: Any, ahead: float) -> Any:
        """sin(x + ahead·π) = ±sin(r), where r is within π/2 of zero."""
        turns = self._floor(self._fma(x, 1 / math.pi, ahead + 0.5))
        back = self.sub(ahead, turns)
        r = self._fma(back, _REST_OF_PI, self._fma(back, _PI, x))
        r = self.max(self.min(r, 1.6), -1.6)  # Where x is too large to have a phase.
        is_odd = self._fma(-2.0, self._floor(self.mul(turns, 0.5)), turns)
        r = self.mul(r, self._fma(-2.0, is_odd, 1.0))
        return self.mul(r, self._polynomial(_SINE, self.mul(r, r)))

    def _polynomial(self, factors: Sequence[float], x: Any) -> Any:
        result = factors[-1]
        for factor in reversed(factors[:-1]):
            result = self._fma(result, x, factor)
        return result

    def _fma(self, a: Any, b: Any, c: Any) -> Any:
        return emit_call(self._builder, "fmuladd", *_vectors(a, b, c))

    def _floor(self, x: Any) -> Any:
        return emit_call(self._builder, "floor", x)


def _vectors(*operands: Any) -> list[Any]:
    return [_constant(each) if isinstance(each, float) else each for each in operands]


@instruction(types.UniTuple(lanes, 2), lanes)
def exp_fraction(builder: Builder, x: Any) -> Any:
    return cgutils.pack_array(builder, Functions(builder).exp_fraction(x))


@instruction(lanes, lanes)
def exp(builder: Builder, x: Any) -> Any:
    return Functions(builder).exp(x)


@instruction(types.UniTuple(lanes, 2), lanes)
def mantissa_and_exponent(builder: Builder, x: Any) -> Any:
    """x = mantissa · 2^exponent, for a positive x. The mantissa is from 1 to 2."""

    def each(bits: int) -> Any:
        return _BITS([bits] * LANES)

    bits, one = builder.bitcast(x, _BITS), _BIAS << _MANTISSA
    mantissa = builder.or_(builder.and_(bits, each(2**_MANTISSA - 1)), each(one))
    # As the lowest bits of 2^_MANTISSA, a whole number needs no conversion.
    raised = builder.or_(builder.lshr(bits, each(_MANTISSA)), each(one + (_MANTISSA << _MANTISSA)))
    exponent = builder.fsub(builder.bitcast(raised, VECTOR), _constant(2**_MANTISSA + _BIAS))
    return cgutils.pack_array(builder, [builder.bitcast(mantissa, VECTOR), exponent])

"""A vector of 16 single-precision lanes for numba kernels, with arithmetic, `min` and `max`.

numba vectorises only long loops, and the papers' layers have about ten units. LLVM maps this type
onto whatever registers the processor has. After an edit here, delete `__pycache__`: numba's
cache does not see it.
"""

import operator
from collections.abc import Callable, Sequence

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic, models, overload, register_model

LANES = 16

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_FUSED = ("contract",)

Values = Sequence[ir.Value]
Intrinsic = tuple[Signature, Callable[..., ir.Value | None]]  # its types, and what writes its code


class _Lanes(types.Type):
    """numba's name for the vector."""


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: object, kind: _Lanes) -> None:
        super().__init__(manager, kind, _VECTOR)


lanes = _Lanes("lanes")


def aligned_zeros(*shape: int) -> np.ndarray:
    """An array that starts on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape))
    spare = np.zeros(size + LANES, np.float32)
    past_boundary = spare.ctypes.data // spare.itemsize % LANES
    start = LANES - past_boundary
    return spare[start : start + size].reshape(shape)


def _address(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
) -> ir.Value:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _VECTOR.as_pointer())


def _shuffled(builder: ir.IRBuilder, vector: ir.Value, order: list[int]) -> ir.Value:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), LANES), order)
    return builder.shuffle_vector(vector, vector, mask)


def _widened(
    context: BaseContext, builder: ir.IRBuilder, kind: types.Type, value: ir.Value
) -> ir.Value:
    if kind == lanes:
        return value
    single = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_VECTOR(None), single, ir.IntType(32)(0))
    return _shuffled(builder, first, [0] * LANES)


def _is_flat_single(array: types.Array) -> bool:
    return array.dtype == types.float32 and array.layout == "C"


@intrinsic
def load(_: object, array: types.Array, start: types.Integer) -> Intrinsic | None:
    """The lanes from flat position `start` of a contiguous array. Bounds are not checked."""

    def build(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
    ) -> ir.Value:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return (lanes(array, types.intp), build) if _is_flat_single(array) else None


@intrinsic
def store(
    _: object, array: types.Array, start: types.Integer, value: types.Type
) -> Intrinsic | None:
    """Write the lanes where `load` would read them."""

    def build(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
    ) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return (types.void(array, types.intp, lanes), build) if _is_flat_single(array) else None


@intrinsic(prefer_literal=True)
def on_stack(_: object, size: types.IntegerLiteral) -> Intrinsic | None:
    """A pointer to room for `size` numbers, which LLVM may keep in registers."""

    def build(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
    ) -> ir.Value:
        return cgutils.alloca_once(builder, ir.FloatType(), size=size.literal_value)

    return types.CPointer(types.float32)(size), build


@intrinsic
def filled(_: object, value: types.Type) -> Intrinsic | None:
    """The same number in every lane."""

    def build(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
    ) -> ir.Value:
        return _widened(context, builder, value, arguments[0])

    return lanes(value), build


@intrinsic
def total(_: object, value: types.Type) -> Intrinsic | None:
    """The sum of the lanes."""

    def build(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
    ) -> ir.Value:
        vector = arguments[0]
        for gap in (8, 4, 2, 1):
            partners = _shuffled(builder, vector, [i ^ gap for i in range(LANES)])
            vector = builder.fadd(vector, partners)
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(lanes), build


@intrinsic
def any_at_most(_: object, value: types.Type, bound: types.Type) -> Intrinsic | None:
    """Whether some lane is no greater than the bound."""

    def build(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
    ) -> ir.Value:
        bounds = _widened(context, builder, bound, arguments[1])
        bits = builder.bitcast(builder.fcmp_ordered("<=", arguments[0], bounds), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(lanes, bound), build


def _define(function: Callable[..., object], emit: Callable[..., ir.Value]) -> None:
    """Let `function` take lanes on one side or both."""

    @intrinsic
    def operation(_: object, left: types.Type, right: types.Type) -> Intrinsic | None:
        def build(
            context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
        ) -> ir.Value:
            a = _widened(context, builder, signature.args[0], arguments[0])
            b = _widened(context, builder, signature.args[1], arguments[1])
            return emit(builder, a, b)

        return lanes(left, right), build

    @overload(function, strict=False)
    def for_lanes(left: types.Type, right: types.Type) -> Callable[..., object] | None:
        if lanes not in (left, right):
            return None
        return lambda left, right: operation(left, right)


_define(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=_FUSED))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=_FUSED))
_define(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=_FUSED))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_define(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))

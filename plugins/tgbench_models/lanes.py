"""A vector of 16 single-precision lanes for numba kernels, with arithmetic, `min` and `max`.

numba vectorises only long loops, and the papers' layers have about ten units. LLVM maps this type
onto whatever registers the processor has. After an edit here, delete `__pycache__`: numba's
cache does not see it.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 16

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_FUSED = ("contract",)


class _Lanes(types.Type):
    pass


lanes = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def aligned_zeros(*shape: int) -> np.ndarray:
    """An array that starts on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape))
    spare = np.zeros(size + LANES, np.float32)
    return spare[-spare.ctypes.data // 4 % LANES :][:size].reshape(shape)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _VECTOR.as_pointer())


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), LANES), order)
    return builder.shuffle_vector(vector, vector, mask)


def _widened(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == lanes:
        return value
    single = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_VECTOR(None), single, ir.IntType(32)(0))
    return _shuffled(builder, first, [0] * LANES)


def _is_flat_single(array: Any) -> bool:
    return array.dtype == types.float32 and array.layout == "C"


@intrinsic
def load(_: Any, array: Any, start: Any) -> Any:
    """The lanes from flat position `start` of a contiguous array. Bounds are not checked."""

    def build(context: Any, builder: Any, *call: Any) -> Any:
        return builder.load(_address(context, builder, *call), align=4)

    return (lanes(array, types.intp), build) if _is_flat_single(array) else None


@intrinsic
def store(_: Any, array: Any, start: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return (types.void(array, types.intp, lanes), build) if _is_flat_single(array) else None


@intrinsic
def filled(_: Any, value: Any) -> Any:
    """The same number in every lane."""
    return lanes(value), lambda context, builder, _, args: _widened(context, builder, value, *args)


@intrinsic
def total(_: Any, value: Any) -> Any:
    """The sum of the lanes."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (vector,) = arguments
        for gap in (8, 4, 2, 1):
            vector = builder.fadd(
                vector, _shuffled(builder, vector, [i ^ gap for i in range(LANES)])
            )
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(lanes), build


def _define(function: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """Let `function` take lanes on one side or both."""

    @intrinsic
    def operation(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pairs = zip(signature.args, arguments, strict=True)
            return emit(builder, *(_widened(context, builder, *pair) for pair in pairs))

        return lanes(left, right), build

    @overload(function, strict=False)
    def _(left: Any, right: Any) -> Any:
        return (lambda left, right: operation(left, right)) if lanes in (left, right) else None


_define(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=_FUSED))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=_FUSED))
_define(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=_FUSED))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_define(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))

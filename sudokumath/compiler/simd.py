"""Compilation of NumPy code to SIMD instructions, by tracing. There is no Sudoku in this file.

A `@simd_function` is run once, at compile time, on tracers in place of its arrays. Each NumPy
operation on a tracer becomes one LLVM instruction on a vector of 16-bit lanes, so Python's loops
are unrolled and straight-line code remains. LLVM lowers that for any processor.

An instruction is emitted when a store first needs it, which keeps few vectors alive at a time. So
a function must not overwrite an entry of an array that a later store depends on.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.codegen import get_host_cpu_features
from numba.core.typing import Signature
from numba.extending import intrinsic

CPU_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
LANES = 32 if "+avx512bw" in CPU_FEATURES else 16

_VECTOR_TYPE = ir.VectorType(ir.IntType(16), LANES)
_ALL_LANES_PREDICATE = ir.VectorType(ir.IntType(1), LANES)([True] * LANES), ir.IntType(32)(LANES)


def _call_intrinsic(builder: ir.IRBuilder, name: str, *values: ir.Value) -> ir.Value:
    function_type = ir.FunctionType(_VECTOR_TYPE, [value.type for value in values])
    full_name = f"llvm.{name}.v{LANES}i16"
    function = cgutils.get_or_insert_function(builder.module, function_type, full_name)
    return builder.call(function, values)


def _emit_or(builder: ir.IRBuilder, a: ir.Value, b: ir.Value) -> ir.Value:
    """Emit a predicated OR: LLVM spends seconds failing to simplify a long chain of plain ones."""
    if a.type == _VECTOR_TYPE:
        return _call_intrinsic(builder, "vp.or", a, b, *_ALL_LANES_PREDICATE)
    return builder.or_(a, b)


_EMITTERS: dict[object, Callable[..., ir.Value]] = {
    np.bitwise_and: ir.IRBuilder.and_,
    np.bitwise_or: _emit_or,
    np.bitwise_xor: ir.IRBuilder.xor,
    np.invert: ir.IRBuilder.not_,
    np.add: ir.IRBuilder.add,
    np.subtract: ir.IRBuilder.sub,
    np.multiply: ir.IRBuilder.mul,
    np.right_shift: ir.IRBuilder.lshr,
    np.negative: ir.IRBuilder.neg,
    np.minimum: lambda builder, a, b: _call_intrinsic(builder, "umin", a, b),
    np.maximum: lambda builder, a, b: _call_intrinsic(builder, "umax", a, b),
    np.where: ir.IRBuilder.select,
    np.bitwise_count: lambda builder, a: _call_intrinsic(builder, "ctpop", a),
    np.less: lambda builder, a, b: builder.icmp_unsigned("<", a, b),
    np.greater: lambda builder, a, b: builder.icmp_unsigned(">", a, b),
}


@cache
def _broadcast_constant(value: int) -> ir.Constant:
    return _VECTOR_TYPE([value] * LANES)


class VectorTracer(np.lib.mixins.NDArrayOperatorsMixin):
    """The tracer for a uint16 or Boolean array of length LANES: an operation, and its operands."""

    def __init__(self, emitter: Callable[..., ir.Value], *operands: VectorTracer | int) -> None:
        self.emitter = emitter
        self.operands = operands
        self.value: ir.Value = None
        self.results: dict[Hashable, VectorTracer] = {}  # for common subexpression elimination

    def emit_value(self, builder: ir.IRBuilder) -> ir.Value:
        """Emit the instructions that are still missing. A load is repeated, to free a register."""
        if self.value is None or not self.operands:
            values = [
                x.emit_value(builder) if isinstance(x, VectorTracer) else _broadcast_constant(x)
                for x in self.operands
            ]
            self.value = self.emitter(builder, *values)
        return self.value

    def __array_function__(
        self, function: object, _: object, operands: Sequence[Any], __: object
    ) -> VectorTracer:
        operands = [x if isinstance(x, VectorTracer) else int(x) for x in operands]
        key = function, *(id(x) if isinstance(x, VectorTracer) else str(x) for x in operands)
        if key not in self.results:
            self.results[key] = VectorTracer(_EMITTERS[function], *operands)
        return self.results[key]

    def __array_ufunc__(self, function: object, _: str, *operands: object, **__: object) -> Any:
        return self.__array_function__(function, None, operands, None)

    def astype(self, _: object) -> VectorTracer:
        """Return the tracer itself, since every lane is 16 bits wide already."""
        return self


class ArrayTracer:
    """The tracer for a contiguous uint16 array, indexed in units of LANES entries."""

    def __init__(self, builder: ir.IRBuilder, data: ir.Value) -> None:
        self.builder = builder
        self.data = builder.bitcast(data, _VECTOR_TYPE.as_pointer())

    def _emit_address(self, index: int) -> ir.Value:
        return self.builder.gep(self.data, [ir.IntType(32)(index)])

    def __getitem__(self, index: int) -> VectorTracer:
        address = self._emit_address(index)
        return VectorTracer(lambda builder: builder.load(address, align=2))

    def __setitem__(self, index: int, vector: VectorTracer) -> None:
        self.builder.store(vector.emit_value(self.builder), self._emit_address(index), align=2)


def shuffle_lanes(first: VectorTracer, second: VectorTracer, indices: list[int]) -> VectorTracer:
    """The lanes at `indices` in the concatenation of two vectors."""
    mask = ir.VectorType(ir.IntType(32), LANES)(indices)
    return VectorTracer(lambda builder, a, b: builder.shuffle_vector(a, b, mask), first, second)


def simd_function(function: Callable[..., None]) -> Callable[..., None]:
    """Make a function of uint16 arrays and constant integers callable from a kernel."""

    def lower_call(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: list[ir.Value]
    ) -> None:
        def create_tracer(numba_type: types.Type, value: ir.Value) -> object:
            if isinstance(numba_type, types.Literal):
                return numba_type.literal_value
            array = context.make_array(numba_type)(context, builder, value)
            return ArrayTracer(builder, array.data)

        # Unless an aligned stack slot is in use, LLVM spills vectors across cache lines.
        slot = cgutils.alloca_once(builder, _VECTOR_TYPE)
        slot.align = 2 * LANES
        builder.asm(ir.FunctionType(ir.VoidType(), [slot.type]), "", "r", [slot], True)
        arguments = cgutils.unpack_tuple(builder, values[0])
        function(*map(create_tracer, signature.args[0], arguments, strict=True))

    compiled: Callable[..., None] = intrinsic(prefer_literal=True)(
        lambda _, *numba_types: (types.none(types.StarArgTuple.from_types(numba_types)), lower_call)
    )
    return compiled

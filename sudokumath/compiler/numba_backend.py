"""The Numba backend: the decorators' options, precompilation, and two bit-counting intrinsics."""

import gc
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

import numba
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.dispatcher import Dispatcher
from numba.core.typing import Signature
from numba.extending import lower_builtin, overload, type_callable

from .._progress import ProgressBar
from ..grid import Array
from .cache import FaultTolerantCache, compute_cache_key
from .python_backend import count_bits, find_lowest_bit


def _create_jit_decorator(**options: bool) -> Callable[[Any], Dispatcher]:
    """A decorator that compiles on first use with these options, and caches the machine code."""

    def decorate_function(function: Any) -> Dispatcher:
        function.__qualname__ = f"{function.__name__}_{compute_cache_key(function)}"
        dispatcher = njit(no_cfunc_wrapper=True, **options)(function)
        with suppress(RuntimeError):  # no directory is writable, so each process compiles
            dispatcher._cache = FaultTolerantCache(function)
        return dispatcher

    return decorate_function


allocating_kernel = _create_jit_decorator()
kernel = _create_jit_decorator(nogil=True, _nrt=False)  # no allocation, so no reference counting
inline_function = njit(inline="always")


def kernel_function[F: Callable[..., object]](function: F) -> F:
    """Let kernels call `function`, specialised for their constants. To Python it is unchanged."""
    options = {"forceinline": True, "_nrt": False, "no_cfunc_wrapper": True}
    overload(function, options, strict=False, prefer_literal=True)(lambda *_: function)
    return function


def convert_table(table: Array) -> Array:
    """Return `table`, which compiled code reads directly."""
    return table


@kernel_function
def store_record(table: Array, index: int, record: Any) -> None:
    """Copy the fields of `record` to `table[index]`."""
    table[index] = record


def precompile_kernel(dispatcher: Dispatcher, *arguments: object, progress: bool) -> None:
    """Compile in another thread, since Numba suppresses a KeyboardInterrupt while it compiles."""

    def compile_signature() -> None:
        was_gc_enabled = gc.isenabled()
        gc.disable()  # garbage collection would take a tenth of the compilation time
        with suppress(Exception):  # the first call raises it again, in the caller's thread
            dispatcher.compile(tuple(map(numba.typeof, arguments)))
        if was_gc_enabled:
            gc.enable()

    if dispatcher.signatures:
        return
    thread = Thread(target=compile_signature, daemon=True)
    thread.start()
    bar_format = "compiling, for this first use [{elapsed}]"
    with ProgressBar("", enabled=progress, bar_format=bar_format) as bar:
        while thread.is_alive():
            thread.join(0.1)
            bar.update(0)


def _register_intrinsic(
    function: Callable[[int], int], emit_instruction: Callable[[ir.IRBuilder, ir.Value], ir.Value]
) -> None:
    """In compiled code, lower each call of `function` to a single instruction."""
    type_callable(function)(lambda _: lambda x: types.int64)

    @lower_builtin(function, types.Integer)
    def lower_call(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: list[ir.Value]
    ) -> ir.Value:
        result = emit_instruction(builder, *values)
        return context.cast(builder, result, *signature.args, types.int64)


_register_intrinsic(count_bits, lambda builder, x: builder.ctpop(x))
_register_intrinsic(find_lowest_bit, lambda builder, x: builder.cttz(x, cgutils.false_bit))

"""Selection of the backend: Numba if it works, and otherwise plain Python. Both offer these names.

- `kernel` marks a function that Python calls and that allocates nothing.
- `kernel_function` marks a function that a kernel calls.
- `inline_function` marks one so large that it must be compiled only once, inside its kernel.
- `allocating_kernel` marks a function that creates arrays or dictionaries.
- `simd_function` marks NumPy code on arrays of `LANES` entries, which become vector registers.
- `convert_table` puts an array in the form that the backend reads fastest.
- `store_record` copies a record into such a table.
- `precompile_kernel` compiles a kernel for some arguments, with a progress bar, and obeys Ctrl-C.
"""

import os
import warnings
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .python_backend import count_bits, find_lowest_bit

__all__ = [
    "COMPILED",
    "LANES",
    "allocating_kernel",
    "convert_table",
    "count_bits",
    "find_lowest_bit",
    "inline_function",
    "kernel",
    "kernel_function",
    "precompile_kernel",
    "shuffle_lanes",
    "simd_function",
    "store_record",
]


def is_numba_usable() -> bool:
    """Whether Numba is installed, enabled and importable. Warn if only the import fails."""
    if find_spec("numba") is None or os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return False
    try:
        import_module("numba")
    except (ImportError, OSError) as error:  # such as a NumPy that is too new for it
        message = f"Numba cannot be imported, so sudokumath runs uncompiled and slower: {error}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
        return False
    return True


COMPILED = is_numba_usable()

if COMPILED or TYPE_CHECKING:
    from .numba_backend import (
        allocating_kernel,
        convert_table,
        inline_function,
        kernel,
        kernel_function,
        precompile_kernel,
        store_record,
    )
    from .simd import LANES, shuffle_lanes, simd_function
else:
    from .python_backend import (
        LANES,
        allocating_kernel,
        convert_table,
        inline_function,
        kernel,
        kernel_function,
        precompile_kernel,
        shuffle_lanes,
        simd_function,
        store_record,
    )

"""The Python backend: the names of `backend`, for running kernels without compiling them."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, SupportsInt

import numpy as np

from ..grid import Array

LANES = 16


def _return_unchanged[F](function: F) -> F:
    return function


kernel = kernel_function = inline_function = _return_unchanged
allocating_kernel = np.errstate(over="ignore")  # compiled integers overflow without a warning


def convert_table(table: Array) -> list[Any]:
    """Convert `table` to lists, and its records to objects, which Python reads much faster."""
    if not table.dtype.names:
        return list(table.tolist())
    columns = {name: table[name].tolist() for name in table.dtype.names}
    return [SimpleNamespace(**{n: columns[n][i] for n in columns}) for i in range(len(table))]


def store_record(table: Any, index: int, record: Any) -> None:
    """Copy the fields of `record` to `table[index]`."""
    vars(table[index]).update(vars(record))


def precompile_kernel(function: object, *arguments: object, progress: bool) -> None:
    """Do nothing, since there is no compiler."""


def count_bits(word: SupportsInt) -> int:
    """The population count of a 64-bit `word`."""
    return (int(word) % 2**64).bit_count()


def find_lowest_bit(word: SupportsInt) -> int:
    """The index of the lowest set bit of `word`, from 0."""
    return (int(word) & -int(word)).bit_length() - 1


def shuffle_lanes(first: Array, second: Array, indices: list[int]) -> Array:
    """The lanes at `indices` in the concatenation of two vectors."""
    return np.concatenate([first, second])[indices]


def simd_function(function: Callable[..., None]) -> Callable[..., None]:
    """Pass each array to `function` reshaped to rows of LANES entries."""
    return lambda *arguments: function(
        *(x.reshape(-1, LANES) if isinstance(x, np.ndarray) else x for x in arguments)
    )

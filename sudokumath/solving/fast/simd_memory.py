"""Allocating, copying and transposing arrays of SIMD vectors. There is no Sudoku in this file."""

from math import prod
from typing import Any

import numpy as np

from ...compiler import LANES, shuffle_lanes, simd_function
from ...grid import Array

CACHE_LINE_BYTES = 64


def allocate_aligned(*shape: int) -> Array:
    """An uninitialised uint16 array that starts on a cache line, so no vector straddles two."""
    buffer = np.empty(2 * prod(shape) + CACHE_LINE_BYTES, np.uint8)
    return np.ndarray(shape, np.uint16, buffer, -buffer.ctypes.data % CACHE_LINE_BYTES)


@simd_function
def copy_vectors(source: Array, target: Array, count: int) -> None:
    """Copy `count` vectors."""
    for i in range(count):
        target[i] = source[i]


@simd_function
def transpose_block(source: Array, source_stride: int, target: Array, target_stride: int) -> None:
    """Transpose a LANES × LANES block. The strides are in vectors.

    Three interleavings transpose every 8 × 8 tile, and then the tiles are exchanged.
    """
    rows = [source[i * source_stride] for i in range(LANES)]
    interleaving = [j - j % 8 + j % 8 // 2 + LANES * (j % 2) for j in range(LANES)]
    for bit in 4, 2, 1:
        rows = _shuffle_row_pairs(rows, bit, interleaving, offset=4)
    for bit in range(8, LANES // 2 + 1, 8):
        exchange = [j - bit + LANES if j & bit else j for j in range(LANES)]
        rows = _shuffle_row_pairs(rows, bit, exchange, offset=bit)
    for i, row in enumerate(rows):
        target[i * target_stride] = row


def _shuffle_row_pairs(rows: list[Any], bit: int, indices: list[int], offset: int) -> list[Any]:
    """Shuffle each two rows that differ in `bit`, adding `offset` to `indices` for the second."""
    shifted = [index + offset for index in indices]
    return [
        shuffle_lanes(rows[i & ~bit], rows[i | bit], shifted if i & bit else indices)
        for i in range(LANES)
    ]

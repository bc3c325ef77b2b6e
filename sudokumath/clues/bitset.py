"""Sets of cells as bitsets of two 64-bit words: the cells outside one band, and those inside it.

A cell is identified by its *bit index*, which counts on from the first word to the second. In
Python a set of cells is a Boolean *mask* of shape (N, N).
"""

import numpy as np

from ..compiler import count_bits, find_lowest_bit, kernel_function
from ..grid import Array, Box

Bitset = tuple[int, int]
BitsetLike = Bitset | Array  # an array of shape (2,) is read in the same way

EMPTY_SET = 0, 0
UNIVERSAL_SET = -1, -1
WORD_BITS = 64


def count_search_bands(box: Box) -> int:
    """The number of bands. If a box is a single line, any three groups of rows will do."""
    return box.columns if min(box) > 1 else min(box.side, 3)


def make_band_mask(box: Box, band: int) -> Array:
    """The mask of the cells in `band`."""
    band_by_row = np.arange(box.side) * count_search_bands(box) // box.side
    return np.repeat(band_by_row[:, None] == band, box.side, axis=1)


def assign_bit_indices(band_mask: Array) -> Array:
    """The bit index of each cell, of shape (N, N). No side up to 9 needs a word's sign bit."""
    bit_indices = np.empty(band_mask.shape, np.int64)
    bit_indices[~band_mask] = np.arange(np.sum(~band_mask))
    bit_indices[band_mask] = WORD_BITS + np.arange(np.sum(band_mask))
    return bit_indices


def pack_words(bits: Array) -> Array:
    """Pack the last axis of a Boolean array into int64 words."""
    packed: Array = np.packbits(np.ascontiguousarray(bits), axis=-1, bitorder="little")
    return packed.view("<i8")


def masks_to_bitsets(masks: Array, bit_indices: Array) -> Array:
    """Convert masks of shape (..., N, N) to bitsets of shape (..., 2)."""
    bits = np.zeros((*masks.shape[:-2], 2 * WORD_BITS), bool)
    bits[..., bit_indices] = masks
    return pack_words(bits)


def bitsets_to_masks(bitsets: Array, bit_indices: Array) -> Array:
    """Convert bitsets of shape (..., 2) to masks of shape (..., N, N)."""
    return np.array(bitsets[..., bit_indices // WORD_BITS] >> bit_indices % WORD_BITS & 1, bool)


@kernel_function
def is_outside_band(cell: int) -> bool:
    """Whether the bit index `cell` is in the first word."""
    return cell < WORD_BITS


@kernel_function
def count_cells(cells: BitsetLike) -> int:
    """The size of a set."""
    return int(count_bits(cells[0]) + count_bits(cells[1]))


@kernel_function
def find_first_cell(cells: BitsetLike) -> int:
    """The lowest bit index in a non-empty set."""
    return int(find_lowest_bit(cells[0]) if cells[0] else WORD_BITS + find_lowest_bit(cells[1]))


@kernel_function
def make_singleton(cell: int) -> Bitset:
    """The set that contains only `cell`."""
    return (1 << cell, 0) if is_outside_band(cell) else (0, 1 << (cell - WORD_BITS))


@kernel_function
def unite_bitsets(a: BitsetLike, b: BitsetLike) -> Bitset:
    """The cells in `a` or `b`."""
    return a[0] | b[0], a[1] | b[1]


@kernel_function
def intersect_bitsets(a: BitsetLike, b: BitsetLike) -> Bitset:
    """The cells in both `a` and `b`."""
    return a[0] & b[0], a[1] & b[1]


@kernel_function
def subtract_bitsets(a: BitsetLike, b: BitsetLike) -> Bitset:
    """The cells in `a` but not in `b`."""
    return a[0] & ~b[0], a[1] & ~b[1]


@kernel_function
def has_intersection(a: BitsetLike, b: BitsetLike) -> bool:
    """Whether some cell is in both `a` and `b`."""
    return bool(a[0] & b[0] | a[1] & b[1])


@kernel_function
def store_bitset(destination: Array, cells: BitsetLike) -> None:
    """Copy `cells` into an array of shape (2,)."""
    destination[0] = cells[0]
    destination[1] = cells[1]

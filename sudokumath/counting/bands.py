"""Counting grids band by band: only the sets of digits in a band's columns matter to the rest.

A box's columns *split* the digits into sets, taken in no order. A band's *profile* lists the
splits of its boxes, and is *anchored* if the first is split number 0. Digits count from 0 here,
and a box has h rows and w columns.

References
----------
Felgenhauer and Jarvis (2006), Mathematics of Sudoku I.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import permutations
from math import factorial
from typing import NamedTuple

import numpy as np

from ..errors import SudokuError
from ..grid import Array, Box, format_box
from ..symmetry.orbits import orbit_labels
from ..symmetry.permutations import line_swaps

__all__ = [
    "Splits",
    "compute_profile_classes",
    "count_bands",
    "count_completions",
    "label_profiles",
    "list_box_fillings",
    "list_lower_splits",
]

#: The shapes whose anchored profiles are few enough to list, oriented to give two or three bands.
BAND_METHOD_BOXES = [(2, 2), (3, 2), (4, 2), (3, 3)]


def normalise_box_shape(box: Box) -> Box:
    """Return `box` or its transpose, whichever is in BAND_METHOD_BOXES."""
    shape = Box(max(box), min(box))
    if shape not in BAND_METHOD_BOXES:
        raise SudokuError(
            f"box must be 2 × 2, 2 × 3, 2 × 4 or 3 × 3, either way round, got {format_box(box)}"
        )
    return shape


def count_grids_by_bands(box: Box) -> int:
    """The number of grids for a shape in BAND_METHOD_BOXES."""
    splits = Splits(box)
    anchored_count = sum(c.grid_count for c in compute_profile_classes(splits))
    return int(len(splits.columns) * factorial(box.columns) ** box.rows * anchored_count)


class Splits:
    """The splits of a box, numbered. In split s, the digit d is in the column `columns[s, d]`.

    >>> Splits(Box(2, 2)).columns.tolist()
    [[0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0]]
    """

    def __init__(self, box: Box) -> None:
        self.box = box
        h, w = box
        assignments = np.indices((w,) * box.side).reshape(box.side, -1).T  # a column for each digit
        assignments = assignments[(np.sort(assignments) == np.arange(box.side) // h).all(axis=1)]
        self._radix_powers = w ** np.arange(box.side)[::-1]
        column_orders = np.array(list(permutations(range(w))))
        keys = (column_orders[:, assignments] @ self._radix_powers).min(axis=0)
        _, first_indices, split_indices = np.unique(keys, return_index=True, return_inverse=True)
        self._index_by_code = np.full(w**box.side, -1)
        self._index_by_code[assignments @ self._radix_powers] = split_indices
        self.columns = assignments[first_indices]
        # Row s is the action on the splits of a relabelling that turns split s into split 0.
        self._anchoring = self.relabel_splits(np.argsort(self.columns, kind="stable")).T.copy()

    def find_index(self, columns: Array) -> Array:
        """The split that puts each digit in the given column, or −1 if the columns are uneven."""
        indices: Array = self._index_by_code[columns @ self._radix_powers]
        return indices

    def relabel_splits(self, digits: Array) -> Array:
        """What each split becomes when the digit `digits[d]` is renamed d."""
        return self.find_index(self.columns[:, digits])

    def compute_anchored_index(self, first: Array, *others: Array) -> Array:
        """Relabel a profile, or arrays of them, to anchor it, and return its index."""
        index = self._anchoring[first, others[0]]
        for split in others[1:]:
            index = index * len(self.columns) + self._anchoring[first, split]
        return np.asarray(index)

    def list_anchored_profiles(self) -> Array:
        """Every anchored profile, one to a row, in order of index."""
        h = self.box.rows
        return np.indices((1, *[len(self.columns)] * (h - 1))).reshape(h, -1).T


class ProfileClass(NamedTuple):
    """Anchored profiles that differ only by relabelling and by the order of the boxes."""

    profile: Array  # the first of them
    size: int
    filling_count: int  # the bands with given columns that have one of these profiles
    completion_count: int  # of one such band to a grid

    @property
    def grid_count(self) -> int:
        """The grids whose top band has one of these profiles, in a given order of its columns."""
        return self.size * self.filling_count * self.completion_count


def compute_profile_classes(splits: Splits) -> list[ProfileClass]:
    """The classes, each with its size, its bands and their completions.

    >>> [c[1:] for c in compute_profile_classes(Splits(Box(2, 2)))]
    [(1, 4, 4), (2, 2, 2)]
    """
    first_indices, class_by_profile, sizes = np.unique(
        label_profiles(splits), return_inverse=True, return_counts=True
    )
    profiles = splits.list_anchored_profiles()[first_indices]
    filling_counts = np.array([count_bands(splits.box, splits.columns[p]) for p in profiles])
    filling_count_by_profile = filling_counts[class_by_profile]
    return [
        ProfileClass(
            p, int(size), int(count), count_completions(splits, p, filling_count_by_profile)
        )
        for p, size, count in zip(profiles, sizes, filling_counts, strict=True)
    ]


def label_profiles(splits: Splits) -> Array:
    """Label each anchored profile by the least index in its class.

    >>> label_profiles(Splits(Box(2, 2))).tolist()
    [0, 1, 1]
    """
    h, w = splits.box
    all_splits = np.arange(len(splits.columns))
    profiles = np.ix_(all_splits[:1], *[all_splits] * (h - 1))  # an axis for each box
    relabellings = [splits.relabel_splits(digits) for digits in line_swaps(w, h)]
    images = [[relabelling[split] for split in profiles] for relabelling in relabellings]
    # Anchoring after a swap of boxes is many-to-one, but it too stays within a class.
    images += [[profiles[k] for k in box_order] for box_order in line_swaps(1, h)]
    indices = [np.ravel(splits.compute_anchored_index(*image)) for image in images]
    return orbit_labels(len(all_splits) ** (h - 1), indices)


def list_box_fillings(box: Box, columns: Array) -> Array:
    """Each way to fill a box that has digit d in `columns[d]`, as a mask of pairs (row, digit).

    >>> [f"{mask:08b}" for mask in list_box_fillings(Box(2, 2), np.array([0, 0, 1, 1]))]
    ['10100101', '01101001', '10010110', '01011010']
    """
    row_orders = np.array(list(permutations(range(box.rows))), np.int64)
    digits = np.argsort(columns, kind="stable").reshape(box.columns, 1, box.rows)
    column_masks = (1 << row_orders * box.side + digits).sum(axis=2)  # by column and row order
    masks: Array = reduce(np.bitwise_or.outer, column_masks).ravel()
    return masks


def list_bands(box: Box, fillings: Sequence[Array]) -> Array:
    """The bands whose first column increases, one to a row, given the fillings of each box."""
    first, *middle, last = fillings
    used = first[: len(first) // factorial(box.rows)]
    chosen = [used]
    for masks in middle:
        disjoint_pairs = np.flatnonzero(used[:, None] & masks == 0)
        band_indices, mask_indices = np.divmod(disjoint_pairs, len(masks))
        chosen = [*(earlier[band_indices] for earlier in chosen), masks[mask_indices]]
        used = used[band_indices] | masks[mask_indices]
    required = used ^ (2 ** (box.rows * box.side) - 1)  # of the last box
    available = np.sort(last)
    is_available = available.take(available.searchsorted(required), mode="clip") == required
    return np.compress(is_available, [*chosen, required], axis=1).T


def count_bands(box: Box, columns: Array) -> int:
    """The number of bands in which box k has the digit d in its column `columns[k, d]`.

    >>> count_bands(Box(2, 2), np.array([[0, 0, 1, 1], [0, 1, 0, 1]]))
    2
    """
    fillings = [list_box_fillings(box, box_columns) for box_columns in columns]
    return factorial(box.rows) * len(list_bands(box, fillings))


@lru_cache(maxsize=280)  # the number of splits at side 9
def list_stack_assignments(splits: Splits, top_split: int) -> Array:
    """The ways to assign a stack's digits to columns: [j, b, d] is the column of d in band b."""
    w = splits.box.columns
    side = splits.box.side
    # A digit is in each column once, so its offsets from the top band's column are a permutation.
    offsets = np.array([(0, *shifts) for shifts in permutations(range(1, w))])
    choices = np.indices((len(offsets),) * side).reshape(side, -1).T
    columns = (splits.columns[top_split] + offsets[choices].transpose(0, 2, 1)) % w
    return np.compress((splits.find_index(columns) >= 0).all(axis=1), columns, axis=0)


def list_lower_splits(splits: Splits, top_split: int) -> Array:
    """Entry [i, j] is the split that stack assignment j gives to lower band i.

    >>> list_lower_splits(Splits(Box(3, 3)), 0).shape
    (2, 56)
    """
    return splits.find_index(list_stack_assignments(splits, top_split)).T[1:]


def count_lower_bands(
    splits: Splits, lower_splits: Iterable[Array], filling_counts: Array
) -> Array:
    """The ways to fill the lower bands, with an axis for the assignment in each stack."""
    bands = zip(*lower_splits, strict=True)
    profiles = (splits.compute_anchored_index(*np.ix_(*band)) for band in bands)
    return reduce(np.multiply, map(np.asarray(filling_counts, np.int64).take, profiles))


def count_completions(splits: Splits, profile: Array, filling_counts: Array) -> int:
    """The completions of a top band, given the number of bands for each anchored profile.

    >>> count_completions(Splits(Box(2, 2)), np.array([0, 1]), np.array([4, 2, 2]))
    2
    """
    first, *others = (list_lower_splits(splits, top_split) for top_split in profile)
    # The lower bands can be permuted, so fix the columns of digit 0 in the first stack.
    order_count = factorial(splits.box.columns - 1)
    first = first[:, : first.shape[1] // order_count]
    return order_count * int(count_lower_bands(splits, [first, *others], filling_counts).sum())

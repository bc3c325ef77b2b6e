"""Counting the grids that have two bands, so boxes of h rows and two columns.

Each lower column holds the digits that the upper one lacks, which are those of the other column
of its box. So if B top bands have given column sets, B bottom bands fit under each of them, and
the number of grids is the sum of B² over all lists of column sets.

A digit's *signature* has a bit for each box, which says whether the digit is in its left or its
right column. Up to relabelling, a list of column sets is the sorted list of the signatures.

References
----------
OEIS A291187, the numbers of Sudoku grids with boxes of 2 × n.
"""

from collections import Counter
from itertools import combinations, permutations
from math import factorial

import numpy as np

from .._progress import ProgressBar
from ..grid import Array
from .latin import Factorisations, precompile_factorisation_kernels, rows_to_bytes

Signatures = bytes  # one for each digit, in increasing order


def count_two_band_grids(height: int, *, progress: bool = True) -> int:
    """The number of grids with boxes of `height` rows and two columns, for heights up to 5.

    >>> count_two_band_grids(3)
    28200960
    """
    class_sizes = Counter({bytes(2 * height): 1})  # how many lists of column sets each stands for
    for box_count in range(1, height + 1):
        class_sizes = merge_orbits(append_box(class_sizes), box_count)

    precompile_factorisation_kernels(progress=progress)
    factorisations = Factorisations()
    grid_count = 0
    with ProgressBar("classes", enabled=progress, total=len(class_sizes)) as bar:
        for signatures, class_size in class_sizes.items():
            # A row of a band is a perfect matching of the digits with their columns.
            graph = signatures_to_graph(signatures)
            filling_count = factorial(height) * factorisations[graph.tobytes()]
            grid_count += class_size * filling_count**2
            bar.update(1)
    return grid_count


def append_box(class_sizes: Counter[Signatures]) -> Counter[Signatures]:
    """Send half of the digits to the right column of a new box, in every way."""
    extended_sizes = Counter[Signatures]()
    for signatures, size in class_sizes.items():
        for right_digits in combinations(range(len(signatures)), len(signatures) // 2):
            extended = (2 * bits + (digit in right_digits) for digit, bits in enumerate(signatures))
            extended_sizes[bytes(sorted(extended))] += size
    return extended_sizes


def merge_orbits(class_sizes: Counter[Signatures], box_count: int) -> Counter[Signatures]:
    """Merge the classes that differ only in the order of the boxes and of their columns."""
    actions = list_signature_permutations(box_count)
    unmerged = dict(class_sizes)
    merged = Counter[Signatures]()
    for signatures in class_sizes:
        if signatures in unmerged:
            orbit = rows_to_bytes(np.sort(actions.take(list(signatures), axis=1)))
            merged[signatures] = sum(unmerged.pop(image) for image in unmerged.keys() & orbit)
    return merged


def list_signature_permutations(box_count: int) -> Array:
    """The image of each signature, with a row for each order of the boxes and of their columns."""
    signatures = np.arange(2**box_count)
    return np.array(
        [
            sum((signatures >> old & 1) << new for new, old in enumerate(box_order)) ^ swap_mask
            for box_order in permutations(range(box_count))
            for swap_mask in signatures
        ],
        np.uint8,
    )


def signatures_to_graph(signatures: Signatures) -> Array:
    """For each digit, a mask of the columns that hold it."""
    boxes = range(len(signatures) // 2)
    masks = [sum(1 << 2 * box + (bits >> box & 1) for box in boxes) for bits in signatures]
    return np.array(masks, np.int16)

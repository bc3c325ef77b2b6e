"""The conjugacy classes of the group of moves."""

from itertools import combinations_with_replacement, permutations, product

import numpy as np

from ..grid import Array, Box
from .orbits import orbit_labels
from .permutations import line_move, line_swaps, transposition

__all__ = ["list_line_classes", "list_move_classes"]


def list_line_orders(band_count: int, band_size: int) -> Array:
    """Every order of the rows (or columns) that keeps the bands together: a wreath product."""
    outer = np.array(list(permutations(range(band_count))))
    inner = np.array(list(product(permutations(range(band_size)), repeat=band_count)))
    return np.reshape(band_size * outer[:, None, :, None] + inner, (-1, band_count * band_size))


def list_line_classes(band_count: int, band_size: int) -> list[tuple[Array, int]]:
    """One member of each conjugacy class of `list_line_orders`, with the size of its class.

    >>> sorted(size for _, size in list_line_classes(2, 2))
    [1, 1, 2, 2, 2]
    """
    group = list_line_orders(band_count, band_size)
    index_by_key = {order.tobytes(): i for i, order in enumerate(group)}
    conjugations = [
        np.array([index_by_key[swap[order[swap]].tobytes()] for order in group])
        for swap in line_swaps(band_count, band_size)
    ]
    least_indices, sizes = np.unique(orbit_labels(len(group), conjugations), return_counts=True)
    return list(zip(group[least_indices], sizes.tolist(), strict=True))


def list_move_classes(box: Box) -> list[tuple[Array, int]]:
    """One move from each conjugacy class, with the size of its class. The identity is first.

    >>> len(list_move_classes(Box(2, 2)))
    20
    """
    row_classes = list_line_classes(box.columns, box.rows)
    if box.rows != box.columns:
        pairs = product(row_classes, list_line_classes(box.rows, box.columns))
        return [(line_move(a, b), a_size * b_size) for (a, a_size), (b, b_size) in pairs]
    untransposed = [
        (line_move(a, b), a_size * b_size * (1 if a is b else 2))
        for (a, a_size), (b, b_size) in combinations_with_replacement(row_classes, 2)
    ]
    identity = np.arange(box.side)
    line_group_order = sum(size for _, size in row_classes)
    transposed = [
        (line_move(rows, identity)[transposition(box.side)], line_group_order * size)
        for rows, size in row_classes
    ]
    return untransposed + transposed

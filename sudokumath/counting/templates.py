"""Templates, and the blocks into which a move groups them.

A *template* is a set of cells, one in each unit. A *block* of a move is an orbit of pairwise
disjoint templates.
"""

import numpy as np

from ..grid import Array, Box
from ..symmetry.orbits import orbit_labels

__all__ = ["compute_block_lengths", "compute_cycle_bits"]


def list_templates(box: Box) -> Array:
    """Every template, one to a row, as the indices of its cells from the top row down."""
    templates = np.zeros((1, 0), np.intp)
    columns = np.arange(box.side)
    for row in range(box.side):
        rows_above, columns_above = np.divmod(templates[:, :, None], box.side)
        is_same_box = box.number((rows_above, columns_above)) == box.number((row, columns))
        parents, choices = np.nonzero(~((columns_above == columns) | is_same_box).any(axis=1))
        templates = np.column_stack([templates[parents], row * box.side + choices])
    return templates


def build_incidence_bitsets(templates: Array) -> Array:
    """For each cell, a packed bitset of the templates that contain it."""
    incidence = np.zeros((templates.shape[1] ** 2, len(templates)), bool)
    incidence[templates.T, np.arange(len(templates))] = True
    return np.packbits(incidence, axis=1)


def compute_block_lengths(templates: Array, move: Array, incidence: Array | None = None) -> Array:
    """The number of templates in each template's block, or 0 if it is in none.

    >>> from sudokumath.symmetry import transposition
    >>> compute_block_lengths(np.array([[0, 6, 9, 15], [1, 6, 8, 15]]), transposition(4)).tolist()
    [1, 0]
    """
    incidence = build_incidence_bitsets(templates) if incidence is None else incidence
    lengths = np.zeros(len(templates), np.int64)
    active = np.bitwise_or.reduce(incidence)
    image = incidence
    power = 0
    while active.any():  # apply the move until each template's image first intersects it
        image = image[move]
        power += 1
        intersects = np.bitwise_or.reduce(image & incidence)
        differs = np.bitwise_or.reduce(image ^ incidence)
        lengths[np.unpackbits(active & ~differs, count=len(templates)) > 0] = power
        active &= ~intersects
    return lengths


def compute_cycle_bits(move: Array) -> Array:
    """For each cell, the bit that stands for its cycle. `move` has at most 63 cycles.

    >>> compute_cycle_bits(np.array([0, 2, 1, 3])).tolist()
    [1, 2, 2, 4]
    """
    _, cycle_indices = np.unique(orbit_labels(len(move), [move]), return_inverse=True)
    return np.asarray(1 << cycle_indices.astype(np.int64))

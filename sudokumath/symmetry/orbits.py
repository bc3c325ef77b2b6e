"""Orbits of a group that is given by its generators, found by label propagation."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .._conversion import as_grids
from .._validation import validate_integer, validate_iterable
from ..errors import SudokuError
from ..grid import Array, BoxLike, Grid, Grids, Puzzle
from .permutations import as_index_array, generators

__all__ = ["classes", "orbit_labels"]


def orbit_labels(size: int, permutations: Iterable[ArrayLike]) -> Array:
    """Label each point by the least point in its orbit.

    Parameters
    ----------
    size : int
        The points are 0..size − 1.
    permutations : iterable of array_like of int
        The generators of the group. They are not checked to be one-to-one.

    Returns
    -------
    numpy.ndarray
        The label of each point.

    Raises
    ------
    SudokuError
        If a permutation is not an array of `size` points.

    Examples
    --------
    >>> orbit_labels(5, [[1, 0, 2, 4, 3]]).tolist()
    [0, 0, 2, 3, 3]
    """
    labels = np.arange(validate_integer("size", size))
    arrays = [as_index_array(p) for p in validate_iterable("permutations", permutations)]
    if not all(p.shape == (size,) and ((p >= 0) & (p < size)).all() for p in arrays):
        raise SudokuError(f"each permutation must be an array of the integers 0..{size - 1}")
    while True:
        previous_labels = labels
        for permutation in arrays:
            labels = np.minimum(labels, labels[permutation])
        labels = labels[labels]  # pointer jumping
        if np.array_equal(labels, previous_labels):
            return labels


def classes(grids: Iterable[Puzzle], *, box: BoxLike = None) -> dict[Grid, int]:
    """Sort all the grids whose first row is 1, ..., N into equivalence classes.

    Parameters
    ----------
    grids : iterable of Puzzle
        All those grids of one shape, as from `list_grids`.
    box : tuple of int, optional
        The (rows, columns) of a box, if the grids are text or lists.

    Returns
    -------
    dict
        For the least grid of each class, the number of the given grids in that class.

    Raises
    ------
    SudokuError
        If a grid is malformed or incomplete, or the grids are not closed under the symmetries.

    Examples
    --------
    >>> from sudokumath.counting.listing import list_grids
    >>> {str(least): size for least, size in classes(list_grids((2, 2))).items()}
    {'1234341221434321': 4, '1234341223414123': 8}
    """
    grids = as_grids(grids, box)
    side = grids.box.side
    if not len(grids) or not grids.compact_cells.all():
        raise SudokuError("grids must be one or more complete grids")
    sorted_cells = np.unique(grids.compact_cells.reshape(len(grids), -1), axis=0)
    index_by_key = {cells.tobytes(): i for i, cells in enumerate(sorted_cells)}

    def compute_action(move: Array) -> Array:
        """For each grid, the index of its image, relabelled to restore the first row."""
        images = sorted_cells[:, move]
        labels = np.argsort(images[:, :side], axis=1).astype(np.uint8) + 1
        keys = [cells.tobytes() for cells in np.take_along_axis(labels, images - 1, axis=1)]
        if index_by_key.keys() != set(keys):
            raise SudokuError("grids must be all those whose first row is 1, ..., N, and no others")
        return np.array([index_by_key[key] for key in keys])

    labels = orbit_labels(len(sorted_cells), map(compute_action, generators(grids.box)))
    least_indices, sizes = np.unique(labels, return_counts=True)
    representatives = Grids(sorted_cells[least_indices].reshape(-1, side, side), box=grids.box)
    return dict(zip(representatives, sizes.tolist(), strict=True))

"""Listing the grids of a small board: the direct count, against which the others are tested."""

import numpy as np

from .._validation import check_size_limit
from ..grid import Grids, as_box

__all__ = ["list_grids"]

MAX_LISTED_SIDE = 6


def list_grids(box: tuple[int, int]) -> Grids:
    """List every grid whose first row is 1, ..., N.

    Parameters
    ----------
    box : tuple of int
        The (rows, columns) of a box, for a side of at most 6.

    Returns
    -------
    Grids
        In lexicographic order. Every grid is a relabelling of exactly one of them.

    Raises
    ------
    SudokuError
        If `box` is not a pair of positive integers, or is too large.

    Examples
    --------
    >>> len(list_grids((2, 2)))
    12
    """
    box = as_box(box)
    check_size_limit("the side of the grids to list", box.side, MAX_LISTED_SIDE)
    digits = np.arange(1, box.side + 1, dtype=np.uint8)
    boards = np.zeros((1, box.side, box.side), np.uint8)
    boards[0, 0] = digits
    for row, column in box.cells()[box.side :]:  # breadth-first search, one cell at a time
        filled_peers = [peer for peer in box.peers((row, column)) if peer < (row, column)]
        used_masks = np.bitwise_or.reduce([1 << boards[:, r, c] for r, c in filled_peers])
        parents, choices = np.nonzero(used_masks[:, None] >> digits & 1 == 0)
        boards = boards[parents]
        boards[:, row, column] = digits[choices]
    return Grids(boards, box=box)

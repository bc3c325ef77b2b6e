"""The Sudoku graph: a vertex for each cell, and an edge between cells that share a unit.

References
----------
Herzberg and Murty (2007), Sudoku squares and chromatic polynomials.
"""

import networkx as nx

from .grid import as_box

__all__ = ["sudoku_graph"]


def sudoku_graph(box: tuple[int, int]) -> nx.Graph:
    """Build the Sudoku graph of a box shape.

    Parameters
    ----------
    box : tuple of int
        The (rows, columns) of a box.

    Returns
    -------
    networkx.Graph
        Its vertices are the cells, in reading order.

    Raises
    ------
    SudokuError
        If `box` is not a pair of positive integers.

    Examples
    --------
    >>> sudoku_graph((2, 2)).number_of_edges()
    56
    """
    shape = as_box(box)
    return nx.Graph({cell: sorted(shape.peers(cell)) for cell in shape.cells()})

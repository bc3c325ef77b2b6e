"""Counting Latin squares as 1-factorisations of regular bipartite graphs, with memoisation.

A graph has a vertex for each row and each column. It is stored as an int16 bitmask for each row,
of the columns adjacent to it, and as the bytes of those masks when it is a dictionary's key.

References
----------
McKay and Wanless (2005), On the number of Latin squares.
"""

from collections.abc import Callable
from math import factorial

import numpy as np

from .._progress import ProgressBar
from .._validation import check_size_limit, validate_integer
from ..compiler import allocating_kernel, count_bits, precompile_kernel
from ..grid import Array
from .graph_normal_form import compute_normal_form, compute_normal_forms

__all__ = ["Factorisations", "count_latin_squares", "list_residual_graphs"]

MAX_ORDER = 9


def count_latin_squares(order: int, *, progress: bool = True) -> int:
    """Count the tables in which each row and each column holds each of 1, ..., `order` once.

    Parameters
    ----------
    order : int
        From 1 to 9.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    int

    Raises
    ------
    SudokuError
        If `order` is not an integer in that range.

    Examples
    --------
    >>> count_latin_squares(3)
    12
    """
    order = validate_integer("order", order, minimum=1)
    check_size_limit("order", order, MAX_ORDER)
    precompile_factorisation_kernels(progress=progress)
    complete_graph = np.full(order, 2**order - 1, np.int16)
    with ProgressBar("graphs", enabled=progress) as bar:
        return factorial(order) * Factorisations(bar.update)[complete_graph.tobytes()]


def precompile_factorisation_kernels(*, progress: bool) -> None:
    """Compile the kernels that `Factorisations` calls."""
    precompile_kernel(compute_normal_forms, np.ones((1, 1), np.int16), progress=progress)
    precompile_kernel(list_matchings, np.ones(1, np.int16), progress=progress)


class Factorisations(dict[bytes, int]):
    """The number of ways to split each graph into perfect matchings, memoised on first lookup.

    >>> Factorisations()[np.int16([0b0011, 0b0011, 0b1100, 0b1100]).tobytes()]
    2
    """

    def __init__(self, report_progress: Callable[[int], object] = lambda _: None) -> None:
        self.report_progress = report_progress  # called with 1 for each graph that is expanded

    def __missing__(self, key: bytes) -> int:
        graph = np.frombuffer(key, np.int16).copy()
        if not graph.any():
            count = 1
        elif (transposed_key := compute_normal_form(graph).tobytes()) < key:
            count = self[transposed_key]  # a graph and its transpose have the same count
        else:
            count = sum(map(self.__getitem__, rows_to_bytes(list_residual_graphs(graph))))
            self.report_progress(1)
        self[key] = count
        return count


def rows_to_bytes(rows: Array) -> list[bytes]:
    """The bytes of each row of a C-contiguous array."""
    keys: list[bytes] = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel().tolist()
    return keys


def list_residual_graphs(graph: Array) -> Array:
    """The normal form of `graph` less each perfect matching that contains its first edge.

    >>> list_residual_graphs(np.int16([0b11, 0b11])).tolist()
    [[1, 2]]
    """
    residuals = graph ^ list_matchings(graph)
    return np.array(compute_normal_forms(residuals.T.copy()).T, order="C")


@allocating_kernel
def list_matchings(graph: Array) -> Array:
    """Every perfect matching that contains the first edge of the first row, each as a graph."""
    order = len(graph)
    first_edge = graph[0] & -graph[0]
    matchings = np.full((1, order), first_edge, np.int16)
    used_columns = np.full(1, first_edge)
    for row in range(1, order):  # extend each matching of the rows above, in every way
        free = graph[row] & ~used_columns
        parents = np.array([i for i in range(len(free)) for _ in range(count_bits(free[i]))])
        matchings = matchings[parents]
        used_columns = used_columns[parents]
        for i, parent in enumerate(parents):
            matchings[i, row] = free[parent] & -free[parent]
            free[parent] ^= matchings[i, row]
            used_columns[i] |= matchings[i, row]
    return matchings

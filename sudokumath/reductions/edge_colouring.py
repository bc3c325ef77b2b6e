"""Edge colouring of a bipartite graph by repeated perfect matchings: König's theorem.

References
----------
König (1916), Über Graphen und ihre Anwendung auf Determinantentheorie und Mengenlehre.
"""

from collections.abc import Collection, Iterable
from random import Random

import numpy as np

from .._matching import find_perfect_matching
from .._progress import ProgressBar
from .._validation import validate_integer
from ..errors import SudokuError
from ..grid import Array

__all__ = ["colour_edges"]


def colour_edges(symbol_sets: Iterable[Collection[int]], m: int, *, progress: bool = True) -> Array:
    """Order each set's symbols, as a row, so that no column of the result repeats a symbol.

    That colours the edges between sets and symbols, with a colour for each of the m columns.
    There are at most 2m sets. Each has m of the symbols 1..2m, and no symbol is in more than m.

    >>> sorted(colour_edges([{1, 2}, {1, 3}], 2).T.tolist())
    [[1, 3], [2, 1]]
    """
    m = validate_integer("m", m, minimum=1)
    rng = Random(0)  # augmenting paths are long in a highly structured graph, so shuffle it
    symbols = rng.sample(range(1, 2 * m + 1), 2 * m)
    set_count, multiplicities = _build_regular_multigraph(symbol_sets, m)
    multiplicities = multiplicities[:, symbols]  # from here on, a symbol is its index in `symbols`
    packed_rows = np.packbits(multiplicities > 0, axis=1, bitorder="little")
    adjacency = [int.from_bytes(row.tobytes(), "little") for row in packed_rows]
    table = np.zeros((2 * m, m), int)
    rows = list(range(2 * m))
    with ProgressBar("matchings", enabled=progress, total=m) as bar:
        for column in range(m):
            rng.shuffle(rows)
            matching = find_perfect_matching([adjacency[row] for row in rows])
            assert matching is not None  # by König's theorem
            table[rows, column] = matching
            multiplicities[rows, matching] -= 1
            remaining = multiplicities[rows, matching].tolist()  # a dummy row may repeat an edge
            for row, symbol, multiplicity in zip(rows, matching, remaining, strict=True):
                if not multiplicity:
                    adjacency[row] ^= 1 << symbol
            bar.update(1)
    return np.take(symbols, table[:set_count])


def _build_regular_multigraph(symbol_sets: Iterable[Collection[int]], m: int) -> tuple[int, Array]:
    """The number of sets, and `multiplicities[row, symbol]` padded with dummy rows to degree m."""
    multiplicities = np.zeros((2 * m, 2 * m + 1), np.int32)
    set_count = 0
    for index, symbols in enumerate(map(set, symbol_sets)):
        if index == 2 * m:
            raise SudokuError(f"symbol_sets must have at most {2 * m} sets")
        if len(symbols) != m or not 1 <= min(symbols) <= max(symbols) <= 2 * m:
            raise SudokuError(
                f"symbol_sets[{index}] must contain {m} distinct symbols in 1..{2 * m}, "
                f"got {sorted(symbols)}"
            )
        multiplicities[index, list(symbols)] = 1
        set_count += 1
    deficits = m - multiplicities[:, 1:].sum(axis=0)
    if deficits.min() < 0:
        raise SudokuError(f"the symbol {deficits.argmin() + 1} is in more than {m} of symbol_sets")
    padding = np.repeat(range(1, 2 * m + 1), deficits)
    dummy_count = 2 * m - set_count
    for dummy in range(dummy_count):  # the dummy rows take the padding round-robin
        counts = np.bincount(padding[dummy::dummy_count], minlength=2 * m + 1)
        multiplicities[set_count + dummy] = counts
    return set_count, multiplicities

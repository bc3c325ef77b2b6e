"""The solvers that ours is measured beside."""

import ctypes
from collections.abc import Callable

import numpy as np
from numba import njit
from pysat.solvers import Minisat22

import sudokumath as sm
from sudokumath.grid import SYMBOLS, Array
from sudokumath.solving.sat import rules


class MiniSat:
    """One solver, loaded with the rules once, and given each puzzle's clues as assumptions."""

    def __init__(self, box: sm.Box) -> None:
        self.solver, self.side = Minisat22(bootstrap_with=rules(box)), box.side
        self.spare = box.side**3

    def count(self, puzzle: str) -> int:
        """The number of solutions, up to 2."""
        clues = [i * self.side + SYMBOLS.index(s) + 1 for i, s in enumerate(puzzle) if s != "."]
        if not self.solver.solve(clues):
            return 0
        self.spare += 1  # switches the blocking clause on, and then off for good
        solution = [v for v in self.solver.get_model()[: self.side**3] if v > 0]
        self.solver.add_clause([-self.spare, *(-v for v in solution)])
        another = self.solver.solve([*clues, self.spare])
        self.solver.add_clause([-self.spare])
        return 1 + another


class Tdoku:
    """A shared library with tdoku's C interface. It is called from compiled loops."""

    def __init__(self, path: str) -> None:
        library, pointer, size = ctypes.CDLL(path), ctypes.c_void_p, ctypes.c_size_t
        solve, minimise = library.TdokuSolverDpllTriadSimd, library.TdokuMinimize
        solve.argtypes, solve.restype = [pointer, size, ctypes.c_uint32, pointer, pointer], size
        minimise.argtypes, minimise.restype = [ctypes.c_uint8] * 2 + [pointer], ctypes.c_uint8

        @njit
        def count_each(texts: Array, limit: int) -> Array:
            solution, guesses = np.zeros(82, np.uint8), np.zeros(1, np.uint64)
            counts = np.zeros(len(texts), np.int64)
            for i, text in enumerate(texts):
                counts[i] = solve(text.ctypes, limit, 0, solution.ctypes, guesses.ctypes)
            return counts

        @njit
        def minimise_each(texts: Array) -> None:
            for text in texts.copy():
                minimise(0, 0, text.ctypes)

        self._count_each, self._minimise_each = count_each, minimise_each

    def counter(self, puzzles: sm.Grids, limit: int) -> Callable[[], Array]:
        """A call that counts solutions, with the conversion to tdoku's text already done."""
        texts = _texts(puzzles)
        return lambda: self._count_each(texts, limit)

    def minimiser(self, grids: sm.Grids) -> Callable[[], None]:
        """A call that turns grids into minimal puzzles. Making the grids is not charged to it."""
        texts = _texts(grids)
        return lambda: self._minimise_each(texts)


class RowMinlex:
    """A shared library with gridchecker's `rowminlex`, the minlex form of a full 9 × 9 grid."""

    def __init__(self, path: str) -> None:
        rowminlex = ctypes.CDLL(path)["_Z9rowminlexPKcPc"]  # its C++ name
        rowminlex.argtypes = [ctypes.c_void_p] * 2
        rowminlex.restype = None

        @njit
        def find_forms(grids: Array) -> Array:
            forms = np.empty_like(grids)
            for index in range(len(grids)):
                rowminlex(grids[index].ctypes, forms[index].ctypes)
            return forms

        self.find_forms = find_forms


def _texts(puzzles: sm.Grids) -> Array:
    text = bytearray("".join(f"{puzzle}\0" for puzzle in puzzles), "ascii")
    return np.frombuffer(text, np.uint8).reshape(-1, 82)

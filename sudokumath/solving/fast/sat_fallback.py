"""Solving by SAT: above side 16, without a compiler, or when the kernel stalls.

A puzzle here is a flat array, in which d > 0 is a clue, 0 is a blank, and −d is a blank that may
not hold d.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from pysat.solvers import Gluecard4

from ...grid import Array, Box, Grid
from ..candidates import compute_candidates
from ..sat import compute_constraint_indices, encode_open_constraints, variable

CONFLICTS_PER_CALL = 1000


def _extract_clues(cells: Array, box: Box) -> Grid:
    return Grid(cells.clip(0).reshape(box.side, box.side), box=box)


def fill_singles(cells: Array, box: Box) -> Array:
    """Return a copy of `cells` after unit propagation: every naked or hidden single is filled.

    Every solution has those digits, and NumPy finds them faster than a SAT solver can be loaded.
    """
    side = box.side
    cells = cells.copy()
    rows, columns, digit_indices, _ = compute_candidates(_extract_clues(cells, box))
    is_allowed = cells[rows * side + columns] != -(digit_indices + 1)
    placements = compute_constraint_indices(
        box, rows[is_allowed], columns[is_allowed], digit_indices[is_allowed]
    )
    while True:
        is_settled = np.bincount(placements.ravel()) == 1  # constraints with one placement left
        singles = placements.compress(is_settled.take(placements).any(axis=0), axis=1)
        if not singles.size:
            return cells
        cell_constraints, row_constraints, _, _ = singles
        cells[cell_constraints] = row_constraints % side + 1
        is_settled[singles] = True
        placements = placements.compress(~is_settled.take(placements).any(axis=0), axis=1)


def iter_sat_solutions(cells: Array, box: Box) -> Iterator[Array | None]:
    """Yield each solution once, and None after every CONFLICTS_PER_CALL conflicts without one."""
    puzzle = _extract_clues(cells, box)
    blanks = np.flatnonzero(cells <= 0)
    if puzzle.clashes():
        return
    if not len(blanks):
        yield puzzle.compact_cells.ravel()
        return
    clauses = encode_open_constraints(puzzle)
    variables = list(chain(*clauses[: len(blanks)]))  # cell by cell
    with Gluecard4() as solver:
        for clause in clauses:
            solver.add_clause(clause)
            if len(clause) > 1:
                solver.add_atmost(clause, 1)
        for index in np.flatnonzero(cells < 0).tolist():
            solver.add_clause([-variable(box, divmod(index, box.side), -int(cells[index]))])
        solver.set_phases(variables)  # decide each variable as true first
        while True:
            solver.conf_budget(CONFLICTS_PER_CALL)
            is_satisfiable = solver.solve_limited(expect_interrupt=True)  # leaves SIGINT to Python
            if is_satisfiable is None:
                yield None
            elif is_satisfiable:
                model = solver.get_model()
                true_variables = [v for v in variables if model[v - 1] > 0]
                solution = puzzle.compact_cells.flatten()
                solution[blanks] = (np.array(true_variables, int) - 1) % box.side + 1
                yield solution
                solver.add_clause([-v for v in true_variables])  # a blocking clause
            else:
                return

"""A grade is the first family that, with those before it, fills the board."""

import numpy as np
import pytest

import sudokumath as sm
from sudokumath import examples
from sudokumath.pencil.deduction import FAMILIES
from sudokumath.symmetry import shuffled


def grade_by_definition(puzzle):
    for count, family in enumerate(FAMILIES, start=1):
        steps = list(sm.deductions(puzzle, families=FAMILIES[:count]))
        if steps and not steps[-1].after.candidates:
            return family
    return "search"


@pytest.mark.parametrize("box", [(3, 3), (2, 4), (1, 6)])
def test_grade_matches_its_definition_and_is_invariant_under_symmetry(box):
    for seed, puzzle in enumerate(sm.generate(80, box=box, seed=2)):
        grade = sm.grade_puzzle(puzzle)
        assert grade == grade_by_definition(puzzle) == sm.grade_puzzle(shuffled(puzzle, seed))


def test_full_grid_and_improper_puzzle():
    assert sm.grade_puzzle(examples.STRANGELY_FAMILIAR) == "singles"
    assert sm.grade_puzzle("." * 81) == "search"


@pytest.mark.parametrize("puzzle", ["11.. .... .... ....", "123. ...4 .... ....", "1234" * 4])
def test_impossible_puzzle_has_no_grade(puzzle):
    with pytest.raises(sm.SudokuError, match="no solution"):
        sm.grade_puzzle(puzzle)


@pytest.mark.parametrize("box", [(1, 2), (1, 3), (1, 4), (2, 2)])
def test_singles_solve_every_proper_puzzle_up_to_side_4(box):
    """`generate` relies on this. Adding clues cannot make a puzzle harder."""
    grids = list(sm.solutions(sm.Grid.empty(box)))
    cells = grids[0].box.cells()
    for grid in set(sm.canonical_each(grids)):
        others = [set(grid.differences(other)) for other in grids if other != grid]
        masks = {sum(1 << cells.index(cell) for cell in cell_set) for cell_set in others}
        masks = [m for m in masks if not any(k != m and k & m == k for k in masks)]
        subsets = np.arange(2 ** len(cells))
        is_proper = np.all([subsets & mask != 0 for mask in masks], axis=0)
        bits = [1 << i for i in range(len(cells))]
        is_redundant = [(subsets & bit != 0) & is_proper[subsets ^ bit] for bit in bits]
        minimal = subsets[is_proper & ~np.any(is_redundant, axis=0)].tolist()
        puzzles = [
            grid.keeping(c for c, bit in zip(cells, bits, strict=True) if x & bit) for x in minimal
        ]
        assert {sm.grade_puzzle(puzzle) for puzzle in puzzles} == {"singles"}

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy.combinatorics import Permutation, PermutationGroup

from sudokumath import Grid, Grids, SudokuError
from sudokumath.solving import backtracking
from sudokumath.symmetry import (
    classes,
    orbit_labels,
)

SMALL = Grid([[1, 2, 3, 4], [3, 4, 1, 2], [2, 3, 4, 1], [4, 1, 2, 3]])


@given(st.lists(st.permutations(range(8)), min_size=1, max_size=2))
def test_orbit_labels_agree_with_sympy(permutations):
    group = PermutationGroup([*map(Permutation, permutations)])
    least = {i: min(orbit) for orbit in group.orbits() for i in orbit}
    assert orbit_labels(8, map(np.array, permutations)).tolist() == [least[i] for i in range(8)]


def test_without_permutations_every_orbit_is_one_point():
    assert orbit_labels(3, []).tolist() == [0, 1, 2]


def test_classes_is_independent_of_input_order():
    start = SMALL.keeping((0, c) for c in range(4))
    cells = np.array([grid.cells for grid in backtracking.solutions(start)])
    for grids in (Grids(cells), Grids(cells[::-1])):
        found = {str(grid): size for grid, size in classes(grids).items()}
        assert found == {"1234341221434321": 4, "1234341223414123": 8}


@pytest.mark.parametrize("cells", [np.zeros((0, 4, 4), int), [0 * SMALL.cells], [SMALL.cells]])
def test_classes_needs_all_the_grids(cells):
    with pytest.raises(SudokuError, match="grids must"):
        classes(Grids(cells))

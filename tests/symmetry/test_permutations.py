from collections import Counter
from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy.combinatorics import Permutation, PermutationGroup

from sudokumath import Box, Grid, SudokuError
from sudokumath.solving import backtracking
from sudokumath.symmetry import (
    Symmetry,
    generators,
    line_move,
    moved,
    random_moves,
    relabel,
    shuffled,
    transposition,
)

BOXES = [Box(2, 2), Box(2, 3), Box(3, 2), Box(2, 4), Box(3, 3)]
SMALL = Grid([[1, 2, 3, 4], [3, 4, 1, 2], [2, 3, 4, 1], [4, 1, 2, 3]])
orders = st.permutations([1, 2, 3, 4]).map(lambda order: dict(enumerate(order, start=1)))


def build_sympy_group(permutations):
    return PermutationGroup([Permutation(list(map(int, p))) for p in permutations])


def find_first_grid(box):
    return next(backtracking.solutions(Grid.empty(box)))


def test_relabelling_keeps_blanks_and_unmentioned_digits():
    assert str(relabel(SMALL.without([(0, 0)]), {1: 2, 2: 3, 3: 1})) == ".314142331424231"


@given(orders, orders)
def test_relabelling_is_an_action(first, second):
    both = {digit: second[first[digit]] for digit in first}
    assert relabel(relabel(SMALL, first), second) == relabel(SMALL, both)


@pytest.mark.parametrize("labels", [{1: 2}, {1: 0}, {1: 5, 5: 1}, {1: -1}, {5: 1}, {1: None}])
def test_a_relabelling_must_permute_the_digits(labels):
    with pytest.raises(SudokuError, match="permutation"):
        relabel(SMALL, labels)


@given(st.permutations(range(4)), st.permutations(range(4)))
def test_a_line_move_reorders_rows_and_columns(rows, columns):
    after = moved(SMALL, line_move(np.array(rows), np.array(columns)))
    assert after == Grid(SMALL.cells[np.ix_(rows, columns)])


@pytest.mark.parametrize("move", [range(15), range(1, 17), [0] * 16, np.arange(16.0), None])
def test_a_move_must_permute_the_cells(move):
    with pytest.raises(SudokuError, match="permutation"):
        moved(SMALL, move)


def test_a_bad_box_count_or_seed_is_refused():
    with pytest.raises(SudokuError, match="box"):
        generators((0, 2))
    with pytest.raises(SudokuError, match="count"):
        random_moves((2, 2), -1, np.random.default_rng(0))
    with pytest.raises(SudokuError, match="seed"):
        shuffled(SMALL, -1)


def test_transposition_transposes():
    assert moved(SMALL, transposition(4)) == Grid(SMALL.cells.T) != SMALL


@pytest.mark.parametrize("box", BOXES)
def test_the_generators_send_units_to_units_and_give_every_move(box):
    units = {frozenset(r * box.side + c for r, c in unit) for unit in box.units()}
    for move in generators(box):
        assert {frozenset(move[list(unit)]) for unit in units} == units
    h, w = box
    line_moves = factorial(h) ** (w + 1) * factorial(w) ** (h + 1)
    assert build_sympy_group(generators(box)).order() == line_moves * (2 if h == w else 1)


@pytest.mark.parametrize("box", BOXES)
def test_random_moves_generate_the_same_group(box):
    sampled, full_group = (
        build_sympy_group(random_moves(box, 12, np.random.default_rng(0))),
        build_sympy_group(generators(box)),
    )
    assert sampled.is_subgroup(full_group)
    assert sampled.order() == full_group.order()


def test_random_moves_are_uniform():
    sampled = Counter(map(tuple, random_moves(Box(2, 2), 128 * 400, np.random.default_rng(0))))
    assert len(sampled) == 128
    assert 300 < min(sampled.values()) <= max(sampled.values()) < 500


@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize("seed", range(3))
def test_one_seed_gives_one_symmetry(box, seed):
    grid = find_first_grid(box)
    puzzle = grid.without(cell for cell in grid.clues() if grid.cells[cell] <= 2)
    solutions = set(backtracking.solutions(puzzle))
    assert len(solutions) > 1
    assert shuffled(puzzle, seed) != puzzle
    assert set(backtracking.solutions(shuffled(puzzle, seed))) == {
        shuffled(solution, seed) for solution in solutions
    }


def test_shuffling_reaches_the_whole_orbit():
    assert len({shuffled(SMALL, seed) for seed in range(2000)}) == 192


indices = st.permutations(range(4))
symmetries = st.builds(Symmetry, st.booleans(), indices, indices, orders)
ASYMMETRIC = Grid([[1, 1, 2, 0], [0, 3, 0, 0], [4, 0, 0, 0], [2, 2, 2, 3]])


@given(symmetries, symmetries)
def test_product_applies_the_right_operand_first(first, second):
    assert (second @ first)(ASYMMETRIC) == second(first(ASYMMETRIC))
    assert (second @ first).move.tolist() == first.move[second.move].tolist()


@given(symmetries)
def test_inverse_gives_the_identity_on_either_side(symmetry):
    identity = Symmetry(False, range(4), range(4), {})
    assert ~symmetry @ symmetry == symmetry @ ~symmetry == identity


def test_symmetries_that_act_alike_are_equal():
    forms = {
        Symmetry(False, (0, 1, 2, 3), (1, 0, 2, 3), {}),
        Symmetry(np.False_, [0, 1, 2, 3], np.array([1, 0, 2, 3]), {1: 1}),
        Symmetry(0, range(4), iter([1, 0, 2, 3]), {digit: digit for digit in (4, 3, 2, 1)}),
    }
    assert len(forms) == 1
    assert Symmetry(False, range(4), (1, 0, 2, 3), {1: 2, 2: 1}) not in forms


def test_product_of_different_sides_is_refused():
    with pytest.raises(SudokuError, match="sides 4 and 2"):
        Symmetry(False, range(4), range(4), {}) @ Symmetry(False, (0, 1), (0, 1), {})

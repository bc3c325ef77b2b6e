import sys
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sudokumath as sm
from sudokumath.solving import backtracking
from sudokumath.solving.exact_cover import exact_covers, solutions


@given(st.lists(st.frozensets(st.integers(0, 4), min_size=1), max_size=8))
def test_algorithm_x_matches_brute_force(sets):
    choices = (c for k in range(len(sets) + 1) for c in combinations(range(len(sets)), k))
    exact = [c for c in choices if sorted(i for option in c for i in sets[option]) == [*range(5)]]
    found = exact_covers(range(5), dict(enumerate(sets)))
    assert sorted(tuple(sorted(cover)) for cover in found) == sorted(exact)


def test_a_cover_may_be_empty_or_very_long():
    assert list(exact_covers([], {})) == [[]]
    assert list(exact_covers(range(1500), {i: [i] for i in range(1500)})) == [[*range(1500)]]


def test_masks_do_not_overflow_on_a_wide_board():
    puzzle = sm.Grid([[(r + c) % 70 + 1 for c in range(70)] for r in range(70)], box=(1, 70))
    assert list(backtracking.solutions(puzzle.without([(0, 69), (1, 68)]))) == [puzzle]


def test_count_stops_at_limit():
    assert [backtracking.count(sm.Grid.empty((2, 2)), n) for n in (1, 288, 289)] == [1, 288, 288]
    with pytest.raises(sm.SudokuError, match="limit"):
        backtracking.count(sm.Grid.empty((2, 2)), 0)


@pytest.mark.parametrize("items", [[1, 3], [1, 1]])
def test_an_unknown_or_repeated_item_is_refused(items):
    with pytest.raises(sm.SudokuError, match="unknown or repeated"):
        list(exact_covers([1, 2], {"A": items}))


@pytest.mark.parametrize(("box", "count"), [((2, 3), 6), ((3, 2), 1)])
def test_reference_solvers_agree_on_rectangular_boxes(box, count):
    puzzle = sm.parse(".......1..2.3..4..5..2......1......6", box=box)
    assert backtracking.count(puzzle) == count
    assert set(backtracking.solutions(puzzle)) == set(solutions(puzzle))


def test_clashing_clues_have_no_solution():
    clashing = "2234 3412 2143 432."
    assert list(solutions(clashing)) == list(backtracking.solutions(clashing)) == []


def test_search_depth_is_not_limited_by_recursion():
    rows, columns = np.indices((64, 64))
    grid = sm.Grid(1 + (8 * rows + rows // 8 + columns) % 64)
    puzzle = sm.Grid(np.where(np.random.default_rng(0).random((64, 64)) < 0.27, 0, grid))
    assert len(puzzle.blanks()) > sys.getrecursionlimit()
    assert next(backtracking.solutions(puzzle)).solves(puzzle)
    assert next(solutions(puzzle)).solves(puzzle)


def test_option_without_items_is_refused():
    with pytest.raises(sm.SudokuError, match="no item"):
        list(exact_covers([1], {"A": [1], "B": []}))

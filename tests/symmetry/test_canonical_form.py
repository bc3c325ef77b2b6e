import os
import subprocess
import sys
from collections import defaultdict
from functools import cache
from itertools import permutations, product
from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sudokumath as sm
from sudokumath import Box, Grid, SudokuError, examples
from sudokumath.counting.listing import list_grids
from sudokumath.symmetry import classes, line_move, shuffled, transposition
from sudokumath.symmetry.minlex import batch, kernel, second_rows

SMALL = [Box(1, 1), Box(1, 3), Box(4, 1), Box(2, 2), Box(2, 3), Box(3, 2)]
LARGE = [Box(2, 4), Box(4, 2), Box(3, 3), Box(1, 7)]
MOST_SYMMETRIC = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"


def list_line_orders(groups, size):
    return [
        [group * size + i for group, order in zip(outer, inner, strict=True) for i in order]
        for outer in permutations(range(groups))
        for inner in product(permutations(range(size)), repeat=groups)
    ]


@cache
def list_all_moves(box):
    h, w = box
    moves = np.array(
        [line_move(r, c) for r in list_line_orders(w, h) for c in list_line_orders(h, w)]
    )
    return np.concatenate([moves, moves[:, transposition(h * w)]]) if h == w > 1 else moves


def canonicalise_by_brute_force(board):
    """The least image, and the number of moves that reach it."""
    images = []
    for image in board.cells.ravel()[list_all_moves(board.box)].tolist():
        labels = {0: 0}
        images.append([labels.setdefault(digit, len(labels)) for digit in image])
    return min(images), images.count(min(images))


@st.composite
def boards(draw, boxes):
    """Part of a grid, or of a board that clashes and may repeat its lines."""
    box, rng = draw(st.sampled_from(boxes)), np.random.default_rng(draw(st.integers(0, 10**6)))
    side = box.side
    if draw(st.booleans()):
        r, c = np.indices((side, side))
        cells = 1 + (box.columns * (r % box.rows) + r // box.rows + c) % side
    else:
        cells = rng.integers(1, draw(st.integers(1, side)) + 1, (side, side))
    cells = cells * (rng.random((side, side)) < rng.choice([0.05, 0.15, 0.3, 0.6, 1]))
    if rng.random() < 0.25:
        cells = cells[np.sort(rng.integers(0, side, side))][:, np.sort(rng.integers(0, side, side))]
    return shuffled(Grid(cells, box=box), draw(st.integers(0, 1000)))


@pytest.mark.parametrize("box", SMALL, ids=str)
@given(st.data())
def test_canonical_matches_brute_force(box, data):
    board = data.draw(boards([box]))
    found = sm.canonical(board).cells.ravel().tolist(), sm.count_automorphisms(board)
    assert found == canonicalise_by_brute_force(board)


@pytest.mark.parametrize("box", SMALL + LARGE, ids=str)
@given(st.data(), st.integers(0, 1000))
def test_canonical_is_invariant_under_symmetry(box, data, seed):
    board = data.draw(boards([box]))
    equivalent = shuffled(board, seed)
    assert sm.canonical(board) == sm.canonical(equivalent)
    assert sm.count_automorphisms(board) == sm.count_automorphisms(equivalent)
    symmetry = sm.symmetry_between(board, equivalent)
    assert symmetry(board) == equivalent
    units = {frozenset(r * box.side + c for r, c in unit) for unit in box.units()}
    assert {frozenset(symmetry.move[list(unit)].tolist()) for unit in units} == units


@pytest.mark.parametrize(("box", "count"), [((2, 2), 2), ((2, 3), 49)])
def test_canonical_forms_match_orbit_enumeration(box, count):
    grids = list_grids(box)
    sizes = classes(grids)
    assert set(sm.canonical_each(grids)) == set(sizes)
    assert len(sizes) == count
    for least, size in sizes.items():
        assert size * sm.count_automorphisms(least) == len(list_all_moves(Box(*box)))


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (4, 2), (3, 3), (1, 7), (7, 1)])
@pytest.mark.parametrize("digit", [0, 1])
def test_every_move_fixes_a_constant_board(box, digit):
    h, w = box
    board = Grid(np.full((h * w, h * w), digit), box=box)
    moves = factorial(w) * factorial(h) ** w * factorial(h) * factorial(w) ** h * (1 + (h == w))
    assert (sm.canonical(board), sm.count_automorphisms(board)) == (board, moves)


def test_the_most_symmetric_grid():
    assert str(sm.canonical(shuffled(MOST_SYMMETRIC, 1))) == MOST_SYMMETRIC
    assert sm.count_automorphisms(MOST_SYMMETRIC) == 648


def test_different_puzzles_have_no_symmetry_between_them():
    assert sm.symmetry_between(examples.INKALA, examples.SEVENTEEN) is None


def test_a_symmetry_prints_its_steps():
    assert str(sm.symmetry_between("1234 3412 2143 4321", "1234 3412 2143 4321")).splitlines() == [
        "Take the rows in the order 1 2 3 4.",
        "Take the columns in the order 1 2 3 4.",
        "Keep the digits.",
    ]
    assert str(sm.symmetry_between("12" + "." * 14, "1...2" + "." * 11)).startswith("Transpose.")


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)], ids=str)
def test_second_row_table_does_not_change_results(box, monkeypatch):
    """Grids start from the table. With one wrong cell they may or may not be able to."""
    grids = [*sm.random_grids(30, box=box, seed=1), sm.solve(Grid.empty(box))]
    rng = np.random.default_rng(1)
    side = Box(*box).side
    for grid in grids[:10]:
        row, left, right = rng.integers(side, size=3).tolist()
        grids.append(grid.with_digits({(row, left): right}))
        grids.append(
            grid.with_digits({(row, left): grid[row, right], (row, right): grid[row, left]})
        )
    expected = [(sm.canonical(grid), sm.count_automorphisms(grid)) for grid in grids]
    monkeypatch.setattr(second_rows, "MAX_COLUMN_ORDER_COUNT", 0)
    monkeypatch.setattr(batch, "_load_table", second_rows.build_table)
    monkeypatch.setattr(batch, "_workspace_pool", defaultdict(list))
    assert [(sm.canonical(grid), sm.count_automorphisms(grid)) for grid in grids] == expected


def test_the_most_symmetric_grid_with_one_blank():
    """In the last row, the blank is found only after the table has filled the frontier."""
    board = sm.parse(MOST_SYMMETRIC).without([(8, 8)])
    blank_first = Grid(board.cells[::-1])
    assert sm.canonical(board) == sm.canonical(blank_first)
    assert sm.count_automorphisms(board) == 648 // 81


def test_full_grids_start_from_the_table():
    """Without it each grid takes tens of thousands of steps, and one call would not finish."""
    grids = sm.random_grids(kernel.STEPS_PER_CALL // 1000, seed=1)
    assert batch.MinlexBatch(grids.compact_cells, grids.box, progress=False).advance_search()


@pytest.mark.parametrize(("order", "count"), [(3, 18), (4, 32), (5, 100), (7, 294), (8, 256)])
def test_automorphisms_of_a_cyclic_latin_square(order, count):
    """The table of Z/n has n² φ(n) autotopisms. Above order 6 the frontier overflows."""
    square = Grid(1 + np.add.outer(range(order), range(order)) % order, box=(1, order))
    assert sm.count_automorphisms(shuffled(square, 1)) == count


@pytest.mark.parametrize("threads", [1, 3])
def test_canonical_each_preserves_order(threads):
    originals = [examples.INKALA, examples.STRANGELY_FAMILIAR, examples.SEVENTEEN]
    equivalent = [shuffled(board, seed) for seed in range(70) for board in originals]
    assert sm.canonical_each(equivalent, threads=threads) == [*map(sm.canonical, originals)] * 70
    assert len(sm.canonical_each([], threads=threads)) == 0


def test_python_backend_matches_numba():
    texts = [str(examples.INKALA), "." * 81, str(list_grids((2, 3))[999]), MOST_SYMMETRIC]
    code = "import sys, sudokumath as sm\nfor b in sys.argv[1:]:"
    code += " print(sm.canonical(b), sm.count_automorphisms(b))"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    output = subprocess.check_output(
        [sys.executable, "-c", code, *texts], env=environment, text=True
    )
    assert output.splitlines() == [f"{sm.canonical(b)} {sm.count_automorphisms(b)}" for b in texts]


def test_bad_input_is_refused():
    large = Grid.empty((2, 5))
    for call in sm.canonical, sm.count_automorphisms, lambda b: sm.symmetry_between(b, b):
        with pytest.raises(SudokuError, match="at most 9, got 10"):
            call(large)
        with pytest.raises(SudokuError):
            call("not a puzzle")
    with pytest.raises(SudokuError, match="boxes of"):
        sm.symmetry_between(Grid.empty((2, 3)), Grid.empty((3, 2)))
    with pytest.raises(SudokuError, match="sequence"):
        sm.canonical_each(examples.INKALA)


def test_clashing_latin_board_of_side_9_is_refused():
    stripes = np.arange(1, 10).repeat(9).reshape(9, 9)
    with pytest.raises(sm.SudokuError, match="single lines"):
        sm.canonical(stripes, box=(1, 9))
    with pytest.raises(sm.SudokuError, match="of board 1 clashes"):
        sm.symmetry_between(Grid.empty((1, 9)), stripes)

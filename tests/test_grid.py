import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import sudokumath as sm
from sudokumath import reductions
from sudokumath.examples import INKALA
from sudokumath.grid import cell_name

GRID = sm.parse("1234 3412 2143 4321")


def test_units_and_peers_of_oblong_boxes():
    box = sm.Box(2, 3)
    assert box.units()[1] == [(1, c) for c in range(6)]
    assert box.units()[7] == [(r, 1) for r in range(6)]
    assert box.units()[15] == [(r, c) for r in (2, 3) for c in (3, 4, 5)]
    assert box.peers((2, 3)) == {*box.units()[2], *box.units()[9], *box.units()[15]} - {(2, 3)}
    assert cell_name((1, 4)) == "R2C5"


@pytest.mark.parametrize(("side", "box"), [(1, (1, 1)), (6, (2, 3)), (12, (3, 4)), (300, (15, 20))])
def test_the_default_box_is_the_squarest(side, box):
    grid = sm.Grid(np.full((side, side), side))
    assert (grid.box, grid.cells.max()) == (box, side)


@pytest.mark.parametrize(
    ("cells", "box", "message"),
    [
        (np.zeros((5, 5), int), None, "prime"),
        (np.zeros((6, 6), int), (2, 2), "need side 4"),
        (np.zeros((4, 4), int), (-2, -2), "at least 1"),
        (np.zeros((4, 4), bool), None, "integers"),
        (np.zeros((4, 6), int), None, "shape"),
        (np.zeros((0, 0), int), None, "shape"),
        ([[1, 2], [1]], None, "same length"),
        (np.diag([0, 5, 0, 0]), None, "R2C2 holds 5"),
        (np.diag([0, 0, -1, 0]), None, "R3C3 holds -1"),
    ],
)
def test_invalid_cells_error_names_the_cause(cells, box, message):
    with pytest.raises(sm.SudokuError, match=message):
        sm.Grid(cells, box=box)


@pytest.mark.parametrize("cell", [(4, 0), (-1, 0), 3, (0.5, 1), "R1", (1, 2, 3), (True, 0)])
def test_a_cell_off_the_board_is_refused(cell):
    with pytest.raises(sm.SudokuError, match="not a cell"):
        GRID.without([cell])


def test_a_grid_is_an_immutable_value():
    cells = GRID.cells.astype(int)
    grid = sm.Grid(cells)
    cells[0, 0] = 0
    copies = [
        grid,
        pickle.loads(pickle.dumps(grid)),
        copy.deepcopy(grid),
        copy.copy(sm.Grids([GRID.cells]))[0],
    ]
    assert set(copies) == {GRID}
    assert not any(duplicate.cells.flags.writeable for duplicate in copies)
    assert sm.Grid.empty((2, 3)) != sm.Grid.empty((3, 2))


@pytest.mark.parametrize("other", [(0, 8), (8, 0), (1, 1)])
def test_a_clash_in_each_kind_of_unit(other):
    assert INKALA.clashes() == []
    assert sm.Grid.empty((3, 3)).with_digits({(0, 0): 5, other: 5, (4, 4): 5}).clashes() == [
        (0, 0),
        other,
    ]


def test_solves_requires_a_full_valid_grid_with_the_clues():
    puzzle = GRID.keeping([(0, 0), (1, 2)])
    assert str(puzzle) == "1.....1........."
    assert GRID.solves(puzzle)
    assert not puzzle.solves(puzzle)
    assert not sm.parse("1234 2314 3412 4123").solves(sm.Grid.empty((2, 2)))
    assert not GRID.solves(puzzle.with_digits({(0, 1): 3}))


def test_masked_cells_are_blank_and_oversized_values_are_refused():
    assert str(sm.Grid(np.ma.masked_greater(GRID.cells, 1))) == "1.....1..1.....1"
    with pytest.raises(sm.SudokuError, match="at most 20,000"):
        sm.Grid.empty((10**9, 10**9))
    with pytest.raises(sm.SudokuError, match="R1C1"):
        GRID.with_digits({(0, 0): 10**30})


def test_a_large_grid_shows_a_summary():
    grid = sm.Grid.empty((6, 6))
    assert (repr(grid), grid._repr_html_()) == ("<Grid 6x6: side 36, 1296 blanks>", None)


def test_mask_or_list_index_selects_grids():
    puzzles = sm.Grids(np.arange(3)[:, None, None] * np.eye(4, dtype=int))
    assert puzzles[np.array([True, False, True])] == puzzles[[0, 2]] == [puzzles[0], puzzles[2]]
    assert (type(puzzles[[1]]), len(puzzles[[]]), puzzles[np.int8(-1)]) == (sm.Grids, 0, puzzles[2])
    for index in [(0, 1), None, True, np.zeros((2, 2), int), 1.0]:
        with pytest.raises(sm.SudokuError):
            puzzles[index]


def test_arrays_are_safe_for_arithmetic():
    grid = sm.solve(INKALA)
    grids = sm.Grids([grid])
    assert np.diff(grid.cells[0])[0] == -7
    assert (grid.cells @ grid.cells.T)[0, 0] == 285
    graph = reductions.cover_to_graph("p", {"A": "p"})
    triangles = reductions.triangles_from_cover({"A": "p"}, {"A"})
    completion = reductions.completion_from_triangles(
        graph, reductions.graph_to_latin(graph), triangles
    )
    arrays = grid.cells, grid[0], grid.tally(), grids.cells, grids[0].cells, completion
    assert {np.asarray(array).dtype for array in [*arrays, grid, grids]} == {np.dtype(int)}
    assert type(grid[0, 0]) is int


def test_grid_indexes_and_converts_as_an_array():
    assert (GRID[1, 0], GRID[-1, -1], GRID[:, 0].tolist()) == (3, 1, [1, 3, 2, 4])
    assert np.asarray(GRID).tolist() == GRID.cells.tolist()
    assert np.stack([GRID, GRID]).shape == np.asarray(sm.Grids([GRID, GRID])).shape == (2, 4, 4)
    assert np.asarray(sm.Grids([])).shape == (0, 9, 9)
    copy = np.array(GRID)
    copy[0, 0] = 0
    assert GRID[0, 0] == 1
    for view in np.asarray(GRID), GRID[0], np.asarray(sm.Grids([GRID])):
        assert not view.flags.writeable
    with pytest.raises(IndexError, match="out of bounds"):
        GRID[4, 0]


def test_constructors_keep_the_box_shape_of_their_arguments():
    tall = sm.Grid.empty((3, 2))
    assert sm.Grid(tall) == tall
    for puzzles in [tall, tall], [str(tall), tall], iter([tall] * 2), sm.Grids([tall] * 2):
        assert sm.Grids(puzzles) == [tall, tall]
    with pytest.raises(sm.SudokuError, match=r"puzzles\[1\]"):
        sm.Grids([tall, sm.Grid.empty((2, 3))])


def test_flat_arrays_are_boards():
    flat = np.stack([INKALA.cells.ravel()] * 3)
    assert sm.Grids(flat) == [INKALA] * 3
    assert sm.count_each(flat, limit=2).tolist() == [1, 1, 1]
    assert sm.solve(flat[0]) == sm.solve(INKALA)


class Series:
    """The part of a pandas Series that NumPy sees."""

    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values, dtype)


def test_mask_may_be_any_array_like_of_the_right_length():
    puzzles = sm.Grids([GRID, sm.Grid.empty((2, 2))])
    assert puzzles[Series([False, True])] == [puzzles[1]]
    for index in np.array([True]), np.zeros(0, bool), Series([True] * 3), [2], 2, ["a"]:
        with pytest.raises(sm.SudokuError, match="cannot index 2 boards"):
            puzzles[index]


def test_version_1_pickles_load():
    grid, grids = pickle.loads((Path(__file__).parent / "data" / "version-1.pickle").read_bytes())
    tall = sm.parse(".......1..2.3..4..5..2......1......6", box=(3, 2))
    assert (grid, grids.box, list(grids)) == (INKALA, (3, 2), [tall, sm.Grid.empty((3, 2))])
    assert (grid.cells.dtype, grids.cells.dtype) == (int, int)


def test_masks_are_blanks_in_every_container():
    masked = np.ma.masked_greater(GRID.cells, 1)
    assert sm.Grids([masked]) == sm.Grids(masked[None]) == [sm.Grid(masked)]
    assert sm.display.Board(masked).cells.tolist() == sm.Grid(masked).cells.tolist()


def test_box_number_broadcasts_either_coordinate():
    lines = np.array([0, 4, 8])
    assert sm.Box(3, 3).number((lines, 4)).tolist() == [1, 4, 7]
    assert sm.Box(3, 3).number((4, lines)).tolist() == [3, 4, 5]


@pytest.mark.parametrize("box", [(2, 3), (3, 2)])
def test_grids_compare_and_search_as_lists_do(box):
    grids = sm.generate(4, box=(2, 3), seed=1)
    others = sm.Grids(grids.cells, box=box)
    for left in grids, grids[:3], grids[::-1], grids[:0]:
        for right in others, others[:3], others[:0]:
            assert (left == right) is (list(left) == list(right))
        for board in [*others, INKALA, str(grids[0]), None]:
            assert (board in left) is (board in list(left))

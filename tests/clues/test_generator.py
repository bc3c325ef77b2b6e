from hashlib import sha256

import numpy as np
import pytest

import sudokumath as sm
from sudokumath.clues import removal
from sudokumath.clues.generator import BATCH_SIZE, spare_clues
from sudokumath.examples import SEVENTEEN
from sudokumath.solving import backtracking
from sudokumath.solving.fast.sat_fallback import iter_sat_solutions


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (3, 3)], ids=str)
def test_generated_puzzles_are_minimal_by_reference_solver(box):
    for puzzle in sm.generate(3, box=box, seed=5):
        assert puzzle.box == box
        assert backtracking.count(puzzle, 2) == 1
        assert {backtracking.count(puzzle.without([cell]), 2) for cell in puzzle.clues()} == {2}


def test_a_seed_gives_the_same_puzzles_at_any_thread_count():
    count = 2 * BATCH_SIZE + 7
    one, three = (sm.generate(count, seed=1, threads=threads) for threads in (1, 3))
    assert one == three != sm.generate(count, seed=2)
    assert len(set(one)) == count
    assert sm.generate(1) != sm.generate(1)


def test_every_grid_of_side_4_is_generated():
    assert len(set(sm.solve_each(sm.generate(20_000, box=(2, 2), seed=1)))) == 288


def test_largest_side_and_zero_count():
    assert sm.is_minimal(sm.generate(1, box=(4, 4), seed=1)[0])
    assert len(sm.generate(0)) == 0


@pytest.mark.parametrize("digit", [1, 2, 3, 4])
def test_sat_fallback_respects_an_excluded_digit(digit):
    cells = np.array([1, 2, 3, 4, 0, 0, -digit] + [0] * 9, np.int8)
    found = [grid.tolist() for grid in iter_sat_solutions(cells, sm.Box(2, 2)) if grid is not None]
    grids = backtracking.solutions(sm.Grid(cells.clip(0).reshape(4, 4)))
    assert sorted(found) == sorted(
        g.cells.ravel().tolist() for g in grids if g.cells[1, 2] != digit
    )


@pytest.mark.parametrize("max_kernel_side", [16, 0], ids=["kernel", "SAT"])
def test_is_minimal_requires_proper_and_no_redundant_clue(max_kernel_side, monkeypatch):
    monkeypatch.setattr("sudokumath.solving.fast.batch.MAX_KERNEL_SIDE", max_kernel_side)
    last_is_spare = sm.solve(SEVENTEEN).keeping([*SEVENTEEN.clues(), SEVENTEEN.blanks()[-1]])
    assert not sm.is_minimal(last_is_spare)
    more = sm.solve(SEVENTEEN).keeping([*SEVENTEEN.clues(), (0, 0)])
    assert sm.is_minimal(SEVENTEEN)
    assert (0, 0) in spare_clues(more)
    assert not any(map(sm.is_minimal, [more, "." * 81, "11" + "." * 79]))


@pytest.mark.parametrize(
    "arguments",
    [{"count": -1}, {"count": 10**12}, {"box": (5, 5)}, {"box": 3}, {"seed": -1}, {"threads": 0}],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(sm.SudokuError):
        sm.generate(**{"count": 1} | arguments)


@pytest.mark.parametrize("function", [spare_clues, sm.is_minimal])
def test_a_huge_board_is_refused_before_its_subpuzzles_are_allocated(function):
    with pytest.raises(sm.SudokuError, match="at most 36, got 900"):
        function(np.ones((900, 900), int))


def test_every_cell_is_visited():
    """Skipping one cell seldom leaves a spare clue in a small sample, so take a large one."""
    puzzles = sm.generate(2000, box=(2, 2), seed=3)
    fewer = [puzzle.without([cell]) for puzzle in puzzles for cell in puzzle.clues()]
    assert set(sm.count_each(fewer, limit=2)) == {2}


def test_large_sample_has_no_redundant_clue():
    sample = sm.generate(2000, seed=1)
    indices, rows, columns = sample.cells.nonzero()
    one_fewer = sample.cells[indices]
    one_fewer[np.arange(len(indices)), rows, columns] = 0
    assert set(sm.count_each(sample, limit=2)) == {1}
    assert set(sm.count_each(one_fewer, limit=2)) == {2}


@pytest.mark.parametrize(
    ("box", "expected"), [((3, 3), "3cb59b7b951241a2"), ((3, 2), "d8e65fa12b25b307")], ids=str
)
def test_seed_gives_the_released_puzzles(box, expected):
    cells = sm.generate(BATCH_SIZE + 1, box=box, seed=1).compact_cells
    assert sha256(cells.tobytes()).hexdigest()[:16] == expected


@pytest.mark.parametrize("clue_symmetry", [None, "rotational", "quarter-turn"])
@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3)], ids=str)
def test_speculative_removal_matches_sequential_removal(box, clue_symmetry, monkeypatch):
    options = {"box": box, "clue_symmetry": clue_symmetry, "seed": 2}
    expected = sm.generate(40, **options)
    monkeypatch.setattr(removal, "MAX_SPECULATIVE_BOARD_COUNT", 40)
    assert sm.generate(40, **options) == expected


def test_generator_is_accepted_as_seed_and_advances():
    rng = np.random.default_rng(1)
    first = sm.generate(3, seed=rng)
    assert first == sm.generate(3, seed=1) != sm.generate(3, seed=rng)

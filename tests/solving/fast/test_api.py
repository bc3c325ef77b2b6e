import csv
import os
import signal
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sudokumath as sm
from sudokumath.examples import INKALA, SEVENTEEN
from sudokumath.solving import backtracking, exact_cover
from sudokumath.solving.fast import batch
from sudokumath.solving.fast.kernel import is_rectangle_corner
from sudokumath.solving.fast.sat_fallback import fill_singles, iter_sat_solutions
from sudokumath.symmetry import shuffled

with (Path(__file__).parents[2] / "data" / "cases.csv").open() as file:
    CASES = list(csv.DictReader(file))
SHAPES = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 4)]
if os.environ.get("EVERY_SHAPE"):
    SHAPES = [(h, w) for h in range(1, 17) for w in range(1, 17) if h * w <= 16]


def make_grid(box, seed):
    (h, w), (r, c) = box, np.indices((box[0] * box[1],) * 2)
    return shuffled(sm.Grid(1 + (w * (r % h) + r // h + c) % (h * w), box=box), seed)


def make_puzzle(box, seed):
    """A grid with up to 60 blanks. A third of them get a wrong clue that need not clash."""
    rng, grid = np.random.default_rng(seed), make_grid(box, seed)
    cells = rng.permutation(grid.box.cells())[: rng.integers(min(grid.cells.size, 60) + 1)]
    puzzle = grid.without(map(tuple, cells.tolist()))
    if len(cells) and seed % 3 == 0:
        cell = puzzle.blanks()[0]
        digits = backtracking.Position.from_puzzle(puzzle).candidates(cell)
        puzzle = puzzle.with_digits({cell: rng.choice([*digits, 1])})
    return puzzle


@pytest.mark.parametrize("box", SHAPES, ids=str)
@given(seed=st.integers(0, 10**6), limit=st.integers(1, 30))
def test_fast_solver_matches_reference_solvers(box, seed, limit):
    puzzle = make_puzzle(box, seed)
    reference = list(islice(backtracking.solutions(puzzle), limit))
    fast = list(islice(sm.solutions(puzzle), limit))
    covers = list(islice(exact_cover.solutions(puzzle), limit))
    assert (
        sm.count_solutions(puzzle, limit=limit) == len(reference) == len(set(fast)) == len(covers)
    )
    assert all(grid.solves(puzzle) for grid in fast + reference + covers)
    assert len(reference) == limit or set(fast) == set(reference) == set(covers)
    assert sm.solve(puzzle) == next(iter(fast), None)


@pytest.mark.parametrize("box", SHAPES, ids=str)
@pytest.mark.parametrize(
    ("size", "threads"), [(0, 2), (1, 1), (15, 3), (33, None), (150, 1), (150, 7)]
)
def test_batch_matches_single_calls(box, size, threads):
    puzzles = [make_puzzle(box, seed) for seed in range(size)]
    counts = sm.count_each(puzzles, limit=5, box=box, threads=threads).tolist()
    assert counts == [sm.count_solutions(puzzle, limit=5) for puzzle in puzzles]
    assert sm.solve_each(puzzles, box=box, threads=threads) == [sm.solve(p) for p in puzzles]
    assert size < 150 or min(box) == 1 or {0, 1} <= set(counts)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_edge_cases_never_fall_back_to_sat(case, monkeypatch):
    monkeypatch.setattr(batch, "iter_sat_solutions", None)  # so a fallback to SAT fails the test
    puzzle = sm.parse(case["puzzle"], box=tuple(map(int, case["box"].split("x"))))
    expected = int(case["solutions"].split()[-1])
    assert sm.count_solutions(puzzle, limit=10**6) == expected
    images = [shuffled(puzzle, seed) for seed in range(100)]
    assert set(sm.count_each(images, limit=2)) == {min(2, expected)}


def test_work_stealing_counts_each_solution_once():
    assert sm.count_solutions("123456" + "." * 30) == 28_200_960 // 720
    puzzle = SEVENTEEN.without(SEVENTEEN.clues()[:1])
    listed = list(sm.solutions(puzzle))
    assert sm.count_solutions(puzzle) == len(listed) == len(set(listed)) > 1000


def test_stalled_search_falls_back_to_sat(monkeypatch):
    calls = []
    monkeypatch.setattr(
        batch, "iter_sat_solutions", lambda *a: calls.append(a) or iter_sat_solutions(*a)
    )
    masks = np.random.default_rng(0).random((3000, 16, 16)) < 0.33
    puzzles = sm.Grids(make_grid((4, 4), 0).cells * masks)
    solved = sm.solve_each(puzzles, threads=1)
    stalled = sm.Grid(calls[0][0].reshape(16, 16))
    assert all(grid.solves(puzzle) for grid, puzzle in zip(solved, puzzles, strict=True))
    assert sm.solve(stalled) == next(sm.solutions(stalled)) == solved[puzzles.index(stalled)]


@given(box=st.sampled_from([(2, 2), (2, 3), (3, 6), (5, 5)]), seed=st.integers(0, 10**6))
def test_sat_agrees_with_exact_cover(box, seed):
    puzzle = make_puzzle(box, seed)
    found = (
        cells for cells in iter_sat_solutions(puzzle.cells.ravel(), puzzle.box) if cells is not None
    )
    grids = {sm.Grid(cells.reshape(puzzle.cells.shape), box=box) for cells in islice(found, 20)}
    assert len(grids) == len(list(islice(exact_cover.solutions(puzzle), 20)))
    assert all(grid.solves(puzzle) for grid in grids)


@given(box=st.sampled_from([(2, 2), (2, 3), (3, 3)]), seed=st.integers(0, 10**6))
def test_fill_singles_preserves_solutions_with_an_excluded_digit(box, seed):
    puzzle = make_puzzle(box, seed)
    puzzle = puzzle.with_digits({c: make_grid(box, seed).cells[c] for c in puzzle.blanks()[25:]})
    cells = puzzle.cells.ravel().astype(np.int8)
    cells[np.flatnonzero(cells == 0)[:1]] = -1
    expected = {g for g in exact_cover.solutions(puzzle) if (g.cells.ravel() != -cells).all()}
    found = iter_sat_solutions(fill_singles(cells, puzzle.box), puzzle.box)
    assert {sm.Grid(digits.reshape(puzzle.cells.shape), box=box) for digits in found} == expected


def test_fill_singles_solves_an_easy_puzzle():
    puzzle = sm.parse("1... ..2. .3.. ...4")
    filled = fill_singles(puzzle.cells.ravel().astype(np.int8), puzzle.box)
    assert filled.tolist() == sm.solve(puzzle).cells.ravel().tolist()


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (3, 3), (1, 5), (5, 1)], ids=str)
def test_counting_a_last_rectangle_as_two_agrees_with_listing(box):
    puzzles = [p.without(p.clues()[:2]) for p in sm.generate(40, box=box, seed=1)]
    listed = [sum(1 for _ in sm.solutions(puzzle)) for puzzle in puzzles]
    for limit in 1, 2, 3, 10**9:
        assert sm.count_each(puzzles, limit=limit).tolist() == [min(limit, n) for n in listed]


@pytest.mark.parametrize(
    ("corners", "expected"),
    [
        ([0, 1, 8, 9], True),
        ([0, 2, 4, 6], True),
        ([0, 2, 8, 10], False),  # in four boxes
        ([0, 1, 8, 10], False),
        ([0, 1], False),
        ([0, 8], False),
    ],
)
def test_rectangle_needs_four_equal_masks_in_two_boxes(corners, expected):
    sheet = np.ones(16, np.uint16)
    sheet[corners] = 0b0110
    assert is_rectangle_corner(sheet, 0, 2, 2) is expected


@pytest.mark.parametrize("box", [(5, 5), (6, 6)])
def test_large_sides(box):
    grid = make_grid(box, 1)
    one = grid.without(grid.box.units()[0])
    two = grid.without(cell for cell in grid.clues() if grid.cells[cell] <= 2)
    assert sm.solve_each([grid, one, grid.with_digits({(0, 0): grid.cells[0, 1]})]) == [
        grid,
        grid,
        None,
    ]
    assert sm.count_each([grid, one, two], limit=2).tolist() == [1, 1, 2]
    assert sm.solve(two) == next(sm.solutions(two))


def test_array_strides_and_byte_order_are_accepted():
    cells = np.array([INKALA.cells.T, SEVENTEEN.cells.T] * 2, ">i4").transpose(0, 2, 1)[::2]
    cells.flags.writeable = False
    assert sm.solve_each(cells) == [sm.solve(INKALA.cells.tolist())] * 2
    assert sm.count_solutions(INKALA, limit=10**30) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sm.solve(np.zeros((9, 9))), "float64"),
        (lambda: sm.solve(None), "shape"),
        (lambda: sm.solutions(sm.Grid.empty((7, 7))), "at most 36"),
        (lambda: sm.count_solutions(INKALA, limit=0), "limit"),
        (lambda: sm.count_solutions(INKALA, limit=2.0), "limit"),
        (lambda: sm.count_each([INKALA], limit=-1), "limit"),
        (lambda: sm.count_each([INKALA], limit=np.array([2, 2])), "limit"),
        (lambda: sm.count_each([], limit=2, box=np.array([2, 2])), "box"),
        (lambda: sm.count_each([INKALA], limit=1, threads=0), "threads"),
        (lambda: sm.count_each(str(INKALA), limit=1), "sequence"),
        (lambda: sm.count_each(INKALA.cells, limit=1), r"\(m, N, N\) or"),
        (lambda: sm.count_each(np.full((2, 4, 4), 260), limit=1), r"puzzles\[0\], R1C1 holds 260"),
        (lambda: sm.solve_each([INKALA, "." * 16]), r"puzzles\[1\]"),
        (lambda: sm.solve_each([INKALA], box=(2, 2)), "boxes"),
    ],
)
def test_invalid_input_error_names_the_cause(call, message):
    with pytest.raises(sm.SudokuError, match=message):
        call()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "call",
    [
        "count_solutions('.' * 81)",
        "count_each(['.' * 81] * 9, limit=None)",
        "count_solutions('.' * 324)",
    ],
)
def test_unbounded_search_shows_progress_and_handles_sigint(call):
    code = f"import sudokumath; sudokumath.{call}"
    process = subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE)
    try:
        while b"/s]" not in (output := process.stderr.read1(1000)):
            assert output
        assert b"puzzles" not in output or b" 0.00/9.00 " in output  # none is finished
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]
    finally:
        process.kill()


def test_a_reused_workspace_stays_within_bounds(tmp_path):
    code = "import sudokumath as sm; sm.count_each(['.' * 16] * 99, limit=2); sm.solve('.' * 16)"
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    assert subprocess.run([sys.executable, "-c", code], env=checked).returncode == 0


def test_parsing_imports_no_optional_library():
    code = "import sys, sudokumath; sudokumath.parse('.' * 81); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"numba", "matplotlib", "IPython", "networkx"} & set(loaded)


@pytest.mark.parametrize("trial_rounds", [1, 10, 10**6])
def test_a_trial_on_one_thread_does_not_change_results(trial_rounds, monkeypatch):
    """An unfinished trial must leave nothing behind in the workspace that it used."""
    monkeypatch.setattr("sudokumath.solving.fast.api.TRIAL_ROUNDS", trial_rounds)
    [proper] = sm.generate(1, box=(4, 4), seed=1)
    puzzles = [proper, proper.without(proper.clues()[:1]), "11" + "." * 254]
    assert sm.count_each(puzzles, limit=2, threads=2).tolist() == [1, 2, 0]
    assert sm.solve_each(puzzles, threads=2) == [sm.solve(puzzle) for puzzle in puzzles]

import pickle
from _thread import interrupt_main
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, count, islice, product
from math import comb
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sudokumath as sm
import sudokumath.clues.parallel_search as parallel_search
from sudokumath.clues import search
from sudokumath.clues.bitset import bitsets_to_masks, make_band_mask
from sudokumath.clues.hitting import BandSearch, select_branch_cells
from sudokumath.clues.search import compute_outside_limits, prepare_searches, run_searches
from sudokumath.examples import SEVENTEEN, STRANGELY_FAMILIAR
from sudokumath.solving import exact_cover
from sudokumath.solving.exact_cover import is_proper
from sudokumath.symmetry import shuffled

SHIDOKU = sm.parse("1234341221434321")
SIX = sm.parse("123456456123214365365214531642642531")
SHARED = [(0, 4), (1, 1), (3, 3), (4, 0), (5, 6), (6, 4), (8, 8)]  # clues of all 29 puzzles
KNOWN = [  # two well-known puzzles with 17 clues
    ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...",
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9",
]


def solve_by_exact_cover(puzzle):
    return next(exact_cover.solutions(puzzle))


def is_minimal(puzzle):
    return is_proper(puzzle) and not any(is_proper(puzzle.without([c])) for c in puzzle.clues())


def find_puzzles_by_brute_force(grid, grids):
    cells = grid.cells.size
    subsets, bits = np.arange(1 << cells), 1 << np.arange(cells)
    proper = np.ones(len(subsets), bool)
    for other in set(grids) - {grid}:
        proper &= subsets & bits[(other.cells != grid.cells).ravel()].sum() != 0
    minimal = proper.copy()
    for bit in bits:
        minimal &= ~(proper[subsets ^ bit] & (subsets & bit != 0))
    clues = (subsets[minimal, None] & bits != 0).reshape(-1, *grid.cells.shape)
    return set(sm.Grids(clues * grid.cells, box=grid.box))


def test_the_census_of_minimal_puzzles_at_side_4():
    grids = exact_cover.solutions(sm.Grid.empty((2, 2)))
    puzzles = {puzzle for grid in grids for puzzle in sm.find_puzzles(grid, 16, threads=1)}
    sizes = Counter(np.count_nonzero(puzzle.cells) for puzzle in puzzles)
    assert sizes == {4: 25_728, 5: 58_368, 6: 1_536}


@pytest.mark.parametrize("box", [(1, 1), (1, 2), (3, 1), (2, 2), (1, 4)])
def test_small_boards_match_brute_force(box):
    grids = list(exact_cover.solutions(sm.Grid.empty(box)))
    corner = (grids[0].box.side - 1, 0)
    for grid in grids[::101]:
        expected = [(puzzle, puzzle.clues()) for puzzle in find_puzzles_by_brute_force(grid, grids)]
        expected.sort(key=lambda pair: (len(pair[1]), pair[1]))
        for max_clues, required in product([0, 1, 2, 4, 5, 6, 10**30], [[], [corner]]):
            matching = [p for p, c in expected if len(c) <= max_clues and set(required) <= set(c)]
            assert list(sm.find_puzzles(grid, max_clues, required=required)) == matching


@pytest.mark.parametrize("bands", [1, 2, 3, 4])
def test_some_band_is_within_its_limit(bands):
    for clues in range(19):
        counts = np.array(list(product(range(clues + 1), repeat=bands)))
        counts = counts[counts.sum(axis=1) <= clues]
        outside = counts.sum(axis=1, keepdims=True) - counts
        assert (outside <= compute_outside_limits(clues, bands)).any(axis=1).all()


@pytest.mark.parametrize(("clues", "limits"), [(16, [10, 10, 10]), (17, [10, 11, 11])])
def test_each_root_has_the_full_budget(clues, limits):
    searches = prepare_searches(STRANGELY_FAMILIAR, np.zeros((9, 9), bool), clues, progress=False)
    roots = [start.stack[0] for start in searches.values()]
    assert [root["outside_budget"] for root in roots] == limits
    assert {root["clue_budget"] for root in roots} == {clues}


@pytest.mark.parametrize("seed", range(2))
def test_all_29_puzzles_of_one_grid(seed):
    shared = STRANGELY_FAMILIAR.keeping(SHARED)
    grid, required = shuffled(STRANGELY_FAMILIAR, seed), shuffled(shared, seed).clues()
    found = sm.find_puzzles(grid, 17, required=required)
    assert len(set(found)) == 29
    assert all(len(puzzle.clues()) == 17 for puzzle in found)
    assert all(list(exact_cover.solutions(puzzle)) == [grid] for puzzle in found)


@pytest.mark.parametrize("puzzle", [SEVENTEEN, *map(sm.parse, KNOWN)], ids=str)
def test_known_puzzles_with_17_clues_are_recovered(puzzle):
    grid = solve_by_exact_cover(puzzle)
    assert puzzle in sm.find_puzzles(grid, 17, required=puzzle.clues()[::4])


def test_a_grid_with_17_clues_has_none_with_16():
    assert len(sm.find_puzzles(solve_by_exact_cover(sm.parse(KNOWN[0])), 16)) == 0


@pytest.mark.parametrize("box", [(2, 3), (3, 2), (2, 4), (4, 2), (1, 5), (3, 3)])
def test_a_planted_minimal_puzzle_is_recovered(box):
    puzzle = grid = shuffled(solve_by_exact_cover(sm.Grid.empty(box)), 0)
    for index in np.random.default_rng(0).permutation(grid.cells.size).tolist():
        fewer = puzzle.without([divmod(index, grid.box.side)])
        puzzle = fewer if is_proper(fewer) else puzzle
    clues = puzzle.clues()
    found = sm.find_puzzles(grid, len(clues), required=set(clues) - set(clues[::5]))
    assert puzzle in found
    assert all(is_minimal(other) for other in found[:: len(found) // 3 + 1])


@settings(max_examples=5)
@given(st.integers(0, 2**32))
def test_find_puzzles_is_equivariant_under_symmetry(seed):
    expected = {shuffled(puzzle, seed) for puzzle in sm.find_puzzles(SIX, 9)}
    assert expected
    assert set(sm.find_puzzles(shuffled(SIX, seed), 9)) == expected


@pytest.mark.parametrize("budget", [1, 2, 8, 10, 16])
def test_a_node_is_pruned_only_when_disjoint_sets_outnumber_its_clues(budget):
    def select_among_pairs(count):
        pairs = np.repeat(np.eye(count, dtype=bool), 2, axis=1)
        sets = np.pad(pairs, [(0, 0), (0, 81 - 2 * count)]).reshape(-1, 9, 9)
        no_cells, inside = np.zeros((9, 9), bool), make_band_mask(sm.Box(3, 3), 2)
        start = BandSearch.from_masks(
            STRANGELY_FAMILIAR, inside, sets, sets[:0], no_cells, 30, budget
        )
        return select_branch_cells(start, 0, range(1), budget)

    assert select_among_pairs(budget) == (0b11, 0)
    assert select_among_pairs(budget + 1) == (0, 0)


@pytest.mark.parametrize("budget", [1, 2])
def test_lookahead_keeps_exactly_the_cells_of_hitting_sets(budget):
    rng = np.random.default_rng(0)
    no_cells, band_mask = np.zeros((6, 6), bool), make_band_mask(SIX.box, 0)
    kept_counts = set()
    for set_count in range(1, 200, 9):
        sets = rng.random((set_count, 36)) < 0.05 ** (budget / (set_count + budget))
        expected = np.zeros(36, bool)
        for cells in map(list, combinations(range(36), budget)):
            expected[cells] |= sets[:, cells].any(axis=1).all()
        masks = sets.reshape(-1, 6, 6)
        root = BandSearch.from_masks(SIX, band_mask, masks[:0], masks, no_cells, budget, budget)
        bitset = select_branch_cells(root, 0, range(len(root.sets)), budget)
        kept = bitsets_to_masks(np.array(bitset), root.bit_indices).ravel()
        assert np.array_equal(kept, expected & sets[0])
        kept_counts.add(kept.sum())
    assert len(kept_counts) > 2


def test_result_is_independent_of_listed_sets(monkeypatch):
    cells = sm.find_puzzles(SIX, 9)[0].clues()[::3]
    expected, find_sets = sm.find_puzzles(SIX, 9, required=cells), search.find_minimal_sets
    for set_count in [0, 5]:
        monkeypatch.setattr(
            search,
            "find_minimal_sets",
            lambda *task, n=set_count, **options: find_sets(*task, **options)[:n],
        )
        assert sm.find_puzzles(SIX, 9, required=cells) == expected


def test_progress_reaches_its_total(monkeypatch):
    bars = []

    def exhaust_jobs(jobs, *, total=None, **_):
        bars.append((sum(map(sum, jobs)), total))

    monkeypatch.setattr(parallel_search, "run_jobs", exhaust_jobs)
    sm.find_puzzles(SIX, 9, threads=1)
    done, total = bars[-1]
    assert done == total > 0


def test_find_puzzles_runs_in_a_process_pool():
    task, grids = partial(sm.find_puzzles, max_clues=4), [SHIDOKU, shuffled(SHIDOKU, 1)]
    expected = list(map(pickle.loads(pickle.dumps(task)), grids))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert list(pool.map(task, grids)) == expected


@pytest.mark.parametrize("threads", [1, 2])
def test_keyboard_interrupt_stops_a_long_search(threads, monkeypatch):
    advance, calls = parallel_search.advance_hitting_search, count()

    def advance_and_interrupt(*arguments):
        if next(calls) == 3:
            interrupt_main()
        return advance(*arguments)

    monkeypatch.setattr(parallel_search, "precompile_kernel", lambda *_, **__: None)
    monkeypatch.setattr(parallel_search, "advance_hitting_search", advance_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        sm.find_puzzles(STRANGELY_FAMILIAR, 25, threads=threads, progress=False)


@pytest.mark.parametrize("max_clues", [13, 25])
def test_progress_advances_for_any_clue_budget(max_clues, monkeypatch):
    reports = []

    def run_two_steps(jobs, *_, **__):
        reports.append([done for job in jobs for done in islice(job, 2)])

    monkeypatch.setattr(parallel_search, "run_jobs", run_two_steps)
    sm.find_puzzles(STRANGELY_FAMILIAR, max_clues, threads=1)
    assert min(reports[-1]) > 0


def test_required_accepts_any_iterable():
    expected = sm.find_puzzles(SHIDOKU, 5, required=[(0, 0), (1, 2)])
    assert expected
    for cells in [{(0, 0), (1, 2)}, np.array([[1, 2], [0, 0], [0, 0]]), iter([[0, 0], [1, 2]])]:
        assert sm.find_puzzles(str(SHIDOKU), 5, required=cells) == expected
    assert not sm.find_puzzles(SHIDOKU, 1, required=[(0, 0), (1, 2)])
    assert not sm.find_puzzles(SHIDOKU, 16, required=SHIDOKU.clues())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"grid": SEVENTEEN}, "R1C1 is blank"),
        ({"grid": sm.Grid.empty((3, 4))}, "at most 9, got 12"),
        ({"max_clues": -1}, "max_clues"),
        ({"max_clues": "4"}, "max_clues"),
        ({"threads": 0}, "threads"),
        ({"required": [(0, 4)]}, "required"),
        ({"required": (0, 1)}, "required"),
        ({"required": None}, "required"),
        ({"required": ["R1C1"]}, "required"),
        ({"required": [(-1, 0)]}, "a row must"),
        ({"required": [(True, 0)]}, "a row must"),
        ({"required": [(0, 1.0)]}, "a column must"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(sm.SudokuError, match=cause):
        sm.find_puzzles(**{"grid": SHIDOKU, "max_clues": 4} | arguments)


@pytest.mark.parametrize(("grid", "max_clues", "puzzle_count"), [(SHIDOKU, 16, 284), (SIX, 9, 720)])
def test_result_is_independent_of_threads_and_progress(grid, max_clues, puzzle_count):
    roots = prepare_searches(grid, np.zeros(grid.cells.shape, bool), max_clues)
    first, *others = (
        run_searches(grid, roots, threads=threads, progress=progress)
        for threads, progress in product([1, 2, 7], [False, True])
    )
    assert others == [first] * 5
    assert (len(first.puzzles), first.node_counts[0]) == (puzzle_count, len(roots))


def test_pruning_visits_a_tiny_fraction_of_the_clue_sets():
    result = run_searches(SIX, prepare_searches(SIX, np.zeros((6, 6), bool), 9))
    assert len(result.node_counts) == 1 + 9
    assert sum(result.node_counts) < comb(36, 9) / 5000

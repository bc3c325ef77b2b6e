from _thread import interrupt_main
from threading import Timer

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sudokumath as sm
from sudokumath.clues import unavoidable
from sudokumath.examples import STRANGELY_FAMILIAR
from sudokumath.solving import exact_cover
from sudokumath.symmetry import moved, random_moves, shuffled

SHIDOKU = sm.parse("1234341221434321")


def make_grid(box, seed):
    return shuffled(next(exact_cover.solutions(sm.Grid.empty(box))), seed)


def find_minimal_differences(grid, others, max_size):
    sets = {frozenset(grid.differences(other)) for other in others if other != grid}
    small = [cells for cells in sets if len(cells) <= max_size]
    return {cells for cells in small if not any(other < cells for other in small)}


@pytest.mark.parametrize("box", [(1, 1), (1, 3), (2, 2), (4, 1)])
def test_small_boards_agree_with_the_definition(box):
    grids = list(exact_cover.solutions(sm.Grid.empty(box)))
    for grid in grids[::23]:
        for max_size in [0, 3, 4, 7, 8, 1000]:
            found = sm.unavoidable_sets(grid, max_size)
            assert len(found) == len(set(found))
            assert set(found) == find_minimal_differences(grid, grids, max_size)


@pytest.mark.parametrize("box", [(2, 3), (3, 2), (2, 4), (4, 2), (3, 3)])
def test_the_sets_within_three_digits_agree_with_the_solver(box):
    grid = STRANGELY_FAMILIAR if box == (3, 3) else make_grid(box, seed=1)
    region = {cell for cell in grid.clues() if grid.cells[cell] <= 3}
    expected = find_minimal_differences(grid, exact_cover.solutions(grid.without(region)), 12)
    assert expected
    assert {cells for cells in sm.unavoidable_sets(grid, 12) if cells <= region} == expected


def test_each_set_is_unavoidable_and_minimal_and_the_order_is_fixed():
    grid = STRANGELY_FAMILIAR
    found = sm.unavoidable_sets(grid, 10)
    assert found == sorted(found, key=lambda cells: (len(cells), sorted(cells)))
    assert len(found[-1]) == 10
    for cells in found:
        others = set(exact_cover.solutions(grid.without(cells))) - {grid}
        assert {frozenset(grid.differences(other)) for other in others} == {cells}


@settings(max_examples=10)
@given(st.integers(0, 2**32))
def test_unavoidable_sets_are_equivariant_under_moves(seed):
    grid = STRANGELY_FAMILIAR
    (move,) = random_moves(grid.box, 1, np.random.default_rng(seed))
    found = sm.unavoidable_sets(moved(grid, move), 12)
    moved_back = {frozenset(divmod(move[9 * r + c], 9) for r, c in cells) for cells in found}
    assert moved_back == set(sm.unavoidable_sets(grid, 12))


def test_full_output_buffer_loses_no_set(monkeypatch):
    expected = sm.unavoidable_sets(STRANGELY_FAMILIAR, 10)
    monkeypatch.setattr(unavoidable, "SETS_PER_CALL", 1)
    assert sm.unavoidable_sets(STRANGELY_FAMILIAR, 10) == expected


def test_keyboard_interrupt_stops_a_long_enumeration():
    sm.unavoidable_sets(SHIDOKU, 4)  # compile first
    cyclic = sm.Grid(np.indices((9, 9)).sum(axis=0) % 9 + 1, box=(1, 9))

    def enumerate_with_interrupt():
        Timer(0.1, interrupt_main).start()  # inside pytest.raises, in case the process is preempted
        sm.unavoidable_sets(cyclic, 18, progress=False)

    with pytest.raises(KeyboardInterrupt):
        enumerate_with_interrupt()


def test_a_grid_may_be_text_or_lists():
    expected = sm.unavoidable_sets(SHIDOKU, 8)
    assert sm.unavoidable_sets(str(SHIDOKU), 8) == expected
    assert sm.unavoidable_sets(SHIDOKU.cells.tolist(), np.int8(8)) == expected


@pytest.mark.parametrize(
    ("grid", "max_size", "cause"),
    [
        (SHIDOKU.without([(1, 2)]), 4, "R2C3 is blank"),
        (SHIDOKU.with_digits({(0, 0): 2}), 4, "R1C1 clashes"),
        (sm.Grid.empty((2, 5)), 4, "at most 9, got 10"),
        (STRANGELY_FAMILIAR, 19, "at most 18"),
        (SHIDOKU, -1, "max_size"),
        (SHIDOKU, 4.0, "max_size"),
    ],
)
def test_bad_input_is_refused(grid, max_size, cause):
    with pytest.raises(sm.SudokuError, match=cause):
        sm.unavoidable_sets(grid, max_size)

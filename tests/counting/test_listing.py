import pytest

from sudokumath import Grid, SudokuError
from sudokumath.counting.listing import list_grids
from sudokumath.solving import backtracking


@pytest.mark.parametrize("box", [(1, 1), (1, 3), (4, 1), (2, 2)])
def test_list_grids_matches_backtracking(box):
    side = box[0] * box[1]
    puzzle = Grid.empty(box).with_digits({(0, c): c + 1 for c in range(side)})
    assert sorted(map(str, list_grids(box))) == sorted(map(str, backtracking.solutions(puzzle)))


@pytest.mark.parametrize("box", [(3, 3), (1, 7), (0, 2), None])
def test_other_boxes_are_refused(box):
    with pytest.raises(SudokuError):
        list_grids(box)

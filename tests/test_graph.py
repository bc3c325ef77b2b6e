from itertools import combinations, product

import pytest

import sudokumath as sm
from sudokumath.graph import sudoku_graph


@pytest.mark.parametrize(("h", "w"), [(1, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3)])
def test_cells_are_adjacent_exactly_when_they_share_a_unit(h, w):
    cells = list(product(range(h * w), repeat=2))
    edges = {
        ((a, b), (c, d))
        for (a, b), (c, d) in combinations(cells, 2)
        if a == c or b == d or (a // h, b // w) == (c // h, d // w)
    }
    graph = sudoku_graph((h, w))
    assert list(graph) == cells
    assert {tuple(sorted(edge)) for edge in graph.edges} == edges


@pytest.mark.parametrize("box", [3, (0, 3), (2, 2, 2), (2.0, 2)])
def test_a_bad_box_is_refused(box):
    with pytest.raises(sm.SudokuError, match="box"):
        sudoku_graph(box)

from itertools import permutations
from math import factorial

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudokumath import SudokuError, count_grids, count_latin_squares
from sudokumath.counting.graph_normal_form import compute_normal_form, compute_row_colours
from sudokumath.counting.latin import Factorisations, list_matchings, list_residual_graphs
from sudokumath.counting.listing import list_grids

SQUARES = list_grids((1, 5)).cells
graphs = st.builds(
    lambda i, digits: np.isin(SQUARES[i], list(digits)) @ (1 << np.arange(5, dtype=np.int16)),
    st.integers(0, len(SQUARES) - 1),
    st.sets(st.integers(1, 5), min_size=1),
)


@pytest.mark.parametrize("order", range(1, 6))
def test_small_counts_match_enumeration(order):
    assert count_latin_squares(order) == factorial(order) * len(list_grids((1, order)))


@pytest.mark.parametrize(
    ("order", "reduced"),
    [(6, 9408), (7, 16_942_080), (8, 535_281_401_856), (9, 377_597_570_964_258_816)],
)
def test_large_counts_match_the_published_ones(order, reduced):
    assert count_latin_squares(np.int8(order)) == factorial(order) * factorial(order - 1) * reduced


@given(graphs)
def test_matchings_are_the_permutations_through_the_first_edge(graph):
    inside = [p for p in permutations([1, 2, 4, 8, 16]) if (graph & p).all()]
    first = [p for p in inside if p[0] == graph[0] & -graph[0]]
    assert sorted(map(tuple, list_matchings(graph).tolist())) == first


@given(graphs)
def test_normal_form_is_isomorphic_to_the_graph(graph):
    def to_networkx(masks):
        return nx.Graph((r, 5 + c) for r in range(5) for c in range(5) if masks[r] >> c & 1)

    assert nx.is_isomorphic(to_networkx(graph), to_networkx(compute_normal_form(graph)))


def test_normal_form_only_permutes_vertices_at_order_9():
    factorisations = Factorisations()
    assert factorisations[np.full(9, 511, np.int16).tobytes()]
    for key in factorisations:
        graph = np.frombuffer(key, np.int16)
        colours = compute_row_colours(graph.reshape(-1, 1).copy()).ravel()
        table = graph[np.argsort(colours, kind="stable"), None] >> np.arange(9) & 1
        assert compute_normal_form(graph).tolist() == sorted(table.T @ (1 << np.arange(9)))


@given(graphs)
def test_a_form_does_not_depend_on_its_batch(graph):
    one_by_one = [
        compute_normal_form(graph ^ matching).tolist() for matching in list_matchings(graph)
    ]
    assert list_residual_graphs(graph).tolist() == one_by_one


def test_disjoint_union_pairs_factorisations_in_every_way():
    graph = np.int16([0b11111] * 5 + [0b11111 << 5] * 5)
    assert Factorisations()[graph.tobytes()] == factorial(5) * len(SQUARES) ** 2


def test_latin_squares_with_valid_boxes_are_the_grids():
    squares = list_grids((1, 6)).compact_cells
    boxes = squares.reshape(-1, 3, 2, 2, 3).swapaxes(2, 3).reshape(-1, 6, 6)
    has_valid_boxes = (np.bitwise_or.reduce(1 << boxes, axis=2) == 0b1111110).all(axis=1)
    assert factorial(6) * len(squares) == count_latin_squares(6)
    assert factorial(6) * int(has_valid_boxes.sum()) == count_grids((2, 3))


@pytest.mark.parametrize("order", [0, -1, 10, 10**30, 3.0, "3", True, None])
def test_unsupported_order_is_refused(order):
    with pytest.raises(SudokuError, match="order"):
        count_latin_squares(order)

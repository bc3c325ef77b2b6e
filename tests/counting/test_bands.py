from collections import Counter
from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudokumath import Box, SudokuError, count_grids
from sudokumath.compiler import COMPILED
from sudokumath.counting.bands import (
    Splits,
    compute_profile_classes,
    count_bands,
    count_completions,
    label_profiles,
    list_lower_splits,
)
from sudokumath.counting.listing import list_grids
from sudokumath.counting.two_bands import count_two_band_grids

SPLITS = Splits(Box(3, 3))
LABELS = label_profiles(SPLITS)
profiles = st.lists(st.integers(0, 279), min_size=3, max_size=3)


@pytest.mark.parametrize("box", [(1, 1), (1, 4), (5, 1), (2, 2), (2, 3), (3, 2)])
def test_small_counts_match_enumeration(box):
    assert count_grids(box) == factorial(box[0] * box[1]) * len(list_grids(box))


@pytest.mark.parametrize(
    ("box", "published"),
    [
        ((2, 4), 29_136_487_207_403_520),
        ([np.int8(3), np.int8(3)], 6_670_903_752_021_072_936_960),
    ],
)
def test_large_counts_match_the_published_ones(box, published):
    count = count_grids(box)
    assert (type(count), count) == (int, published)


@pytest.mark.skipif(not COMPILED, reason="takes many minutes without the compiler")
@pytest.mark.parametrize("box", [(2, 5), (5, 2)])
def test_side_10_matches_the_published_count(box):
    assert count_grids(box, progress=False) == 1_903_816_047_972_624_930_994_913_280_000


@pytest.mark.parametrize("height", [1, 2, 3, 4])
def test_factorisations_and_profiles_agree_on_two_bands(height):
    assert count_two_band_grids(height) == count_grids((height, 2))


@pytest.mark.parametrize("box", [Box(2, 3), Box(3, 2)])
def test_completion_counts_match_enumeration_at_side_6(box):
    splits = Splits(box)
    profiles = splits.list_anchored_profiles()
    bands = np.array([count_bands(box, splits.columns[profile]) for profile in profiles])
    tops = Counter(grid[: box.rows].tobytes() for grid in list_grids(box).compact_cells)
    for top, listed in tops.items():
        boxes = np.hsplit(np.frombuffer(top, np.uint8).reshape(box.rows, 6), box.rows)
        columns = np.array([np.argsort(one_box.ravel()) % box.columns for one_box in boxes])
        assert count_completions(splits, splits.find_index(columns), bands) == listed


def test_three_bands_of_two_rows_agree_with_two_bands_of_three():
    classes = compute_profile_classes(Splits(Box(2, 3)))
    assert 15 * 6**2 * sum(c.grid_count for c in classes) == count_grids((3, 2))


@given(profiles, st.permutations(range(9)), st.permutations(range(3)))
def test_relabelling_and_reordering_boxes_keep_the_class_and_the_bands(profile, digits, boxes):
    image = SPLITS.relabel_splits(np.array(digits))[profile][boxes]
    assert (
        LABELS[SPLITS.compute_anchored_index(*profile)]
        == LABELS[SPLITS.compute_anchored_index(*image)]
    )
    assert len({count_bands(SPLITS.box, SPLITS.columns[p]) for p in (profile, image)}) == 1


@given(st.integers(0, 279))
def test_lower_bands_get_the_same_splits(top):
    lower_splits = list_lower_splits(SPLITS, top)
    assert lower_splits.shape == (2, 56)
    assert sorted(lower_splits[0]) == sorted(lower_splits[1])


@pytest.mark.parametrize("box", [(2, 6), (3, 4), (4, 4), (1, 10), (10**9, 10**9)])
def test_unsupported_box_error_lists_the_supported_ones(box):
    with pytest.raises(SudokuError, match="3 × 3"):
        count_grids(box)


@pytest.mark.parametrize("box", [None, 9, "33", (3,), (3, 3, 3), (0, 3), (-3, -3), (3.0, 3)])
def test_a_malformed_box_is_refused(box):
    with pytest.raises(SudokuError, match="box"):
        count_grids(box)

from collections import Counter
from hashlib import sha256
from math import factorial
from types import SimpleNamespace

import numpy as np
import pytest

import sudokumath as sm
from sudokumath.counting import bands, sampling
from sudokumath.counting.bands import count_bands
from sudokumath.counting.listing import list_grids

SHAPES = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]


def passes_chi_squared_test(observed, probabilities):
    """Whether Pearson's statistic is within four standard deviations of its mean."""
    total, degrees_of_freedom = sum(observed.values()), len(probabilities) - 1
    statistic = sum((observed[k] - total * p) ** 2 / (total * p) for k, p in probabilities.items())
    return (
        set(observed) <= set(probabilities)
        and abs(statistic - degrees_of_freedom) < 4 * (2 * degrees_of_freedom) ** 0.5
    )


@pytest.mark.parametrize("box", SHAPES)
def test_samples_are_valid_grids_of_the_shape(box):
    grids = sm.random_grids(100, box=box, seed=0)
    assert (len(grids), grids.box) == (100, box)
    assert all(grid.solves(sm.Grid.empty(box)) for grid in grids)


def test_seed_gives_the_released_grids():
    cells = b"".join(sm.random_grids(50, box=box, seed=1).compact_cells.tobytes() for box in SHAPES)
    assert sha256(cells).hexdigest()[:16] == "e34fc24495dd54cf"


def test_other_seeds_and_no_seed_give_other_grids():
    assert len({sm.random_grids(1, seed=seed)[0] for seed in [1, 2, None, None]}) == 4


def test_weighted_sampling_is_exact():
    exhaustive_rng = SimpleNamespace(integers=lambda total, **_: np.arange(total))
    cumulative_weights = sampling.accumulate_weights([2, 0, 3, 1])
    indices, remainders = sampling.sample_weighted_indices(cumulative_weights, 6, exhaustive_rng)
    assert indices.tolist() == [0, 0, 2, 2, 2, 3]
    assert remainders.tolist() == [0, 1, 0, 1, 2, 0]


def test_each_column_assignment_gets_exactly_its_weight():
    """Feed in the first and the last integer of the ranges of some assignments."""
    sampler = sampling.load_sampler(sm.Box(3, 3))
    lower_splits, _ = sampler.load_column_tables(5)
    weights = bands.count_lower_bands(sampler.splits, lower_splits, sampler.filling_counts)
    indices = np.arange(0, weights.size, 997)
    stacks = [bands.list_stack_assignments(sampler.splits, s) for s in sampler.classes[5].profile]
    choices = np.unravel_index(indices, weights.shape)
    expected = np.stack([stack[i] for stack, i in zip(stacks, choices, strict=True)], axis=2)
    ends = weights.cumsum()[indices]
    for samples in ends - weights.flat[indices], ends - 1:
        rng = SimpleNamespace(integers=lambda *_, samples=samples, **__: samples)
        assert np.array_equal(sampler.sample_columns(5, len(indices), rng), expected)


def test_side_4_is_uniform_across_batches():
    observed = Counter(sm.random_grids(sampling.BATCH_SIZE + 5000, box=(2, 2), seed=2))
    assert passes_chi_squared_test(
        observed, dict.fromkeys(sm.solutions(sm.Grid.empty((2, 2))), 1 / 288)
    )


@pytest.mark.parametrize("box", [(3, 2), (2, 3)], ids=["two bands", "three bands"])
def test_side_6_is_uniform_up_to_relabelling(box):
    cells = np.zeros((100_000, 6, 6), np.uint8)
    list(sampling.Sampler(sm.Box(*box)).fill_grids(cells, np.random.default_rng(3)))
    labels = (np.argsort(cells[:, 0]) + 1).astype(np.uint8)
    relabelled = np.take_along_axis(labels, cells.reshape(-1, 36) - 1, axis=1)
    listed = [grid.tobytes() for grid in list_grids(box).compact_cells]
    assert passes_chi_squared_test(
        Counter(map(bytes, relabelled)), dict.fromkeys(listed, 1 / len(listed))
    )


@pytest.mark.parametrize("box", [(4, 2), (3, 3)])
def test_band_class_frequencies_match_the_count(box):
    sampler, (h, w) = sampling.load_sampler(sm.Box(*box)), box
    weights = Counter()
    for c in sampler.classes:
        weights[c.filling_count] += c.grid_count
    cells = sm.random_grids(5000, box=box, seed=4).cells
    boxes = cells.reshape(-1, w, h, h, w).transpose(1, 3, 0, 2, 4).reshape(w, h, -1, h * w)
    for profiles in sampler.splits.find_index(np.argsort(boxes) % w):
        observed = Counter(
            sampler.filling_counts[sampler.splits.compute_anchored_index(*profiles)].tolist()
        )
        assert passes_chi_squared_test(
            observed, {bands: weight / weights.total() for bands, weight in weights.items()}
        )


@pytest.mark.parametrize("box", [(2, 2), (3, 2), (4, 2), (3, 3)])
def test_the_bands_listed_are_those_counted(box):
    sampler = sampling.load_sampler(sm.Box(*box))
    splits = sampler.splits.columns
    for profile in np.random.default_rng(5).integers(len(splits), size=(5, box[0])):
        listed = set(map(tuple, sampler.list_bands(*profile)))
        assert len(listed) * factorial(box[0]) == count_bands(sampler.box, splits[profile])


def test_zero_count_gives_an_empty_sequence():
    assert sm.random_grids(0, box=(2, 3)).cells.shape == (0, 6, 6)


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [
        (-1, {}, "count"),
        (1.5, {}, "count"),
        (10**12, {}, "at most 10,000,000"),
        (1, {"seed": -1}, "seed"),
        (1, {"seed": "a"}, "seed"),
        (1, {"box": 3}, "pair"),
        (1, {"box": (2, 5)}, "got 2 × 5"),
        (1, {"box": (1, 4)}, "got 1 × 4"),
    ],
)
def test_bad_input_is_refused(count, options, cause):
    with pytest.raises(sm.SudokuError, match=cause):
        sm.random_grids(count, **options)


def test_generator_is_accepted_as_seed():
    assert sm.random_grids(3, seed=np.random.default_rng(1)) == sm.random_grids(3, seed=1)

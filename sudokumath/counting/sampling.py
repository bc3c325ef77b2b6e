"""Uniform sampling of grids, by retracing the band count with a weighted choice at each sum.

Here a grid is two tables: box k of band b has the digit d in its column `columns[b, k, d]` and its
row `rows[b, k, d]`. Every weight is a 64-bit integer, so no probability is rounded.

References
----------
Felgenhauer and Jarvis (2006), Mathematics of Sudoku I, for the count.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import factorial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from .._progress import ProgressBar
from .._validation import Seed, check_size_limit, create_rng, validate_integer
from ..grid import Array, Box, Grids, as_box
from ..symmetry.permutations import apply_random_symmetries
from . import bands

__all__ = ["random_grids"]

BATCH_SIZE = 20_000
MAX_GRID_COUNT = 10**7


def random_grids(
    count: int, *, box: tuple[int, int] = (3, 3), seed: Seed = None, progress: bool = True
) -> Grids:
    """Draw independent random grids, each grid of the shape being exactly as likely as any other.

    One call for many grids is much faster than many calls for one.

    Parameters
    ----------
    count : int
        At most 10,000,000.
    box : tuple of int, default (3, 3)
        The (rows, columns) of a box: 2 × 2, 2 × 3, 2 × 4 or 3 × 3, either way round.
    seed : int or numpy.random.Generator, optional
        The same `seed` and `count` give the same grids on every platform.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    Grids

    Raises
    ------
    SudokuError
        If an argument is invalid or past those limits.

    Examples
    --------
    >>> len(set(random_grids(5000, box=(2, 2), seed=1)))
    288
    """
    count = validate_integer("count", count)
    check_size_limit("count", count, MAX_GRID_COUNT)
    box = as_box(box)
    sampled_box = bands.normalise_box_shape(box)
    rng = create_rng(seed)
    grids = np.zeros((count, box.side, box.side), np.uint8)
    with ProgressBar("grids", enabled=progress, total=count) as bar:
        for start in range(0, count, BATCH_SIZE):
            batch = grids[start : start + BATCH_SIZE]
            for increment in load_sampler(sampled_box).fill_grids(batch, rng):
                bar.update(increment)
    return Grids(grids if box == sampled_box else grids.transpose(0, 2, 1), box=box)


def sample_weighted_indices(
    cumulative_weights: Array, count: int, rng: Generator
) -> tuple[Array, Array]:
    """Draw `count` indices, each with a probability exactly proportional to its weight.

    `cumulative_weights` starts with 0. Also return for each index a uniform integer below its
    weight, which can decide a further choice.
    """
    samples = rng.integers(cumulative_weights[-1], size=count, dtype=np.int64)
    indices = cumulative_weights.searchsorted(samples, side="right") - 1
    return indices, samples - cumulative_weights[indices]


def accumulate_weights(weights: ArrayLike) -> Array:
    """The sums of the first 0, 1, 2, ... of `weights`."""
    return np.cumulative_sum(np.ravel(weights), dtype=np.int64, include_initial=True)


class Sampler:
    """The band count's tables for one box shape, and the steps that sample from them."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.splits = bands.Splits(box)
        self.classes = bands.compute_profile_classes(self.splits)
        _, class_by_profile = np.unique(bands.label_profiles(self.splits), return_inverse=True)
        class_filling_counts = np.array([c.filling_count for c in self.classes], np.int64)
        self.filling_counts = class_filling_counts[class_by_profile]
        fillings = [bands.list_box_fillings(box, columns) for columns in self.splits.columns]
        self.list_bands = lru_cache(256)(
            lambda *profile: bands.list_bands(box, [fillings[split] for split in profile])
        )
        self.class_weights = accumulate_weights([c.grid_count for c in self.classes])
        self.load_column_tables = cache(self.build_column_tables)

    def fill_grids(self, grids: Array, rng: Generator) -> Iterator[int]:
        """Overwrite an (m, N, N) array with uniform grids, yielding how many each step made."""
        class_indices, _ = sample_weighted_indices(self.class_weights, len(grids), rng)
        for class_index in sorted(set(class_indices.tolist())):
            [members] = (class_indices == class_index).nonzero()
            columns = self.sample_columns(class_index, len(members), rng)
            cells = self.assemble_cells(self.sample_rows(columns, rng), columns)
            cells = apply_random_symmetries(cells, self.box, rng)
            grids[members] = cells.reshape(-1, *grids.shape[1:])
            yield len(members)

    def build_column_tables(self, class_index: int) -> tuple[list[Array], Array]:
        """Each stack's lower splits, and the cumulative weights of all the stacks but the last."""
        profile = self.classes[class_index].profile
        lower_splits = [bands.list_lower_splits(self.splits, split) for split in profile]
        weights = bands.count_lower_bands(self.splits, lower_splits, self.filling_counts)
        return lower_splits, accumulate_weights(weights.sum(axis=-1))

    def sample_columns(self, class_index: int, count: int, rng: Generator) -> Array:
        """Assign the digits to columns below a top band, weighted by the number of lower bands."""
        (*first_splits, last_splits), cumulative_weights = self.load_column_tables(class_index)
        indices, remainders = sample_weighted_indices(cumulative_weights, count, rng)
        choices = np.unravel_index(indices, [splits.shape[1] for splits in first_splits])
        chosen = [splits[:, i, None] for splits, i in zip(first_splits, choices, strict=True)]
        profiles = self.splits.compute_anchored_index(*chosen, last_splits[:, None])
        last_weights = self.filling_counts[profiles].prod(axis=0)  # (count, assignments)
        last_choices = (last_weights.cumsum(axis=1) > remainders[:, None]).argmax(axis=1)
        profile = self.classes[class_index].profile.tolist()
        stacks = [
            bands.list_stack_assignments(self.splits, split)[indices]
            for split, indices in zip(profile, [*choices, last_choices], strict=True)
        ]
        return np.stack(stacks, axis=2)

    def sample_rows(self, columns: Array, rng: Generator) -> Array:
        """Fill each band uniformly, up to the order of its rows, which a symmetry randomises."""
        h = self.box.rows
        side = self.box.side
        profiles = self.splits.find_index(columns).reshape(-1, h)
        counts = self.filling_counts[self.splits.compute_anchored_index(*profiles.T)]
        indices = rng.integers(counts // factorial(h), dtype=np.int64)
        choices = zip(profiles.tolist(), indices.tolist(), strict=True)
        masks = np.array([self.list_bands(*profile)[index] for profile, index in choices])
        row_has_digit = masks[..., None, None] >> np.arange(h * side).reshape(h, side) & 1
        return np.reshape(row_has_digit.argmax(axis=-2), columns.shape)

    def assemble_cells(self, rows: Array, columns: Array) -> Array:
        """The grids that these tables describe, of shape (m, N²), with digits from 0."""
        h, w = self.box
        side = self.box.side
        grid, band, stack, digit = np.indices(list(rows.shape), sparse=True)
        cells = np.zeros((len(rows), side, side), np.intp)
        cells[grid, band * h + rows, stack * w + columns] = digit
        return cells.reshape(len(rows), -1)


load_sampler = cache(Sampler)

"""The exhaustive search for the minimal puzzles of a grid that have few clues.

A puzzle with few clues has very few outside its fullest band. So there is one search for each band,
in which those very few must hit all the unavoidable sets that lie outside it. `hitting` is the
kernel, and `parallel_search` runs it.

References
----------
McGuire, Tugemann and Civario (2014), There is no 16-clue Sudoku.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .._parallel import resolve_thread_count
from .._validation import validate_integer
from ..errors import SudokuError
from ..grid import Array, BoxLike, Cell, Grid, Grids, Puzzle
from .bitset import count_search_bands, make_band_mask
from .hitting import BandSearch
from .parallel_search import run_workers
from .unavoidable import as_complete_grid, find_minimal_sets

__all__ = ["compute_outside_limits", "find_puzzles", "prepare_searches", "run_searches"]


class SearchResult(NamedTuple):
    """The puzzles, and the number of nodes at each depth, which is the same on every machine."""

    puzzles: Grids
    node_counts: list[int]


def find_puzzles(
    grid: Puzzle,
    max_clues: int,
    *,
    required: Iterable[Cell] = (),
    box: BoxLike = None,
    threads: int | None = None,
    progress: bool = True,
) -> Grids:
    """Find every minimal proper puzzle of a grid, up to some number of clues.

    The search is exhaustive: with no cell required, an empty result proves that the grid needs
    more clues.

    Parameters
    ----------
    grid : Puzzle
        A complete grid, of side at most 9.
    max_clues : int
    required : iterable of Cell, optional
        Seek only the puzzles whose clues include these cells.
    box : tuple of int, optional
        The (rows, columns) of a box, if `grid` is text or a list.
    threads : int, optional
        The number of threads. By default, one for each core.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    Grids
        Fewest clues first, and then in the reading order of their clues.

    Raises
    ------
    SudokuError
        If `grid` has a blank or a clash or is too large, or another argument is invalid.

    Examples
    --------
    >>> [len(find_puzzles("1234341221434321", clues)) for clues in (3, 4)]
    [0, 12]
    """
    grid = as_complete_grid(grid, box)
    thread_count = resolve_thread_count(threads)
    required_mask = _cells_to_mask(required, grid)
    max_clues = min(validate_integer("max_clues", max_clues), required_mask.size)
    clue_budget = max_clues - int(required_mask.sum())
    roots = prepare_searches(grid, required_mask, clue_budget, progress=progress)
    return run_searches(grid, roots, threads=thread_count, progress=progress).puzzles


def compute_outside_limits(clue_count: int, band_count: int) -> list[int]:
    """A limit for each band. However the clues lie, some band has at most its limit outside it.

    >>> compute_outside_limits(16, band_count=3), compute_outside_limits(17, band_count=3)
    ([10, 10, 10], [10, 11, 11])
    """
    total = (band_count - 1) * clue_count - band_count + 1  # by the lemma of the fullest band
    return [(total + band) // band_count for band in range(band_count)]  # as evenly as possible


def prepare_searches(
    grid: Grid, required: Array, clue_budget: int, *, progress: bool = True
) -> dict[int, BandSearch]:
    """For each band, the root of a search that adds at most `clue_budget` clues to `required`.

    >>> grid = as_complete_grid("1234341221434321")
    >>> list(prepare_searches(grid, required=np.zeros((4, 4), bool), clue_budget=4))
    [0, 1]
    """
    max_size = choose_max_set_size(grid, clue_count=clue_budget + int(required.sum()))
    small_sets = find_minimal_sets(grid, required, max_size, progress=progress)
    roots = {}
    outside_budgets = compute_outside_limits(clue_budget, count_search_bands(grid.box))
    for band, outside_budget in enumerate(outside_budgets):
        if clue_budget < 0 or outside_budget < 0:
            continue  # no puzzle has so few clues
        band_mask = make_band_mask(grid.box, band)
        outside_sets = find_minimal_sets(
            grid, required | band_mask, max_size + 2, progress=progress
        )
        other_sets = select_sets_in_band(small_sets, band_mask)
        roots[band] = BandSearch.from_masks(
            grid, band_mask, outside_sets, other_sets, required, clue_budget, outside_budget
        )
    return roots


def run_searches(
    grid: Grid, roots: dict[int, BandSearch], *, threads: int | None = None, progress: bool = True
) -> SearchResult:
    """Run the searches from `prepare_searches` to the end.

    >>> grid = as_complete_grid("1234341221434321")
    >>> roots = prepare_searches(grid, required=np.zeros((4, 4), bool), clue_budget=4)
    >>> len(run_searches(grid, roots).puzzles)
    12
    """
    thread_count = resolve_thread_count(threads)
    chunks, node_counts = run_workers(list(roots.values()), thread_count, progress=progress)
    no_masks = np.zeros((0, *grid.compact_cells.shape), bool)
    masks = sort_unique_masks(np.concatenate([no_masks, *chunks]))[::-1]  # bands may find the same
    masks = masks[np.argsort(masks.sum(axis=(1, 2)), kind="stable")]
    return SearchResult(Grids(masks * grid.compact_cells, box=grid.box), node_counts)


def sort_unique_masks(masks: Array) -> Array:
    """`np.unique(masks, axis=0)`, but faster, since each mask is compared as one byte string."""
    cell_count = masks.shape[1] * masks.shape[2]
    keys = masks.reshape(-1, cell_count).view(f"V{cell_count}")
    _, indices = np.unique(keys, return_index=True)
    return masks[indices]


def choose_max_set_size(grid: Grid, clue_count: int) -> int:
    """The size up to which unavoidable sets are listed. It affects the speed, and no result."""
    return min(max(2 * (clue_count - grid.box.side), 10), 16)


def select_sets_in_band(sets: Array, band_mask: Array) -> Array:
    """The masks that intersect the band: those with fewest cells in it first, then the smallest."""
    inside_counts = sets[:, band_mask].sum(axis=1)
    outside_counts = sets[:, ~band_mask].sum(axis=1)
    order = np.lexsort([outside_counts, inside_counts])
    return np.compress(inside_counts[order] > 0, sets[order], axis=0)


def _cells_to_mask(cells: Iterable[Cell], grid: Grid) -> Array:
    try:
        pairs = [(validate_integer("a row", r), validate_integer("a column", c)) for r, c in cells]
        return np.array(grid.without(pairs).compact_cells == 0)
    except (TypeError, ValueError) as error:
        raise SudokuError(f"required must hold cells (row, column): {error}") from None

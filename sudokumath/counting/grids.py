"""The number of grids, by whichever method suits the box shape."""

from ..errors import SudokuError
from ..grid import Box, as_box, format_box
from .bands import BAND_METHOD_BOXES, count_grids_by_bands

__all__ = ["count_grids"]


def count_grids(box: tuple[int, int], *, progress: bool = True) -> int:
    """Count the complete grids with boxes of some shape.

    Parameters
    ----------
    box : tuple of int
        The (rows, columns) of a box: 2 × 2 to 2 × 5 or 3 × 3, either way round; or 1 × 1 to 1 × 9,
        where the boxes add no rule and the grids are the Latin squares. Boxes of 2 × 5 take a few
        seconds with Numba, and many minutes without it.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    int

    Raises
    ------
    SudokuError
        If `box` is not one of those shapes.

    Examples
    --------
    >>> count_grids((2, 2))
    288
    """
    given = as_box(box)
    box = Box(max(given), min(given))  # transposition is a bijection between the two shapes' grids
    if box in BAND_METHOD_BOXES:
        return count_grids_by_bands(box)
    # The other methods are imported here, since importing their compiler takes time.
    if box.columns == 1 and box.side <= 9:
        from .latin import count_latin_squares

        return count_latin_squares(box.side, progress=progress)
    if box == (5, 2):
        from .two_bands import count_two_band_grids

        return count_two_band_grids(box.rows, progress=progress)
    raise SudokuError(
        "box must be 2 × 2 to 2 × 5, 3 × 3 or 1 × 1 to 1 × 9, either way round, "
        f"got {format_box(given)}"
    )

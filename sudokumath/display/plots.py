"""Plots in the book's style, and a digest of their data. Matplotlib is imported on first use."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import numpy as np

from .._validation import validate_number
from .palette import BLUE, GREY, INK, ORANGE

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

PLOT_WIDTH = 4.8  # inches
DIGEST_FORMAT = "%.6g"  # coarser than the rounding differences between platforms


def plot(height: float = 3, **subplots: Any) -> tuple[Any, Any]:
    """Begin a plot that is narrow enough for 10-point text to stay legible on a phone.

    Parameters
    ----------
    height : float, default 3
        In inches.
    **subplots
        Passed to `matplotlib.figure.Figure.subplots`.

    Returns
    -------
    figure : matplotlib.figure.Figure
    axes : matplotlib.axes.Axes, or an array of them

    Raises
    ------
    SudokuError
        If `height` is not a number of at least 0.1.

    Examples
    --------
    >>> figure, axes = plot()
    >>> _ = axes.plot([1, 2, 3], [1, 4, 9])
    """
    import matplotlib as mpl
    from matplotlib.figure import Figure
    from matplotlib.rcsetup import cycler

    validate_number("height", height, minimum=0.1)
    cycle = cycler(color=[BLUE, ORANGE, INK, GREY], linestyle=["-", "--", ":", "-."])
    style: Any = {"axes.prop_cycle": cycle, "axes.spines.top": False, "axes.spines.right": False}
    with mpl.rc_context(style):
        figure = Figure(figsize=(PLOT_WIDTH, height), layout="constrained")
        return figure, figure.subplots(**subplots)


def find_plot(subjects: Sequence[Any]) -> Figure | None:
    """The Matplotlib figure, if that is the only subject."""
    return subjects[0] if len(subjects) == 1 and hasattr(subjects[0], "savefig") else None


def compute_plot_digest(figure: Figure) -> str:
    """A hash of a plot's data and labels. Unlike its PNG, it is the same on every machine."""
    digest = sha256()
    for axes in figure.axes:
        labels = axes.get_title(), axes.get_xlabel(), axes.get_ylabel()
        digest.update(repr((labels, axes.get_xscale(), axes.get_yscale())).encode())
        for artist in [*axes.lines, *axes.patches, *axes.collections, *axes.images, *axes.texts]:
            for values in _iter_artist_data(artist):
                numbers = np.ma.filled(np.ma.asarray(values, float), np.nan).round(12) + 0.0
                digest.update(" ".join(np.strings.mod(DIGEST_FORMAT, numbers.ravel())).encode())
        texts = [text.get_text() for text in axes.texts] + axes.get_legend_handles_labels()[1]
        for axis in axes.xaxis, axes.yaxis:  # the names of categories
            texts += list(getattr(axis.units, "_mapping", ()))
        digest.update(repr(texts).encode())
    return digest.hexdigest()[:16]


def _iter_artist_data(artist: Artist) -> Iterator[Any]:
    """The arrays, in data coordinates, that determine what `artist` shows."""
    from matplotlib import collections, image, lines, patches, text

    match artist:
        case lines.Line2D():
            yield artist.get_xydata()
        case patches.Patch():
            yield artist.get_patch_transform().transform(artist.get_path().vertices)
        case collections.Collection():
            yield artist.get_offsets()
            yield from (path.vertices for path in artist.get_paths())
            yield [] if artist.get_array() is None else artist.get_array()
        case image.AxesImage():
            yield artist.get_array()
        case text.Text():
            yield artist.get_unitless_position()

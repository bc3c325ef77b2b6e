"""Saving pictures to PDF, SVG and PNG files."""

import os
from collections.abc import Iterator, Sequence
from io import BytesIO
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from .._progress import ProgressBar
from .._validation import check_size_limit, validate_integer, validate_string
from ..errors import SudokuError
from ..grid import BoxLike, Grid
from .boards import Board
from .drawings import Drawing
from .plots import find_plot
from .scenes import as_panels

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = "pdf", "svg", "png"
A4_WIDTH = 8.27  # inches
A4_HEIGHT = 11.69
TOP_MARGIN = 0.6
MAX_BOARDS_PER_PAGE = 100


def save(
    path: str | os.PathLike[str],
    *subjects: Any,
    heading: str = "",
    boards_per_page: int | None = None,
    box: BoxLike = None,
) -> None:
    """Write puzzles, boards and drawings, or one plot, to a file.

    Boards and drawings are laid out in rows. In a PDF they are on A4 pages, with six 9 × 9 boards
    to a page. A plot keeps its own size.

    Parameters
    ----------
    path : str or path-like
        A name that ends in .pdf, .svg or .png.
    *subjects : Puzzle, Board, Drawing or matplotlib.figure.Figure
        Or sequences of the first three, such as the `Grids` from `generate`.
    heading : str, optional
        Up to five lines of text above the boards, on every page.
    boards_per_page : int, optional
        For a PDF, from 1 to 100. The boards are scaled so that this many fill a page.
    box : tuple of int, optional
        The (rows, columns) of a box, for puzzles given as text or lists.

    Raises
    ------
    SudokuError
        If an argument is invalid, or no installed font has one of the characters.

    Examples
    --------
    >>> save("handout.pdf", "12.. .... .... ....", "1... ..2. .3.. ...4")  # doctest: +SKIP
    >>> save("week1.pdf", generate(30), heading="Week 1", boards_per_page=4)  # doctest: +SKIP
    """
    from .matplotlib_backend import render_figure, to_drawings

    file_format = Path(path).suffix.lower()[1:] if isinstance(path, str | os.PathLike) else ""
    if file_format not in FORMATS:
        raise SudokuError(f"path must end in .pdf, .svg or .png, got {path!r}")
    validate_string("heading", heading)
    if boards_per_page is not None:
        boards_per_page = validate_integer("boards_per_page", boards_per_page, minimum=1)
        check_size_limit("boards_per_page", boards_per_page, MAX_BOARDS_PER_PAGE)
        if file_format != "pdf":
            raise SudokuError(f"boards_per_page needs a path that ends in .pdf, got {path!r}")
    figure = find_plot(subjects)
    if figure and (heading or boards_per_page):
        raise SudokuError("heading and boards_per_page are for boards and drawings, not a plot")
    buffer = BytesIO()  # so that an error leaves an existing file intact
    drawings = [] if figure else to_drawings(as_panels(_flatten_subjects(subjects), box))
    if drawings and file_format == "pdf":
        _write_a4_pages(buffer, drawings, heading, boards_per_page)
    else:
        figure = figure or render_figure(drawings, heading)
        _require_fonts(figure)
        figure.savefig(buffer, format=file_format, dpi=300, facecolor="white")
    Path(path).write_bytes(buffer.getvalue())


def _flatten_subjects(subjects: Sequence[Any]) -> Iterator[Any]:
    """Unpack each sequence of boards. A sequence of digits, or of rows of digits, is one puzzle."""
    for subject in subjects:
        if isinstance(subject, str | Grid | Board | Drawing) or not np.iterable(subject):
            yield subject
            continue
        items = list(subject)
        is_digits = all(isinstance(x, Real) for x in np.array(items[:1], object).flat)
        is_puzzle = items and is_digits and np.ndim(items[0]) < 2
        yield from [subject] if is_puzzle else items


def _write_a4_pages(
    buffer: BytesIO, drawings: Sequence[Drawing], heading: str, boards_per_page: int | None
) -> None:
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.transforms import Bbox

    from .matplotlib_backend import paginate_drawings, render_page

    pages = paginate_drawings(drawings, heading, boards_per_page)
    with PdfPages(buffer) as pdf, ProgressBar("pages", enabled=True, total=len(pages)) as bar:
        for page in pages:
            figure = render_page(page, heading)
            _require_fonts(figure)
            width, height = figure.get_size_inches()
            corner = (width - A4_WIDTH) / 2, height + TOP_MARGIN - A4_HEIGHT
            pdf.savefig(figure, bbox_inches=Bbox.from_bounds(*corner, A4_WIDTH, A4_HEIGHT))
            bar.update(1)


def _require_fonts(figure: Figure) -> None:
    from .fonts import add_fallback_fonts

    if unsupported := add_fallback_fonts(figure):
        raise SudokuError(
            f"no installed font has the characters {''.join(sorted(unsupported))!r}; "
            "install one that does, such as a Noto font, and restart Python"
        )

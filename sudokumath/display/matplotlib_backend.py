"""Rendering of drawings with Matplotlib, laid out in rows and pages. Lengths are in pixels."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import batched
from math import ceil
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from .._validation import check_size_limit
from .boards import Board
from .drawings import Drawing
from .fonts import add_fallback_fonts
from .matplotlib_artist import PLAIN_TEXT, PageArtist
from .scenes import Panel

PIXELS_PER_INCH = 96
PAGE_WIDTH = 690  # of an A4 page, within its margins
PAGE_HEIGHT = 1000
PADDING = 5  # around each drawing
TITLE_GAP = 4  # from a drawing to the baseline of its title
TITLE_LINE_HEIGHT = 15
TITLE_CHARACTER_WIDTH = 6
MAX_HEADING_LINES = 5
HEADING_LINE_HEIGHT = 28
HEADING_CHARACTER_WIDTH = 13


type Rows = list[Sequence[Drawing]]


class Page(NamedTuple):
    """Rows of drawings, and the factor by which they are enlarged."""

    rows: Rows
    scale: float


def render_png(figure: Figure) -> bytes:
    """The figure as a PNG, with no metadata that depends on the machine."""
    add_fallback_fonts(figure)
    file = BytesIO()
    figure.savefig(file, format="png", dpi=200, facecolor="white", metadata={"Software": None})
    return file.getvalue()


def to_drawings(panels: Iterable[Panel]) -> list[Drawing]:
    """Convert each board among `panels` to a drawing."""
    return [panel.to_drawing() if isinstance(panel, Board) else panel for panel in panels]


def paginate_drawings(
    drawings: Sequence[Drawing], heading: str, boards_per_page: int | None
) -> list[Page]:
    """Fill each page with drawings at their own size, or with `boards_per_page` scaled to fit."""
    free_height = PAGE_HEIGHT - HEADING_LINE_HEIGHT * len(_wrap_heading(heading))
    if boards_per_page is not None:
        sizes = [_measure_row([drawing]) for drawing in drawings]
        width, height = map(max, zip(*sizes, strict=True))
        scale, column_count = max(
            (min(PAGE_WIDTH / (k * width), free_height / (ceil(boards_per_page / k) * height)), k)
            for k in range(1, boards_per_page + 1)
        )
        return [
            Page(list(batched(group, column_count, strict=False)), scale)
            for group in batched(drawings, boards_per_page, strict=False)
        ]
    pages: list[Rows] = [[]]
    for row in _split_into_rows(drawings):
        if pages[-1] and _measure_rows([*pages[-1], row])[1] > free_height:
            pages.append([])
        pages[-1].append(row)
    return [
        Page(rows, min(1, PAGE_WIDTH / width, free_height / height))
        for rows, (width, height) in zip(pages, map(_measure_rows, pages), strict=True)
    ]


def render_figure(drawings: Sequence[Drawing], heading: str = "") -> Figure:
    """Lay out `drawings` in centred rows, as a browser does."""
    return render_page(Page(_split_into_rows(drawings), 1), heading)


def render_page(page: Page, heading: str) -> Figure:
    """A figure that just holds the rows of `page`, below `heading`."""
    rows, scale = page
    width, height = (scale * length for length in _measure_rows(rows))
    if heading:
        width = max(width, PAGE_WIDTH)
    lines = _wrap_heading(heading)
    bottom = height
    height += HEADING_LINE_HEIGHT * len(lines)
    figure = Figure(figsize=(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH))
    for index, line in enumerate(lines):
        y = 1 - HEADING_LINE_HEIGHT * (index + 0.5) / height
        figure.text(0.5, y, line, ha="center", va="center", size=14, weight="bold", **PLAIN_TEXT)
    artist = PageArtist(scale)
    figure.add_artist(artist)
    for row in rows:
        row_width, row_height = _measure_row(row)
        left = (width - scale * row_width) / 2
        bottom -= scale * row_height
        for drawing in row:
            corner = (left + scale * PADDING) / width, (bottom + scale * PADDING) / height
            size = scale * drawing.width / width, scale * drawing.height / height
            bounds = Bbox.from_bounds(*corner, *size)
            artist.add_drawing(drawing, bounds)
            if title := "\n".join(_wrap_title(drawing)):
                x, y = bounds.x0 + bounds.width / 2, bounds.y1 + scale * TITLE_GAP / height
                figure.text(x, y, title, ha="center", size=8.5 * scale, **PLAIN_TEXT)
            left += scale * (drawing.width + 2 * PADDING)
    return figure


def _split_into_rows(drawings: Sequence[Drawing]) -> Rows:
    rows: Rows = [[]]
    for drawing in drawings:
        width, _ = _measure_row([*rows[-1], drawing])
        if rows[-1] and width > PAGE_WIDTH:
            rows.append([])
        rows[-1] = [*rows[-1], drawing]
    return rows


def _measure_row(row: Sequence[Drawing]) -> tuple[int, int]:
    """The width and height of a row of drawings, with their padding and titles."""
    width = sum(drawing.width + 2 * PADDING for drawing in row)
    height = max(d.height + TITLE_LINE_HEIGHT * len(_wrap_title(d)) for d in row)
    return width, height + 2 * PADDING


def _measure_rows(rows: Rows) -> tuple[int, int]:
    widths, heights = zip(*map(_measure_row, rows), strict=True)
    return max(widths), sum(heights)


def _wrap_title(drawing: Drawing) -> list[str]:
    return _wrap_text(drawing.title, drawing.width / TITLE_CHARACTER_WIDTH)


def _wrap_heading(heading: str) -> list[str]:
    column_count = PAGE_WIDTH / HEADING_CHARACTER_WIDTH
    lines = [part for line in heading.splitlines() for part in _wrap_text(line, column_count)]
    check_size_limit("the number of lines in heading", len(lines), MAX_HEADING_LINES)
    return lines


def _wrap_text(text: str, column_count: float) -> list[str]:
    is_wide = any(east_asian_width(character) in "WF" for character in text)
    return wrap(text, max(1, int(column_count / (2 if is_wide else 1))))

"""A Matplotlib artist that renders the elements of drawings.

An `Axes` for each drawing and a `Text` for each digit would cost several times as much as the
output itself. So one artist renders a whole page, and lays out each distinct text once.
"""

from functools import cache
from typing import Any, override

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import is_color_like
from matplotlib.patches import Circle, Patch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, BboxTransform

from ..errors import SudokuError
from .drawings import Drawing, Element, ElementKind, Point

POINTS_PER_PIXEL = 0.75
FONT_POINTS_PER_PIXEL = 0.68  # DejaVu Sans is wider than a browser's sans-serif font
PLAIN_TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}

_HORIZONTAL_ALIGNMENTS: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}


class PageArtist(Artist):
    """The drawings on one page, with their stroke widths and font sizes multiplied by `scale`."""

    def __init__(self, scale: float) -> None:
        super().__init__()
        self._scale = scale
        self._drawings: list[tuple[Drawing, Bbox]] = []
        self._texts: dict[Element, Text] = {}

    def add_drawing(self, drawing: Drawing, bounds: Bbox) -> None:
        """Fit and clip `drawing` to `bounds`, which is in fractions of the figure."""
        self._drawings.append((drawing, bounds))
        for element in drawing.marks:
            for colour in element.colour, element.fill:
                if not is_color_like(colour):
                    raise SudokuError(f"each colour must be hexadecimal or a name, got {colour!r}")
            if element.text:
                self._get_text(element)

    @override
    def get_children(self) -> list[Artist]:
        """The distinct texts, so that `add_fallback_fonts` finds them."""
        return list(self._texts.values())

    @override
    def draw(self, renderer: RendererBase) -> None:
        measure_offset = cache(lambda text: _measure_baseline_offset(renderer, text))
        for drawing, bounds in self._drawings:
            clip_box = bounds.transformed(self.get_transform())
            extent = Bbox.from_extents(0, drawing.height, drawing.width, 0)  # y points down
            transform = Affine2D(BboxTransform(extent, clip_box).get_matrix())
            for element in drawing.marks:
                if element.kind is not ElementKind.TEXT:
                    patch = _create_patch(element, self._scale)
                    patch.set_transform(transform)
                    patch.set_clip_box(clip_box)
                    patch.draw(renderer)
                elif element.text:
                    text = self._get_text(element)
                    offset = measure_offset(text)
                    text.set_position(tuple(transform.transform(element.points[0])))
                    _draw_text(renderer, text, offset, clip_box)

    def _get_text(self, element: Element) -> Text:
        """The `Text` that is shared by all elements that equal `element` except in position."""
        key = element._replace(points=())
        if key not in self._texts:
            self._texts[key] = Text(
                text=element.text,
                horizontalalignment=_HORIZONTAL_ALIGNMENTS[element.align],
                verticalalignment="center_baseline",
                color=element.colour,
                size=FONT_POINTS_PER_PIXEL * element.size * self._scale,
                weight="bold" if element.bold else "normal",
                style="italic" if element.italic else "normal",
                figure=self.figure,
                **PLAIN_TEXT,
            )
        return self._texts[key]


def _measure_baseline_offset(renderer: RendererBase, text: Text) -> Point:
    """The vector from the position of a one-line `text` to the start of its baseline."""
    text.set_position((0, 0))
    extent = text.get_window_extent(renderer)
    return extent.x0, -extent.y1  # "center_baseline" is midway between the top and the baseline


def _draw_text(renderer: RendererBase, text: Text, offset: Point, clip_box: Bbox) -> None:
    """Like `text.draw`, which would repeat the layout that `offset` holds."""
    if "\n" in text.get_text():  # `renderer.draw_text` takes a single line
        text.set_clip_box(clip_box)
        text.draw(renderer)
        return
    x, y = text.get_position()
    x, y = x + offset[0], y + offset[1]
    if renderer.flipy():
        y = renderer.get_canvas_width_height()[1] - y
    context = renderer.new_gc()
    context.set_foreground(text.get_color())
    context.set_clip_rectangle(clip_box)
    renderer.draw_text(context, x, y, text.get_text(), text.get_fontproperties(), 0, mtext=text)
    context.restore()


def _create_patch(element: Element, scale: float) -> Patch:
    style: dict[str, Any] = {
        "facecolor": element.fill,
        "edgecolor": element.colour,
        "linewidth": POINTS_PER_PIXEL * element.size * scale,
        "linestyle": (0, (3, 1.5)) if element.dashed and element.size else "-",
        "capstyle": "butt" if element.dashed else "projecting",
    }
    if element.kind is ElementKind.CIRCLE:
        return Circle(element.points[0], element.radius, **style)
    if element.kind is ElementKind.POLYGON:
        return Polygon(element.points, **style)
    return PathPatch(Path(element.points), **style)

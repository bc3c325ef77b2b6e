"""Vector drawings of lines, shapes and text, and their rendering as SVG.

A drawing needs no library, so it can be a step of an interactive picture, and runs in the browser.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from html import escape
from typing import Literal, NamedTuple, get_args
from urllib.parse import quote

from .._validation import is_finite_number, validate_number, validate_string
from ..errors import SudokuError
from .formatting import escape_html_text
from .palette import INK

Point = tuple[float, float]
Alignment = Literal["start", "middle", "end"]

TITLE_STYLE = "margin:0;font-size:13px;line-height:1.3;text-align:center"


class ElementKind(StrEnum):
    """The kinds of element in a drawing."""

    LINE = auto()
    POLYGON = auto()
    CIRCLE = auto()
    TEXT = auto()

    __repr__ = str.__repr__


class Element(NamedTuple):
    """One element of a drawing."""

    kind: ElementKind
    points: Sequence[Point]
    colour: str
    size: float  # the stroke width, or the font size of text
    fill: str = "none"
    dashed: bool = False
    radius: float = 0
    text: str = ""
    bold: bool = False
    italic: bool = False
    align: Alignment = "middle"


@dataclass
class Drawing:
    """A canvas for what is not a board: a tree, a graph, a formula.

    Coordinates are pixels from the top left corner, and later marks cover earlier ones. Colours
    are hexadecimal, with two more digits for opacity.

    Parameters
    ----------
    width, height : int
        In pixels. A phone has room for a width of 330.
    title : str, optional

    Raises
    ------
    SudokuError
        If a length is not a number of at least 1, or the title is not a string.

    Examples
    --------
    >>> edge = Drawing(90, 30)
    >>> edge.line((15, 15), (75, 15))
    >>> for x, name in (15, "a"), (75, "b"):
    ...     edge.node((x, 15), name)
    >>> [mark.kind for mark in edge.marks]
    ['line', 'circle', 'text', 'circle', 'text']
    """

    width: int
    height: int
    title: str = ""
    marks: list[Element] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        validate_number("width", self.width, minimum=1)
        validate_number("height", self.height, minimum=1)
        validate_string("title", self.title)

    def line(
        self, *points: Point, colour: str = INK, width: float = 1.2, dashed: bool = False
    ) -> None:
        """Join some points in order.

        Parameters
        ----------
        *points : tuple of float
        colour : str, optional
        width : float, default 1.2
        dashed : bool, default False

        Raises
        ------
        SudokuError
            If a point is not a pair of numbers, or an option has the wrong type.

        Examples
        --------
        >>> Drawing(90, 30).line((0, 0), (90, 30), dashed=True)
        """
        self._add_element(Element(ElementKind.LINE, points, colour, width, dashed=bool(dashed)))

    def polygon(
        self, *points: Point, fill: str = "none", colour: str = INK, width: float = 1.2
    ) -> None:
        """Join some points in a closed shape.

        Parameters
        ----------
        *points : tuple of float
        fill, colour : str, optional
            The colours of the interior and of the outline.
        width : float, default 1.2

        Raises
        ------
        SudokuError
            If a point is not a pair of numbers, or an option has the wrong type.

        Examples
        --------
        >>> Drawing(90, 30).polygon((0, 0), (90, 0), (45, 30), fill="#1f66c955")
        """
        self._add_element(Element(ElementKind.POLYGON, points, colour, width, fill))

    def node(
        self,
        at: Point,
        text: str = "",
        *,
        radius: float = 11,
        fill: str = "#ffffff",
        colour: str = INK,
        width: float = 1.2,
    ) -> None:
        """Draw a circle, with some text in it.

        Parameters
        ----------
        at : tuple of float
            The centre.
        text : str, optional
        radius : float, default 11
        fill, colour : str, optional
            The colours of the interior and of the outline.
        width : float, default 1.2

        Raises
        ------
        SudokuError
            If `at` is not a pair of numbers, or an option has the wrong type.

        Examples
        --------
        >>> Drawing(90, 30).node((45, 15), "a")
        """
        self._add_element(Element(ElementKind.CIRCLE, [at], colour, width, fill, radius=radius))
        if validate_string("text", text):
            self.text(at, text, size=min(13, 1.2 * radius))

    def text(
        self,
        at: Point,
        text: str,
        *,
        size: float = 13,
        colour: str = INK,
        bold: bool = False,
        italic: bool = False,
        align: Alignment = "middle",
    ) -> None:
        """Draw one line of plain text.

        Parameters
        ----------
        at : tuple of float
        text : str
        size : float, default 13
            The font size, in pixels.
        colour : str, optional
        bold, italic : bool, default False
        align : {"middle", "start", "end"}
            The part of the text that is at `at`.

        Raises
        ------
        SudokuError
            If `at` is not a pair of numbers, or an option has the wrong type or value.

        Examples
        --------
        >>> Drawing(90, 30).text((0, 15), "R1C1", align="start")
        """
        if align not in get_args(Alignment):
            raise SudokuError(f"align must be one of {get_args(Alignment)}, got {align!r}")
        element = Element(ElementKind.TEXT, [at], colour, size, text=validate_string("text", text))
        self._add_element(element._replace(bold=bool(bold), italic=bool(italic), align=align))

    def _add_element(self, element: Element) -> None:
        if not element.points or not all(map(_is_point, element.points)):
            raise SudokuError(
                f"each point must be a pair of numbers (x, y), got {element.points!r}"
            )
        validate_number(
            "size" if element.kind is ElementKind.TEXT else "width", element.size, minimum=0
        )
        validate_number("radius", element.radius, minimum=0)
        for name, colour in ("colour", element.colour), ("fill", element.fill):
            validate_string(name, colour)
        self.marks.append(element)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels, without the title."""
        return self.width, self.height

    @property
    def layout_key(self) -> Hashable:
        """The HTML of panels with equal keys differs only in their slots."""
        return self.size, bool(self.title)

    def render_slots(self) -> list[str]:
        """The HTML of the title and of the picture: an image, which untrusted notebooks keep."""
        size = f"width='{self.width}' height='{self.height}'"
        svg = f"<svg xmlns='http://www.w3.org/2000/svg' {size} font-family='sans-serif'>"
        svg += f"<rect {size} fill='#fff'/>{''.join(map(render_svg_element, self.marks))}</svg>"
        source = "data:image/svg+xml," + quote(svg, safe="=:/,;'")
        return [escape_html_text(self.title), f'<img alt="" style="max-width:100%" src="{source}">']

    def render_html(self) -> str:
        """The picture under its title."""
        title, image = self.render_slots()
        edge = "bottom" if title else "top"
        return (
            f'<div style="display:inline-block;vertical-align:{edge};margin:6px 0;max-width:100%">'
            f'<p style="{TITLE_STYLE}">{title}</p><p style="margin:2px 6px">{image}</p></div>'
        )


def _is_point(value: object) -> bool:
    try:
        x, y = value  # type: ignore[misc]
    except TypeError, ValueError:
        return False
    return is_finite_number(x) and is_finite_number(y)  # type: ignore[has-type]


def render_svg_element(element: Element) -> str:
    # The offset keeps a tie from rounding differently on another platform.
    points = [(f"{x + 1e-6:.1f}", f"{y + 1e-6:.1f}") for x, y in element.points]
    x, y = points[0]
    colour = escape(element.colour)
    if element.kind is ElementKind.TEXT:
        font = f"font-size='{element.size:.3g}' font-weight='{700 if element.bold else 400}'"
        font += " font-style='italic'" * element.italic
        position = f"x='{x}' y='{y}' dy='.35em' text-anchor='{element.align}'"
        return f"<text {position} {font} fill='{colour}'>{escape(element.text)}</text>"
    stroke = f"stroke='{colour}' stroke-width='{element.size:g}' fill='{escape(element.fill)}'"
    stroke += " stroke-dasharray='4,3'" * element.dashed
    if element.kind is ElementKind.CIRCLE:
        return f"<circle cx='{x}' cy='{y}' r='{element.radius:g}' {stroke}/>"
    tag = "polyline" if element.kind is ElementKind.LINE else "polygon"
    return f"<{tag} points='{','.join(map(','.join, points))}' {stroke}/>"

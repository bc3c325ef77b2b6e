"""The regions of a Sudoku variant: which replace the boxes, and how the others are drawn.

The regions that partition the board get thick borders. The others make up the *overlay*, which
lies under the digits: a diagonal is a stripe, and any other region has an inset outline. Where
borders and outlines cannot show which cells belong together, each cell has its region's letter.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise, product
from string import ascii_lowercase
from urllib.parse import quote

from ..grid import Cell
from .drawings import Element, ElementKind, render_svg_element
from .geometry import BoardGeometry, Edge

type Region = frozenset[Cell]

# Mid-tones, which show on both light and dark backgrounds.
OUTLINE_COLOUR = "#23955a"
FILL_COLOUR = "#23955a2e"
STRIPE_COLOUR = "#23955a66"

OUTLINE_WIDTH = 0.05  # this and the next four are fractions of a cell
OUTLINE_INSET = 0.1
STRIPE_WIDTH = 0.2
LABEL_SIZE = 0.3
LABEL_INSET = 0.24
OUTLINE_LAYER_COUNT = 3  # overlapping outlines cycle through this many insets

_DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0)


def list_blocks(shape: tuple[int, int], block: tuple[int, int]) -> list[Region]:
    """The rectangles of shape `block` that tile a board of `shape`, clipped at its edges."""
    blocks: dict[Cell, set[Cell]] = {}
    for row, column in product(*map(range, shape)):
        blocks.setdefault((row // block[0], column // block[1]), set()).add((row, column))
    return [frozenset(cells) for cells in blocks.values()]


def list_lines(shape: tuple[int, int]) -> list[Region]:
    """The rows and then the columns of a board of `shape`."""
    return list_blocks(shape, (1, shape[1])) + list_blocks(shape, (shape[0], 1))


def find_partition(regions: Sequence[Region], shape: tuple[int, int]) -> list[Region]:
    """Some of `regions` that partition the board, or [] if none do.

    The search is depth-first. It tries connected regions first, rows and columns last, and
    otherwise follows the order of `regions`.
    """
    lines = set(list_lines(shape))
    ordered = sorted(regions, key=lambda region: (region in lines, not _is_connected(region)))
    regions_by_first_cell: dict[Cell, list[Region]] = {}
    for region in reversed(ordered):
        regions_by_first_cell.setdefault(min(region), []).append(region)
    [board] = list_blocks(shape, shape)
    stack: list[tuple[Region, list[Region]]] = [(board, [])]
    visited = set()
    while stack:
        uncovered, chosen = stack.pop()
        if not uncovered:
            return chosen
        if uncovered not in visited:
            visited.add(uncovered)
            candidates = regions_by_first_cell.get(min(uncovered), [])
            stack += [(uncovered - r, [*chosen, r]) for r in candidates if r <= uncovered]
    return []


def find_borders(partition: Iterable[Region]) -> frozenset[Edge]:
    """The edges that have a region of `partition` on exactly one side."""
    return frozenset(
        Edge(axis=abs(dx), cell=(row + max(dy, 0), column + max(dx, 0)))
        for region in partition
        for (row, column), (dy, dx) in _iter_boundary(region)
    )


def find_clashes(digits: Mapping[Cell, str], regions: Iterable[Region]) -> set[Cell]:
    """The cells whose digit is repeated in one of `regions`. A blank is the empty string."""
    clashes = set()
    for region in regions:
        counts = Counter(digits[cell] for cell in region)
        clashes |= {cell for cell in region if digits[cell] and counts[digits[cell]] > 1}
    return clashes


def build_overlay(
    geometry: BoardGeometry, regions: Sequence[Region], partition: Sequence[Region]
) -> tuple[Element, ...]:
    """The marks for whatever the grid lines and the borders of `partition` do not show."""
    implied = {*partition, *list_lines(geometry.shape)}
    extra = [region for region in regions if region not in implied]
    outlined = [region for region in extra if not _is_diagonal(region)]
    marks = [_build_stripe(geometry, region) for region in extra if _is_diagonal(region)]
    labels = _iter_labels()
    for region in partition:
        if not _is_connected(region):
            marks += _build_labels(geometry, region, next(labels), corner=0)
    layers: dict[Region, int] = {}  # a greedy colouring of the regions that overlap
    for region in outlined:
        overlapping = [other for other in outlined if other != region and other & region]
        used_layers = {layers.get(other) for other in overlapping}
        layers[region] = next(layer for layer in count() if layer not in used_layers)
        layer = layers[region] % OUTLINE_LAYER_COUNT
        marks += _build_outline(geometry, region, inset=OUTLINE_INSET * (1 + 0.8 * layer))
        if _is_connected(region):
            corners = (tuple(geometry.list_corners(cell)) for cell in sorted(region))
            marks += [Element(ElementKind.POLYGON, c, "none", 0, FILL_COLOUR) for c in corners]
        if overlapping or not _is_connected(region):
            marks += _build_labels(geometry, region, next(labels), corner=1 + layer)
    return tuple(marks)


def render_overlay(geometry: BoardGeometry, overlay: Iterable[Element]) -> str:
    """The HTML of a transparent image that fills its parent. Untrusted notebooks keep images."""
    right, bottom = geometry.locate_point(geometry.shape)
    svg = (
        "<svg xmlns='http://www.w3.org/2000/svg' preserveAspectRatio='none' "
        f"viewBox='0 0 {right + geometry.margin:g} {bottom + geometry.margin:g}' "
        "font-family='sans-serif' stroke-linecap='square'>"
        f"{''.join(map(render_svg_element, overlay))}</svg>"
    )
    source = "data:image/svg+xml," + quote(svg, safe="=:/,;'")
    style = "position:absolute;top:0;left:0;width:100%;height:100%;margin:0;background:none"
    return f'<img alt="" style="{style}" src="{source}">'


def _iter_labels() -> Iterator[str]:
    """Yield a to z, then aa to zz, and so on."""
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))


def _iter_boundary(region: Region) -> Iterator[tuple[Cell, tuple[int, int]]]:
    """Yield each cell of `region` with each direction in which its neighbour is outside."""
    for (row, column), (dy, dx) in product(sorted(region), _DIRECTIONS):
        if (row + dy, column + dx) not in region:
            yield (row, column), (dy, dx)


def _is_connected(region: Region) -> bool:
    unvisited = set(region)
    stack = [unvisited.pop()]
    while stack:
        row, column = stack.pop()
        neighbours = unvisited & {(row + dy, column + dx) for dy, dx in _DIRECTIONS}
        unvisited -= neighbours
        stack += neighbours
    return not unvisited


def _is_diagonal(region: Region) -> bool:
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(sorted(region))}
    return steps in ({(1, 1)}, {(1, -1)})


def _build_stripe(geometry: BoardGeometry, region: Region) -> Element:
    first, last = min(region), max(region)
    x = 0.2 if first[1] < last[1] else 0.8
    ends = geometry.locate_point(first, x, 0.2), geometry.locate_point(last, 1 - x, 0.8)
    return Element(ElementKind.LINE, ends, STRIPE_COLOUR, STRIPE_WIDTH * geometry.cell_size)


def _build_outline(geometry: BoardGeometry, region: Region, inset: float) -> list[Element]:
    """One segment for each boundary edge of `region`, moved inwards by the fraction `inset`."""
    segments = []
    offset = 0.5 - inset  # from a cell's centre
    for (row, column), (dy, dx) in _iter_boundary(region):
        ends = []
        for tangent_y, tangent_x in (dx, dy), (-dx, -dy):
            if (row + tangent_y, column + tangent_x) not in region:  # a convex corner
                length = 0.5 - inset
            elif (row + tangent_y + dy, column + tangent_x + dx) in region:  # a concave corner
                length = 0.5 + inset
            else:
                length = 0.5
            x = 0.5 + offset * dx + length * tangent_x
            y = 0.5 + offset * dy + length * tangent_y
            ends.append(geometry.locate_point((row, column), x, y))
        width = OUTLINE_WIDTH * geometry.cell_size
        segments.append(Element(ElementKind.LINE, tuple(ends), OUTLINE_COLOUR, width))
    return segments


def _build_labels(
    geometry: BoardGeometry, region: Region, label: str, corner: int
) -> list[Element]:
    """`label` in each cell of `region`. `corner` counts clockwise from the top left."""
    points = [geometry.list_corners(cell, LABEL_INSET)[corner] for cell in sorted(region)]
    size = LABEL_SIZE * geometry.cell_size
    return [
        Element(ElementKind.TEXT, (point,), OUTLINE_COLOUR, size, text=label, bold=True)
        for point in points
    ]

"""Inference of the side and the box shape, and the assembly of grids with them."""

import re
from collections import Counter
from itertools import islice

import numpy as np

from ..errors import SudokuError
from ..grid import SYMBOLS, Box, Grids, as_box, format_box
from .document import Document
from .lines import (
    COMPOSITE_SIDES,
    MAX_SIDE,
    MIN_BOARD_LENGTH,
    AmbiguityError,
    Block,
    Cells,
    LineError,
    find_nearest_side,
)
from .solutions import remove_solutions
from .symbols import decode_boards
from .tables import extract_boards, find_separator_indices, is_header_candidate

_BOX_WORD = re.compile(r"(?i)\bbox(?!/line)")  # "box/line" names a solving technique
_DIGIT = re.compile(r"[1-9][0-9]?|[a-pA-P]")
SAMPLE_SIZE = 99  # the side is inferred from this many lines of this many blocks
NO_PUZZLE = "no puzzle found; a puzzle is one line, a line for each row, or JSON"


def build_grids(document: Document, box: Box | None, symbols: str | None) -> Grids:
    """The puzzles of `document`. The side is inferred unless an argument or the text gives it."""
    for line_number, declared_box in document.declared_boxes.items():
        if declared_box != (box := box or declared_box):
            cause = f"the boxes are {format_box(declared_box)} here, not {format_box(box)}"
            raise LineError(line_number, cause)
    side = len(symbols) if symbols else None
    side = side if box is None else as_box(box, side).side
    if side is None:
        return _infer_grids(document)
    if side > MAX_SIDE:
        raise SudokuError(f"text is read up to side {MAX_SIDE}, not {side}")
    return _assemble_grids(document, side, box, symbols)


def _assemble_grids(document: Document, side: int, box: Box | None, symbols: str | None) -> Grids:
    lines = extract_boards(document, side)
    if not lines:
        raise SudokuError(NO_PUZZLE)
    boards = decode_boards(lines, side, symbols)
    first_lines = list(lines)
    if len(lines) > len(boards):  # some boards have a line for each row
        row_lines = [number for number, cells in lines.items() if len(cells) == side]
        first_lines = sorted({*lines}.difference(row_lines).union(row_lines[::side]))
        box = _infer_drawn_box(document, lines, row_lines, side, box)
    if box is None and not (side**0.5).is_integer() and any(map(_BOX_WORD.search, document.labels)):
        raise SudokuError(
            f"the text mentions boxes, which could have two shapes at side {side}; pass box="
        )
    box = as_box(box, side)
    _check_declarations(document, lines, box)
    return Grids(remove_solutions(boards, first_lines, box, document), box=box)


def _infer_grids(document: Document) -> Grids:
    """The one plausible reading. If there are several, exactly one must be free of clashes."""
    sides = _list_possible_sides(document)
    readings: list[Grids] = []
    errors: dict[int, SudokuError] = {}
    for side in sides:
        try:
            grids = _assemble_grids(document, side, None, None)
            _check_plausible(grids, document, has_alternatives=len(sides) > 1)
            readings.append(grids)
        except SudokuError as error:
            errors[side] = error
    if not readings:
        raise errors[sides[0]]
    readings.sort(key=lambda grids: grids.box.side)
    chosen = readings if len(readings) == 1 else [g for g in readings if not g[0].clashes()]
    if len(chosen) != 1:
        shapes = " or ".join(f"{len(grids)} of side {grids.box.side}" for grids in readings)
        raise SudokuError(f"this could be {shapes}; say which with box=")
    for side, side_error in errors.items():  # a smaller board, somewhere within margins
        if (
            isinstance(side_error, AmbiguityError)
            and chosen[0].compact_cells.max() <= side < chosen[0].box.side
        ):
            shapes = f"side {chosen[0].box.side}, or side {side} with margins"
            raise SudokuError(f"this could be {shapes}; write blanks as dots")
    return chosen[0]


def _check_plausible(grids: Grids, document: Document, *, has_alternatives: bool) -> None:
    """Reject an inferred side if there are many clues, and their digits stop well short of it."""
    side = grids.box.side
    threshold = 9 if side > 9 else side - 2 if has_alternatives else 0
    if grids.compact_cells.max() > threshold or np.count_nonzero(grids.compact_cells) <= side:
        return
    is_one_line = any(len(cells) == side**2 for cells in document.blocks[0].values())
    if not is_one_line or grids[0].clashes():
        raise SudokuError(
            f"this reads as side {side}, yet no digit is above {threshold}; confirm with box=. "
            "If these are candidates, give just the clues"
        )


def _list_possible_sides(document: Document) -> list[int]:
    """The sides of which the commonest line could be a board or a row, the likeliest first."""
    sample = [
        (number, cells)
        for block in document.blocks[:SAMPLE_SIZE]
        for number, cells in islice(block.items(), SAMPLE_SIZE)
        if any(cells)
    ]
    lines = [cells for number, cells in sample if number not in document.dash_lines]
    lines = lines or [cells for _, cells in sample]
    if not lines:
        raise SudokuError(NO_PUZZLE)
    digits = {cell.upper() for cell in set[str]().union(*lines) if _DIGIT.fullmatch(cell)}
    lengths = [length for length, _ in Counter(map(len, lines)).most_common()]
    for length in lengths:
        same_length_lines = [cells for cells in lines if len(cells) == length]
        if isinstance(same_length_lines[0], str):
            sides = [n for n in COMPOSITE_SIDES if length == n**2 or length == n <= len(SYMBOLS)]
        else:  # allow for labels and margins, unless a smaller side would fit by accident
            used = [
                i for i, column in enumerate(zip(*same_length_lines, strict=True)) if any(column)
            ]
            smallest = min(len(used) - 1, length - 1)
            if len(digits) < 3:
                smallest = length - (length not in COMPOSITE_SIDES)
            sides = [
                n for n in COMPOSITE_SIDES if smallest <= n <= length or 0 <= length - n**2 < n
            ]
        if len(sides) == 1:
            return sides
        if sides:
            return sorted(sides, key=lambda n: _rank_side(n, same_length_lines))
    if len(lines) >= lengths[0] == lengths[-1] > 1:
        as_box(None, lengths[0])  # raises if that side is prime
    if max(lengths) >= MIN_BOARD_LENGTH - 1 and len(lines) < max(lengths) - 1:
        return [find_nearest_side(max(lengths))]
    return [min(COMPOSITE_SIDES, key=lambda n: abs(n - max(lengths)) + abs(n - len(lines)) / 2)]


def _rank_side(side: int, lines: list[Cells]) -> tuple[bool, int, int]:
    """The sort key of a possible side. The first side's error is reported if all fail."""
    has_too_few_rows = len(lines[0]) < side**2 and 2 * len(lines) < side
    # The first line and the first two columns may be labels.
    cells = [cell.upper() for cells in lines[1:] for cell in cells[2:] if _DIGIT.fullmatch(cell)]
    digits = [int(cell) if cell.isdecimal() else SYMBOLS.index(cell) + 1 for cell in cells]
    larger_digit_count = sum(digit > side for digit in digits)
    return has_too_few_rows, larger_digit_count, abs(side - max(digits, default=len(lines[0])))


def _check_declarations(document: Document, lines: Block, box: Box) -> None:
    """Reject a text in which only some one-line boards declare a shape that is not the default."""
    if document.declared_boxes and document.declared_boxes.keys() <= lines.keys():
        undeclared = [n for n, cells in lines.items() if len(cells) == box.side**2 > box.side]
        undeclared = [n for n in undeclared if n not in document.declared_boxes]
        if undeclared and box.side in COMPOSITE_SIDES and box != as_box(None, box.side):
            raise LineError(
                undeclared[0], f"other puzzles have box={box.rows}x{box.columns}, but not this one"
            )


def _infer_drawn_box(
    document: Document, lines: Block, row_lines: list[int], side: int, box: Box | None
) -> Box | None:
    """The box shape that is drawn or given. Lines around every cell, or none, say nothing."""
    border_lines = document.border_lines | (document.dash_lines - lines.keys())
    separators = border_lines | document.empty_lines
    if row_lines[-1] - row_lines[0] >= len(row_lines):  # a spreadsheet may have empty rows
        separators |= {n for block in document.blocks for n in block if n not in lines}
    if find_separator_indices(row_lines[:side], border_lines) == [1] and is_header_candidate(
        lines[row_lines[0]]
    ):
        cause = f"this could be a header for only {side - 1} rows, or the puzzle's first row"
        raise AmbiguityError(row_lines[0], cause)
    first_indices = find_separator_indices(row_lines[:side], separators)
    for start in range(side, len(row_lines), side) if separators else ():
        if find_separator_indices(row_lines[start : start + side], separators) != first_indices:
            raise LineError(row_lines[start], "this puzzle's gaps differ from the first one's")
    heights = {h for h in range(2, side) if side % h == 0 and first_indices == [*range(h, side, h)]}
    widths = {document.box_widths.get(number, 0) for number in row_lines}
    is_drawn = any(widths) or find_separator_indices(row_lines[:side], border_lines)
    if heights and box is None and not is_drawn:  # an empty line may be a typing error
        heights.add(as_box(None, side).rows)
    if len(widths) == 1 and (width := widths.pop()) > 1 and side % width == 0:
        heights.add(side // width)
    if box:
        heights.add(box.rows)
    if len(heights) > 1:
        row_counts = " and ".join(map(str, sorted(heights)))
        raise SudokuError(f"the boxes drawn and expected have {row_counts} rows; check box=")
    return next((Box(height, side // height) for height in heights), None)

"""The types that the parser's stages share, and the messages for a wrong number of cells."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from ..errors import SudokuError
from ..grid import Box

type Cells = str | list[str]  # one character per cell, or one string per cell
type Block = dict[int, Cells]  # the cells of consecutive lines, by line number

BLANK_SYMBOLS = "._*xX?-"  # none may be in `grid.SYMBOLS`, in either case
BARE_BOARD_PATTERN = r"[.0-9]{36,5000}+"  # the commonest form of a board, for the fast paths
BLANK_CLASS = re.escape(BLANK_SYMBOLS)  # for use between [ and ] in a pattern
BLANK_CELLS = frozenset([*BLANK_SYMBOLS, "0", ""])
MIN_SIDE = 4  # the smallest side that is inferred
MAX_SIDE = 64
MIN_BOARD_LENGTH = MIN_SIDE**2
#: The sides that can be inferred: those that have boxes of at least 2 × 2.
COMPOSITE_SIDES = [n for n in range(MAX_SIDE + 1) if any(n % h == 0 for h in range(2, n))]

MAX_SOLUTION_BLANK_FRACTION = 0.1  # of a board that may be a mistyped solution
MISSING_PUZZLE = "there is a solution here, but no puzzle beside it"


class LineKind(Enum):
    """What a line was identified as."""

    COMMENT = auto()
    EMPTY = auto()  # white space, or only brackets
    BORDER = auto()  # a horizontal rule, such as ---+---
    DASHES = auto()  # a border, or a row of blanks: `tables` decides
    TITLE = auto()
    CELLS = auto()
    PAIR = auto()  # the cells of a puzzle whose solution was on the same line


class Line(NamedTuple):
    """A tokenized line."""

    kind: LineKind
    cells: Cells = ""
    box_width: int = 0  # of the boxes drawn along the line, or 0
    declared_box: Box | None = None  # from a field such as box=3x2


class LineError(SudokuError):
    """An error at `line_number`, which the reader reports as a line or as a JSON path."""

    def __init__(self, line_number: int, cause: str) -> None:
        super().__init__(cause)
        self.line_number = line_number


class AmbiguityError(LineError):
    """The lines have two readings at one side."""


def is_full(cells: Iterable[str]) -> bool:
    """Whether no cell is blank."""
    return BLANK_CELLS.isdisjoint(cells)


def format_count(count: int, noun: str) -> str:
    """Format `count` with `noun`, in the plural unless `count` is 1."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def find_nearest_side(cell_count: int) -> int:
    """The composite side whose board has the number of cells nearest to `cell_count`."""
    return min(COMPOSITE_SIDES, key=lambda side: abs(side**2 - cell_count))


def describe_cell_count(cell_count: int, side: int) -> str:
    """Compare `cell_count` with a row or with a board of this side, whichever is nearer."""
    expected = f"{side} in a row" if cell_count**2 < side**3 else f"{side**2:,}"
    return f"{format_count(cell_count, 'cell')}; side {side} needs {expected}"

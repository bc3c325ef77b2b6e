"""Identification of the fields that may be skipped: words, ids, ratings, dates and solutions.

Each check raises `SudokuError` for a field that could hold cells instead.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ..errors import SudokuError
from .lines import (
    BLANK_CELLS,
    BLANK_CLASS,
    BLANK_SYMBOLS,
    MIN_BOARD_LENGTH,
    MIN_SIDE,
    MISSING_PUZZLE,
    Cells,
    describe_cell_count,
    find_nearest_side,
    is_full,
)

FIELD = re.compile(r"[^\s,;:|/#=()\[\]{}<>]+")
NULL = re.compile(r"(?i)(?<![\w.])(null|none|nan?|n/a|<na>)(?![\w.])")
DATE = re.compile(
    r"\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.+Z-]*)?(?![\d.-])"
    r"|(?<![\d./])\d\d?([/.])\d\d?\1(?:19|20)\d\d(?![\d./])"
    r"|(?<![\d./])\d\d?/\d\d?/\d\d$"
)

_YEAR_HINT = re.compile(r"[-/]\d\d|\.(?:19|20)\d\d\b")  # a quick test that every DATE passes

# A field of at least MIN_BOARD_LENGTH characters is a board unless it is one of these.
_LONG_METADATA = re.compile(
    r"""
      (?=(?:\d*[a-f]){3}) (?:[\da-f]{16,64} | [\da-f]{128})   # a hash
    | [\da-f]{8} (?:-[\da-f]{4}){3} -[\da-f]{12}              # a UUID
    | (?=.*[5-9]) [1-9]\d{15,19}                              # a 64-bit id
    | \d\.\d+e\+0[01]                                        # a cell, from numpy.savetxt
    | (?![1-4.]{16}$) -?\d{1,10}\.\d{6,24} (?:e-\d\d)?        # a floating-point rating
    | (?=.*[^\W\d_xoil]{2}) (?=.*[^\W\d_x]{3})                # a word or a file name, and not
      (?!.*(?:[._*?-]{3}|\d{9})) .{16,60}                     # cells typed with O and l
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CELL_RUN = re.compile(rf"\d\.\.|\.\.\d|\.{{5}}|\d[{BLANK_CLASS}]{{3}}|[{BLANK_CLASS}]{{3}}\d")
_NUMBER_WITH_ELLIPSIS = re.compile(r"[1-9]\d?\.\.\.")
_ROUNDED_PUZZLE = re.compile(r"\d([.,]\d+)?[eE]\+(1[5-9]|[2-9]\d|\d{3})")
_SMALL_BOARD = re.compile(rf"00\d+|[0-4{BLANK_CLASS}]+")  # or a piece of a larger one
_RATING = re.compile(r"\d+\.\d+")
_SINGLE_CELL = re.compile(rf"-1|\d\d?|(?!-)[{BLANK_CLASS}]")
_ROW_NUMBER = re.compile(r"0\d{8,}|(?!1[5-9]\d{8}(\d{3})?$)[\d.]{11,}")  # not a Unix time
_SHORT_ID = re.compile(r"[\w.-]{1,8}|\D+|(?=.*[a-z])[\w-]{9,15}|[\da-f-]{32,64}", re.IGNORECASE)
_PUZZLE_LABEL = re.compile(
    r"(?i)\W*(puzzles?|quiz(zes)?|questions?|givens|boards?|grids?|problems?)\b"
)
_SOLUTION_LABEL = re.compile(r"(?i)\W*(solutions?|solved|answers?)\b")


class TitleError(SudokuError):
    """A line looks like a title, but could hold cells."""


def split_fields(text: str) -> list[str]:
    """Split `text` at every separator, and drop the dates."""
    return FIELD.findall(DATE.sub(" ", text) if _YEAR_HINT.search(text) else text)


def is_board_field(field: str) -> bool:
    """Whether `field` is long enough to be a board, and is not identified as anything else."""
    if len(field) < MIN_BOARD_LENGTH:
        return False
    if len(field) > 64 and len(field) != 128:
        return True
    return not _LONG_METADATA.fullmatch(field)


def select_board_fields(fields: Sequence[str]) -> list[str]:
    """The fields that are boards. Beside a large puzzle, a much shorter one may be an id."""
    boards = [field for field in fields if is_board_field(field)]
    if len(boards) > 1 and any(len(board) >= 36 and not is_full(board) for board in boards):
        return [board for board in boards if len(board) >= 36 or _SMALL_BOARD.fullmatch(board)]
    return boards


def compute_field_pattern(text: str) -> tuple[bool, ...]:
    """For each field of `text` that is not a board, whether it has a digit."""
    fields = (field for field in FIELD.findall(NULL.sub("", text)) if not is_board_field(field))
    return tuple(any(map(str.isdecimal, field)) for field in fields)


def is_puzzle_label(label: str) -> bool:
    """Whether a title, column heading or JSON key announces a puzzle."""
    return bool(_PUZZLE_LABEL.match(label))


def is_solution_label(label: str) -> bool:
    """Whether a title, column heading or JSON key announces a solution."""
    return bool(_SOLUTION_LABEL.match(label))


def quote_excerpt(text: str) -> str:
    """Quote the start of `text` for an error message."""
    return repr(text if len(text) <= 30 else f"{text[:27]}...")


def check_not_rounded(text: str) -> None:
    """Reject a puzzle that a spreadsheet has converted to scientific notation."""
    if "+" in text and (match := _ROUNDED_PUZZLE.search(text)):
        raise SudokuError(
            f"{match[0]!r} looks like a puzzle that was rounded to a number; "
            "format the column as text and save it again"
        )


def check_metadata(fields: Sequence[str]) -> None:
    """Reject `fields` if one of them, or all of them together, could hold cells."""
    for field in fields:
        if _CELL_RUN.search(field) and not _NUMBER_WITH_ELLIPSIS.fullmatch(field):
            raise SudokuError(f"{quote_excerpt(field)} looks like a puzzle cut short")
    if len(fields) < MIN_SIDE:
        return
    rows = [field for field in fields if _could_be_row(field)]
    cells = [field for field in fields if _SINGLE_CELL.fullmatch(field)]
    if len(rows) >= MIN_SIDE and max(Counter(map(len, rows)).values()) >= MIN_SIDE:
        _reject_fields(rows)
    if len(cells) >= MIN_BOARD_LENGTH:
        _reject_fields(cells)


def check_title(fields: Sequence[str]) -> None:
    """`check_metadata` for the fields of one or more titles."""
    try:
        check_metadata(fields)
    except SudokuError as error:
        raise TitleError(str(error)) from None


def check_title_line(fields: Sequence[str]) -> None:
    """`check_title` for one line. With no board on it, long numbers may be pieces of one."""
    check_title(fields)
    numbers = [field for field in fields if re.fullmatch(r"[\d.]*\d[\d.]*", field)]
    if len("".join(numbers)) >= MIN_BOARD_LENGTH - 1 or any(map(_ROW_NUMBER.fullmatch, numbers)):
        raise TitleError(f"{quote_excerpt(' '.join(numbers))} looks like a puzzle cut short")


def select_numbers(fields: Sequence[str]) -> list[str]:
    """The fields that could be a cell or a row."""
    return [field for field in fields if _SINGLE_CELL.fullmatch(field) or _could_be_row(field)]


def check_beside_full_grid(fields: Sequence[str]) -> None:
    """Reject `fields` that could be the puzzle of a full grid. An empty field counts as one."""
    if "" in fields:
        raise SudokuError(MISSING_PUZZLE)
    numbers = [field for field in fields if re.search(r"\d", field)]
    if len(numbers) >= MIN_SIDE:
        _reject_fields(numbers)
    for field in fields:
        if not _SHORT_ID.fullmatch(field):
            _reject_fields([field])


def select_puzzle(first: Cells, second: Cells) -> Cells:
    """Return whichever board is the puzzle, given that the other must be its solution."""
    if len(first) != len(second):
        side = find_nearest_side(max(len(first), len(second)))
        cell_count = len(second) if len(first) == side**2 else len(first)
        raise SudokuError(f"one of two boards has {describe_cell_count(cell_count, side)}")
    for puzzle, solution in (first, second), (second, first):
        if _is_completion(puzzle, solution):
            return puzzle
    raise SudokuError("there are two boards, and neither is a solution of the other")


def _is_completion(puzzle: Cells, solution: Cells) -> bool:
    """Whether `solution` has no blank and keeps the clues. Above side 9, 0 may be a digit."""
    is_zero_based = len(puzzle) > 81 and not set(BLANK_SYMBOLS).isdisjoint(puzzle)
    blanks = BLANK_CELLS - {"0"} if is_zero_based else BLANK_CELLS
    return all(
        digit not in blanks and (clue in blanks or clue.lower() == digit.lower())
        for clue, digit in set(zip(puzzle, solution, strict=True))
    )


def _could_be_row(field: str) -> bool:
    """Whether `field` holds only blanks and digits that fit a side equal to its length."""
    if len(field) < MIN_SIDE or _RATING.fullmatch(field):
        return False
    return all(c in BLANK_CELLS or (c.isdecimal() and int(c) <= len(field)) for c in field)


def _reject_fields(fields: Sequence[str]) -> None:
    excerpt = quote_excerpt(" ".join(fields))
    raise SudokuError(f"{excerpt} could hold cells, but is not in a form that can be read here")

"""Classification of one line of text, and the splitting of its cells."""

import csv
import re
import unicodedata
from contextlib import suppress
from math import isqrt

from ..errors import SudokuError
from ..grid import SYMBOLS, as_box, format_box
from . import metadata
from .lines import (
    BLANK_CELLS,
    BLANK_CLASS,
    MIN_BOARD_LENGTH,
    MIN_SIDE,
    Cells,
    Line,
    LineKind,
    is_full,
)

MAX_LINE_LENGTH = 100_000
DELIMITERS = ";,\t"

_TYPOGRAPHY = str.maketrans("│┃║¦·•–—−", "||||..---", "\ufeff\u200b\"'`“”")
_BOX_DECLARATION = re.compile(r"(?i)\bbox *[=:] *[(\[]?(\d{1,3}) *[x×,] *(\d{1,3})\b[)\]]?")
_EMPTY = re.compile(r"[ \[\]{}~]*|[ \]})]+[,;] *")
_BORDER = re.compile(r"[\s|+:*.,]*+(?:[-=\u2015\u2500-\u257f][\s|+:*.,]*+)++")
_TRAILING_COMMENT = re.compile(r"\s(#|//).*")
_ARRAY_SYNTAX = re.compile(
    r"^> "  # a quotation
    r"|^[\w. =]*+(\((?=\[)|(?=\[\[))"  # puzzle = np.array(
    r"|(?<=[\]}])(, dtype=\w+)?[),; ]*+$"  # , dtype=int8)
    r"|[\[\]{}]"
)
_FLOAT = re.compile(r"\d\d?(\.0*|(\.\d+)?[eE]\+0[01])?")  # 5, 5., 5.0 or 5.00e+00
# Two different letters, one letter outside ASCII, or a byte that did not decode.
_WORD = re.compile(r"(?i)([a-z])(?!\1)[a-z]|[^\W\d\0-\x7f]|\ufffd")
_SPREADSHEET_ERROR = re.compile(r"#(VALUE!|REF!|NAME\?|NUM!|DIV/0!|N/A)[\s,;]*")
_NUMBERING = re.compile(r" *\(?\d+[):] *")
_CANDIDATES = re.compile("1?2?3?4?5?6?7?8?9?")
_EMPTY_FIELD = re.compile(r"(^|[,;\t]) *([,;\t]|$)")
# HoDoKu's library format is :technique:digits:cells:deleted candidates:…
_DELETED_CANDIDATES = re.compile(r":[^:]*:[^:]*:[^:]{16,}:(\d[^:]*)")


def tokenize_line(text: str, symbols: str | None) -> Line:
    """Classify `text`, given the digits of the alphabet or None for the default one."""
    if "\0" in text:
        raise SudokuError("this is not text: it contains a null character")
    if len(text) >= MAX_LINE_LENGTH:
        raise SudokuError(f"{len(text):,} characters; a line must have under {MAX_LINE_LENGTH:,}")
    text = normalise_typography(text)
    if not _BOX_DECLARATION.search(text):
        return _classify_line(text, symbols)
    boxes = {as_box((int(h), int(w))) for h, w in _BOX_DECLARATION.findall(text)}
    if len(boxes) > 1:
        raise SudokuError(f"there are two box shapes, {' and '.join(map(format_box, boxes))}")
    line = _classify_line(_BOX_DECLARATION.sub("", text), symbols)
    return line._replace(declared_box=boxes.pop()) if boxes else line


def normalise_typography(text: str) -> str:
    """Replace typographic dots, dashes and bars by ASCII, and delete quotation marks."""
    if text.isascii() and '"' not in text and "'" not in text and "`" not in text:
        return text
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def _classify_line(text: str, symbols: str | None) -> Line:
    if text.lstrip().startswith(("#", "//", "%")) and not _is_record_with_hash(text):
        return Line(LineKind.COMMENT)
    if _EMPTY.fullmatch(text):
        return Line(LineKind.EMPTY)
    if ".." not in text and _BORDER.fullmatch(text):
        with suppress(SudokuError):  # unequal groups of dashes can only be a border
            line = _split_cells(text)
            if set(line.cells) - {""} == {"-"}:
                return line._replace(kind=LineKind.DASHES)
        return Line(LineKind.BORDER)
    metadata.check_not_rounded(text)
    all_fields = metadata.split_fields(text)
    if boards := metadata.select_board_fields(all_fields):
        return _split_record(text, boards, all_fields)
    row_text = _normalise_row(text)
    fields = metadata.FIELD.findall(row_text)
    if _is_letter_row(fields, symbols):
        return _split_cells(row_text)
    has_words = _WORD.search(row_text) or metadata.DATE.search(row_text)
    is_row = _has_separate_cells(fields) or _is_board_header(row_text)
    if (has_words and not is_row) or _NUMBERING.fullmatch(text):
        metadata.check_title_line(all_fields)
        return Line(LineKind.TITLE)
    _check_not_candidates(fields)
    return _split_cells(row_text)


def _is_record_with_hash(text: str) -> bool:
    """Whether the # is part of an id such as #12, or of a spreadsheet's error value."""
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise SudokuError(f"a spreadsheet has written {text.strip()!r} in place of a value")
    has_board = any(map(metadata.is_board_field, metadata.FIELD.findall(text)))
    return has_board and bool(re.match(r" *#(\d{1,9}|[A-Z/0]+[!?]|N/A)[\s,;:|]", text))


def _normalise_row(text: str) -> str:
    """Remove a comment and array syntax, and rewrite nulls and floats as cells."""
    has_float_syntax = re.search(r"\d(\.0|[eE]\+0|\. *([,;\t\]]|nan))", text)
    text = metadata.NULL.sub(".", _ARRAY_SYNTAX.sub("", _TRAILING_COMMENT.sub("", text)))
    if has_float_syntax:
        numbers = [field for field in metadata.FIELD.findall(text) if re.search(r"\d", field)]
        if all(map(_FLOAT.fullmatch, numbers)):  # otherwise a point is a blank
            return metadata.FIELD.sub(_rewrite_float, text)
    return text


def _rewrite_float(match: re.Match[str]) -> str:
    return f"{float(match[0]):g}" if _FLOAT.fullmatch(match[0]) else match[0]


def _is_letter_row(fields: list[str], symbols: str | None) -> bool:
    """Whether `fields` are equal groups of digits and blanks, although some are letters."""
    digits = symbols or SYMBOLS
    characters = "".join(fields)
    if len(characters) < len(symbols or SYMBOLS[:10]) or len(set(map(len, fields))) > 1:
        return False
    if len(fields[0]) >= MIN_BOARD_LENGTH and len(fields) > 1:
        return False
    if not set(characters) <= {*digits, *digits.swapcase(), *BLANK_CELLS}:
        return False
    letters = re.sub(f"[^a-zA-Z]|[{BLANK_CLASS}]", "", characters)
    is_word = letters == characters or not (letters.isupper() or letters.islower())
    return bool(symbols) or not is_word


def _has_separate_cells(fields: list[str]) -> bool:
    """Whether nearly all of `fields` are single digits or blanks, as in a row with a label."""
    cell_count = sum(len(f) == 1 and (f.isdecimal() or f in BLANK_CELLS) for f in fields)
    return cell_count >= MIN_SIDE - 1 and len(fields) - cell_count <= 1 + len(fields) // 8


def _is_board_header(text: str) -> bool:
    """Whether `text` has enough numbered columns to head a table with a board in each row."""
    return len(re.findall(f"\\d *[{DELIMITERS}]", text)) >= MIN_BOARD_LENGTH - 1


def _check_not_candidates(fields: list[str]) -> None:
    lengths = [len(field) for field in fields]
    is_uneven = len(fields) >= 6 and min(lengths) < max(lengths) > 2
    if is_uneven and all(map(_CANDIDATES.fullmatch, fields)):
        raise SudokuError("these look like candidates (pencil marks); give just the clues")


def _split_record(text: str, boards: list[str], fields: list[str]) -> Line:
    """Split a line that has a puzzle in one field, and perhaps its solution in another."""
    if match := _DELETED_CANDIDATES.match(text):
        raise SudokuError(
            f"the field {metadata.quote_excerpt(match[1])} after the cells strikes out "
            "candidates, which a puzzle cannot hold; remove it to read just the clues"
        )
    puzzle: Cells
    puzzle, *solutions = boards
    if comment := _TRAILING_COMMENT.search(text, text.index(puzzle)):
        text = text[: comment.start()]
        fields = metadata.split_fields(text)
    fields = [field for field in fields if field not in boards]
    metadata.check_metadata(fields)
    if len(solutions) > 2 or len({*boards}) > 2:
        raise SudokuError(f"{len(boards)} fields could be boards; put each puzzle on its own line")
    for solution in solutions:
        puzzle = metadata.select_puzzle(puzzle, solution)
    if not solutions and is_full(puzzle):
        has_empty_field = _EMPTY_FIELD.search(metadata.NULL.sub("", text.rstrip(DELIMITERS + " ")))
        metadata.check_beside_full_grid([*fields, ""] if has_empty_field else fields)
    return Line(LineKind.PAIR if solutions else LineKind.CELLS, puzzle)


def _split_cells(text: str) -> Line:
    """Split at delimiters, between which a cell may be empty; else at bars and spaces."""
    for delimiter in DELIMITERS:
        if text.count(delimiter) >= MIN_SIDE - 1 or set(text) == {delimiter}:
            cells = next(csv.reader([text], delimiter=delimiter))
            return Line(LineKind.CELLS, [cell.strip() for cell in cells])
    text = text.strip().rstrip(",;")
    groups = re.split(r"\|+|/", text.removeprefix("|").removesuffix("|"))
    words = " ".join(groups).split()
    # Two-digit numbers are cells only in a row that is long enough to need them.
    number = r"|\d\d" if max(len(words), len(groups)) >= 10 else ""
    negative = "|-1" if any(len(word) == 1 for word in words) or len(words) >= 9 else ""
    cell = re.compile(rf" *(\S?|[RrCc](ow|ol)?\d\d?{number}{negative}) *")
    if len(groups) >= MIN_SIDE and all(map(cell.fullmatch, groups)):
        return Line(LineKind.CELLS, [group.strip() for group in groups])
    is_separated = all(map(cell.fullmatch, words))
    if len(groups) == 1:
        groups = re.split(r"\s{2,}" if is_separated else r"\s+", groups[0])
    widths = [len(group.split() if is_separated else "".join(group.split())) for group in groups]
    if not is_separated:
        _check_group_lengths(widths)
    if is_separated and len(widths) > 2 and widths[0] in (1, widths[1] + 1) and widths[1] > 1:
        widths = widths[1:]  # the row has a label
    box_width = widths[0] if len(set(widths)) == 1 < len(groups) else 0
    return Line(LineKind.CELLS, words if is_separated else "".join(words), box_width)


def _check_group_lengths(lengths: list[int]) -> None:
    """Reject a board whose groups are neither equal nor whole rows: one of them may be an id."""
    side = isqrt(sum(lengths))
    is_board = side >= MIN_SIDE and side**2 == sum(lengths)
    if is_board and len(set(lengths)) > 1 and any(length % side for length in lengths):
        raise SudokuError(f"the cells are in groups of unequal lengths, {sorted(set(lengths))}")

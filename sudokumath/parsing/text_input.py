"""Plain text as a `Document`: the commonest lines in bulk, and the rest through the tokenizer."""

import re
from collections.abc import Iterator

import numpy as np

from ..errors import SudokuError
from . import metadata
from .document import Document
from .lines import BARE_BOARD_PATTERN, MIN_BOARD_LENGTH, Line, LineError, LineKind, is_full
from .tokenizer import DELIMITERS, tokenize_line

MAX_RECORD_PATTERNS = 20
MISSING_RECORD = "this looks like a table's row, with no puzzle"
EMPTY_SECTION = "this title has no puzzle below it, although others like it have one"
TITLE_HINT = "; if it is a title, start it with #"

# The commonest lines are matched thousands at a time. Each is a special case of `tokenize_line`.
_ID = r"(?:[A-Z]{1,4}=)?+(?:\d{1,15}+\.\d{1,9}+(?:/\d\d?\.\d){,2}+|[\da-zA-Z]{1,15}+)"
_SEPARATOR = r"(?: ++|[,;\t])"
_BARE_LINE = r"(?:[.0-9_*]{1,9}+|[.0-9_*]{11,5000}+|(?=-*+[1-9])[-1-9]{81}+)"  # 10 may be a date
_PUZZLE = rf"(?=[1-9]*+[.0]){BARE_BOARD_PATTERN}"
_PREFIX = rf"(?:(?:\d{{1,15}}+|(?![\dxX]*xxx)[\da-f]{{1,15}}+){_SEPARATOR}){{,2}}+"
_SUFFIX = rf"(?:{_SEPARATOR}(?!\w*(?i:xxx)){_ID}(?![\w.])){{,3}}+\n"
_LINE_RUNS = re.compile(
    rf"(?P<title>[A-Z](?!x)[a-z]{{2,9}} \d{{1,6}}\n(?=[.0-9_*]{{4,9}}\n))?"
    rf"(?:(?P<bare>(?:{_BARE_LINE}\n){{1,5000}})"
    rf"|(?P<records>(?:{_PREFIX}{_PUZZLE}{_SUFFIX}){{1,5000}})"
    rf"|(?P<pairs>(?:{_PREFIX}{_PUZZLE}{_SEPARATOR}[1-9]{{36,81}}+{_SUFFIX}){{1,5000}})"
    rf"|(?P<other>.*)\n)"
)


class TextScanner:
    """Fills a `Document` from plain text, and rejects titles that stand for a missing puzzle."""

    def __init__(self, document: Document, symbols: str | None) -> None:
        self.document = document
        self.symbols = symbols
        self.line_number = 1
        self.header_width = 0  # of the header that has a column of puzzles
        self.titles: dict[str, int] = {}  # each distinct title, with its first line number
        self.record_patterns: set[tuple[bool, ...]] = set()
        self.heading_template: str | None = None  # of the title above the first cells
        # The titles since the last cells: their numeric fields, and the last one's template.
        self.title_fields: list[str] = []
        self.title_template = ""
        self.title_line_number = 0

    def scan_text(self, text: str) -> Iterator[int]:
        """Add every line of `text`, yielding the number of characters consumed at each step."""
        for match in _LINE_RUNS.finditer(text if text.endswith("\n") else text + "\n"):
            if match["title"]:
                word = match["title"].partition(" ")[0]
                self._set_title_template(f"{word} 0")
                self.document.labels.add(word)
                self.document.start_block()
                self.line_number += 1
            if match["bare"]:
                self._add_cells(match["bare"][:-1].split("\n"))
            elif match["records"]:
                self._add_record_pattern(match["records"].partition("\n")[0])
                self._add_cells(re.findall(BARE_BOARD_PATTERN, match["records"]))
            elif match["pairs"]:
                self._add_record_pattern(match["pairs"].partition("\n")[0])
                self._add_pairs(match["pairs"])
            else:
                self._add_text_line(match["other"])
            yield len(match[0])
        self._check_no_missing_puzzle()

    def _add_cells(self, lines: list[str]) -> None:
        self.document.blocks[-1].update(enumerate(lines, self.line_number))
        self.line_number += len(lines)
        self._end_titles()

    def _add_pairs(self, text: str) -> None:
        """Add lines that each hold a puzzle and a grid, comparing them all at once."""
        boards = re.findall(BARE_BOARD_PATTERN, text)
        if len(set(map(len, boards))) == 1:
            codes = np.frombuffer("".join(boards).encode(), np.uint8)
            puzzles, grids = codes.reshape(-1, 2, len(boards[0])).transpose(1, 0, 2)
            if ((puzzles == grids) | (puzzles <= ord("0"))).all():
                self.document.has_pairs = True
                self._add_cells(boards[::2])
                return
        for line in text.splitlines():  # one of them raises the error
            self._add_text_line(line)

    def _add_text_line(self, text: str) -> None:
        try:
            line = tokenize_line(text, self.symbols)
            if line.kind is LineKind.TITLE:
                self._add_title(text)
        except SudokuError as error:
            hint = TITLE_HINT if isinstance(error, metadata.TitleError) else ""
            raise LineError(
                getattr(error, "line_number", self.line_number), f"{error}{hint}"
            ) from None
        if line.kind is LineKind.COMMENT:
            boards = filter(metadata.is_board_field, metadata.FIELD.findall(text))
            self.document.has_commented_board |= not all(map(is_full, boards))
        elif line.cells:
            self._end_titles()
            if len(self.record_patterns) < MAX_RECORD_PATTERNS and _is_one_field(line, text):
                self._add_record_pattern(text)
        self.document.add_line(self.line_number, line)
        self.line_number += 1

    def _add_record_pattern(self, text: str) -> None:
        if pattern := metadata.compute_field_pattern(text):
            self.record_patterns.add(pattern)

    def _add_title(self, text: str) -> None:
        """Record a title, unless it is a table's row or one of a puzzle's rows."""
        columns = re.split(f"[{DELIMITERS}](?! )", text)
        values = re.split(f"[{DELIMITERS}]", text.strip(DELIMITERS))
        has_number = any(column.strip('"').isdecimal() for column in columns)
        is_in_table = len(columns) == self.header_width and text not in self.titles
        if len(values) > 1 and (is_in_table or ("" in values and has_number)):
            raise metadata.TitleError(MISSING_RECORD)
        if not re.search(r"\d|[,;\t]$", text) and any(map(metadata.is_puzzle_label, columns)):
            self.header_width = len(columns) if len(columns) > 1 else 0
        self._set_title_template(re.sub(r"\d+", "0", text.strip()))
        self.titles.setdefault(text, self.line_number)
        self.document.labels.update(re.split(r"[,;\t|]", text))
        self.title_fields += metadata.select_numbers(metadata.split_fields(text))
        metadata.check_title(self.title_fields)

    def _set_title_template(self, template: str) -> None:
        """Store a title with its numbers replaced by 0. Two alike in a row lack a puzzle."""
        if template == self.title_template and "0" in template:
            raise LineError(self.title_line_number, EMPTY_SECTION)
        self.title_template = template
        self.title_line_number = self.line_number

    def _end_titles(self) -> None:
        if self.heading_template is None:
            self.heading_template = self.title_template
        self.title_template = ""
        self.title_fields.clear()

    def _check_no_missing_puzzle(self) -> None:
        """Reject a last numbered title with no puzzle, or one with the other fields of a record."""
        if "0" in self.title_template and self.title_template == self.heading_template:
            raise LineError(self.title_line_number, EMPTY_SECTION)
        for text, line_number in self.titles.items() if self.record_patterns else ():
            is_heading = line_number == 1 and not re.search("[,;:|\t]", text)
            if not is_heading and metadata.compute_field_pattern(text) in self.record_patterns:
                raise LineError(line_number, MISSING_RECORD + TITLE_HINT)


def _is_one_field(line: Line, text: str) -> bool:
    """Whether the cells of `line` are one long field of `text`, as in a record."""
    return (
        isinstance(line.cells, str) and len(line.cells) >= MIN_BOARD_LENGTH and line.cells in text
    )

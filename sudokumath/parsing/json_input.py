"""JSON and JSON Lines as a `Document`. Each value is part of a board, or is checked as metadata."""

import json
import re
from collections import Counter
from collections.abc import Generator, Iterator
from typing import NamedTuple

from ..errors import SudokuError
from ..grid import as_box
from . import metadata
from .document import Document
from .lines import (
    BARE_BOARD_PATTERN,
    BLANK_CELLS,
    MAX_SOLUTION_BLANK_FRACTION,
    MIN_BOARD_LENGTH,
    MIN_SIDE,
    Cells,
    Line,
    LineKind,
    is_full,
)
from .tokenizer import normalise_typography, tokenize_line

type Json = dict[str, Json] | list[Json] | str | float | None

_COMMENT_OR_FENCE = r"(?:#|//|```).*+"
_JSON_START = re.compile(rf"(?:\s*+{_COMMENT_OR_FENCE})*+\s*[\[{{]")
_OBJECT_START = re.compile(r'[\s\[]*\{\s*"')
_BARE_BOARD = re.compile(BARE_BOARD_PATTERN)
_WHITESPACE = re.compile(r"\s*")


class JsonBoard(NamedTuple):
    """The lines of a board, each with the path of its JSON value."""

    paths: list[str]
    lines: list[Line]

    def list_cells(self) -> Cells:
        """The cells of all its lines."""
        if len(self.lines) == 1:
            return self.lines[0].cells
        return [cell for line in self.lines for cell in line.cells]


def decode_json(text: str) -> list[Json]:
    """The JSON values that make up `text`, or [] if it is to be read as plain text."""
    if not _JSON_START.match(text):
        return []
    text = re.sub(rf"(?m)^ *{_COMMENT_OR_FENCE}", "", text)
    decoder = json.JSONDecoder(
        object_pairs_hook=_build_object, parse_constant=lambda name: None if name == "NaN" else name
    )
    values: list[Json] = []
    position = 0
    try:
        while (space := _WHITESPACE.match(text, position)) and space.end() < len(text):
            value, position = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        if _OBJECT_START.match(text) or not text[error.pos :].strip():
            raise SudokuError(f"line {error.lineno}: the JSON is invalid ({error.msg})") from None
        return []  # perhaps an array as Python prints it
    except SudokuError:
        raise
    except ValueError, RecursionError:
        raise SudokuError("the JSON has too long a number, or is nested too deeply") from None
    return values


def _build_object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    """Build a JSON object. A repeated key would lose a value, and a long one may be a board."""
    result = dict(pairs)
    if len(result) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise SudokuError(f"a JSON object has the key {key!r} twice")
    for key in result:
        if len(key) >= MIN_BOARD_LENGTH and metadata.select_board_fields(key.split()):
            raise SudokuError(f"the JSON key {metadata.quote_excerpt(key)} could hold cells")
    return result


class JsonScanner:
    """Fills a `Document` from JSON values."""

    def __init__(self, document: Document, symbols: str | None) -> None:
        self.document = document
        self.symbols = symbols

    def scan_values(self, values: list[Json]) -> Iterator[int]:
        """Add the boards in `values`, yielding 1 for each record. Several values are an array."""
        root = values[0] if len(values) == 1 else values
        try:
            boards = yield from self._find_boards(root, "JSON", is_item=False)
            if not boards:
                self._check_skipped({"JSON": root}, has_puzzle=True)
        except RecursionError:
            raise SudokuError("the JSON is nested too deeply") from None
        for board in boards:
            self.document.start_block()
            for path, line in zip(board.paths, board.lines, strict=True):
                self.document.json_paths.append(path)
                self.document.add_line(len(self.document.json_paths), line)

    def _find_boards(
        self, value: Json, path: str, *, is_item: bool
    ) -> Generator[int, None, list[JsonBoard]]:
        """Return the boards within `value`. If there are any, check everything beside them."""
        if board := self._convert_board(value, path):
            yield 1
            return [board]
        if not isinstance(value, dict | list):
            return []
        is_array = isinstance(value, list) or all(key.isdecimal() for key in value)
        if isinstance(value, dict) and not is_array:
            self.document.labels.update(value)
        boards: list[JsonBoard] = []
        skipped: dict[str, Json] = {}
        holders: list[Json] = []  # the children that have a puzzle in them
        column_lengths = set()
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            child_path = f"{path}[{key!r}]"
            found = yield from self._find_boards(child, child_path, is_item=is_array)
            boards += found
            if any(not is_full(board.list_cells()) for board in found[:2]):
                holders.append(child)
            if not found:
                skipped[child_path] = child
            elif isinstance(child, dict | list) and len(found) > 1:
                column_lengths.add(len(child))
        if not boards:
            return []
        is_collection = is_array and not is_item  # otherwise it is one record
        if is_collection:
            _check_no_missing_item(skipped)
        elif isinstance(value, dict) and len(boards) > 1:
            _check_no_missing_member(skipped, holders)
        if not is_collection and len(boards) == 2:
            boards = self._remove_solution(boards[0], boards[1], path)
        if isinstance(value, dict) and _is_box_shape(box := value.get("box")):
            for board in boards:
                board.lines[0] = board.lines[0]._replace(declared_box=as_box(box))
        skipped = {p: v for p, v in skipped.items() if not _is_index_or_column(v, column_lengths)}
        if skipped:
            has_puzzle = not all(is_full(board.list_cells()) for board in boards)
            self._check_skipped(skipped, has_puzzle=has_puzzle)
        return boards

    def _convert_board(self, value: Json, path: str) -> JsonBoard | None:
        """`value` as a board, if it is one's text, its cells or its rows."""
        if isinstance(value, str | int) and _is_long_id(str(value)):
            return None
        lines = self._convert_lines(value, path)
        if sum(len(line.cells) for line in lines) >= MIN_BOARD_LENGTH - 1 and not _is_index(value):
            return JsonBoard([path] * len(lines), lines)
        if any(line.cells and line.declared_box for line in lines):
            return JsonBoard([path] * len(lines), lines)
        if not isinstance(value, list) or len(value) < MIN_SIDE - 1:
            return None
        row_lines = []
        for index, row in enumerate(value):
            lines = self._convert_lines(row, f"{path}[{index}]")
            if len(lines) != 1 or not 1 < len(lines[0].cells) <= len(value) + 1:
                return None
            row_lines += lines
        width = max(len(line.cells) for line in row_lines)
        if width < MIN_SIDE or (isinstance(value[0], str) and len(value) > width + 1):
            return None
        return JsonBoard([f"{path}[{index}]" for index in range(len(value))], row_lines)

    def _convert_lines(self, value: Json, path: str) -> list[Line]:
        """Tokenize a string, or an array of cells. Anything else has no lines."""
        if isinstance(value, list):
            cells = [_format_cell(item) for item in value]
            # An invalid scalar among many cells is kept, so that the error can name it.
            invalid = [item for item, cell in zip(value, cells, strict=True) if not cell]
            if MIN_SIDE * len(invalid) >= len(cells) or not all(map(_is_short_scalar, invalid)):
                return []
            cells = [cell or str(item) for item, cell in zip(value, cells, strict=True)]
            return [Line(LineKind.CELLS, cells)]
        if isinstance(value, int | float) and abs(value) >= 10 ** (MIN_BOARD_LENGTH - 1):
            value = str(value)
        if not isinstance(value, str):
            return []
        if _BARE_BOARD.fullmatch(value):
            return [Line(LineKind.CELLS, value)]
        try:
            lines = [tokenize_line(text, self.symbols) for text in value.splitlines()]
        except SudokuError as error:
            raise SudokuError(f"{path}: {error}") from None
        if any(line.declared_box for line in lines):  # in case it is not beside any cells
            self.document.labels.add("box")
        return lines

    def _remove_solution(self, first: JsonBoard, second: JsonBoard, path: str) -> list[JsonBoard]:
        """Of the two boards in a record, keep both if they are unrelated and of one kind."""
        a, b = first.list_cells(), second.list_cells()
        if is_full(a) == is_full(b) and (
            is_full(a) or not (_is_damaged_solution(a, b) or _is_damaged_solution(b, a))
        ):
            return [first, second]
        try:
            puzzle = metadata.select_puzzle(a, b)
        except SudokuError as error:
            raise SudokuError(f"{path}: {error}") from None
        self.document.has_pairs = True
        return [first if puzzle is a else second]

    def _check_skipped(self, skipped: dict[str, Json], *, has_puzzle: bool) -> None:
        """Reject the values in `skipped` if they could hold cells, naming the largest."""
        fields = {path: list(_iter_fields(value)) for path, value in skipped.items()}
        all_fields = [field for value_fields in fields.values() for field in value_fields]
        try:
            metadata.check_metadata(all_fields)
            if not has_puzzle:
                metadata.check_beside_full_grid(all_fields)
        except SudokuError as error:
            path = max(fields, key=lambda path: sum(len(f) or 99 for f in fields[path]))
            raise SudokuError(f"{path}: {error}") from None


def _check_no_missing_item(skipped: dict[str, Json]) -> None:
    """In an array of puzzles or records, only a number or words may stand without a board."""
    for path, value in skipped.items():
        items = value if isinstance(value, list) else [value]
        is_words = all(isinstance(item, str) and _is_words(item) for item in items)
        if not isinstance(value, int | float) and not (items and is_words):
            raise SudokuError(
                f"{path}: no puzzle found in {metadata.quote_excerpt(json.dumps(value))}"
            )


def _check_no_missing_member(skipped: dict[str, Json], holders: list[Json]) -> None:
    """In an object of named puzzles, reject a member that is empty, or is like the others."""
    if len(holders) < 2:
        return
    key_sets = [holder.keys() for holder in holders if isinstance(holder, dict)]
    for path, value in skipped.items():
        is_empty = value is None or (isinstance(value, str) and not value.strip())
        is_similar = (
            isinstance(value, dict)
            and value.keys() in key_sets
            and not all(map(str.isdecimal, value))
        )
        if is_empty or is_similar:
            raise SudokuError(f"{path}: no puzzle found, although the members beside it have one")


def _is_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text)) and not metadata.NULL.fullmatch(text)


def _format_cell(value: Json) -> str:
    """The text of a JSON value that could be a cell, or "" for any other value."""
    if value is None or value == "":
        return "."
    if isinstance(value, str):
        return value if len(value) == 1 or re.fullmatch(r"-?\d\d?", value) else ""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return f"{value:g}" if is_number and abs(value) < 100 else ""  # type: ignore[arg-type]


def _is_long_id(text: str) -> bool:
    is_long_field = len(text) >= MIN_BOARD_LENGTH and metadata.FIELD.fullmatch(text)
    return bool(is_long_field) and not metadata.is_board_field(text)


def _is_short_scalar(value: Json) -> bool:
    return not isinstance(value, dict | list) and len(str(value)) < MIN_BOARD_LENGTH - 1


def _iter_fields(value: Json) -> Iterator[str]:
    """The fields of every scalar in `value`, with "" for a null or an empty value."""
    if value is None or value in ("", [], {}):
        yield ""
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _iter_fields(child)
    elif isinstance(value, bool):  # an array of them may mark the clues
        yield str(int(value))
    else:
        yield from metadata.split_fields(normalise_typography(str(value)))


def _is_index(value: Json) -> bool:
    """Whether `value` counts up from 0 or 1."""
    return isinstance(value, list) and any(
        value == [*range(start, start + len(value))] for start in (0, 1)
    )


def _is_index_or_column(value: Json, column_lengths: set[int]) -> bool:
    """Whether `value` is an index, or has one scalar for each item of a column of boards."""
    if not isinstance(value, dict | list) or not value:
        return False
    items = value.values() if isinstance(value, dict) else value
    is_flat = not any(isinstance(item, dict | list) for item in items)
    return _is_index(value) or (is_flat and len(value) in column_lengths)


def _is_box_shape(value: Json) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(x) is int for x in value)


def _is_damaged_solution(puzzle: Cells, other: Cells) -> bool:
    """Whether `other` is nearly full, differs from `puzzle` and contradicts none of its clues."""
    blank_count = sum(cell in BLANK_CELLS for cell in other)
    if (
        len(puzzle) != len(other)
        or puzzle == other
        or blank_count > MAX_SOLUTION_BLANK_FRACTION * len(other)
    ):
        return False
    return all(a == b or not is_full([a, b]) for a, b in zip(puzzle, other, strict=True))

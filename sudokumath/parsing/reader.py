"""The parser's entry points: argument checks, file access and error locations."""

# A bare line needs none of these, so Python 3.15 imports them on first use (PEP 810).
__lazy_modules__ = [
    "sudokumath._parallel",
    "sudokumath.parsing.document",
    "sudokumath.parsing.json_input",
    "sudokumath.parsing.shape_inference",
    "sudokumath.parsing.text_input",
    "sudokumath.parsing.tokenizer",
]

import io
import json
import os
import re

import numpy as np

from .._parallel import run_jobs
from ..errors import SudokuError
from ..grid import SYMBOLS, BoxLike, Grid, Grids, as_box
from .document import Document
from .json_input import JsonScanner, decode_json
from .lines import COMPOSITE_SIDES, LineError
from .shape_inference import build_grids
from .symbols import INVALID_CODE, build_translation_table
from .text_input import TextScanner
from .tokenizer import MAX_LINE_LENGTH

__all__ = ["parse", "read_puzzles"]

_FILE_NAME = re.compile(r"(?!.*(\.\.[^/\\]|[._*?\d]{16})).*\w\.[a-z]{2,10}")
# For the length of each bare line: the side, the default box shape and the translation table.
_BARE_LINE_FORMATS = {
    side**2: (side, as_box(None, side), build_translation_table(SYMBOLS[:side], 0))
    for side in [1, *COMPOSITE_SIDES]
    if side <= len(SYMBOLS)
}
_BINARY_FORMATS = {
    b"PK\3\4": "an .xlsx or .ods spreadsheet, or a .zip archive; save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an .xls spreadsheet; save it as CSV",
    b"\x1f\x8b": "a .gz archive; unpack it",
    b"\x93NUMPY": "a .npy array; pass the result of numpy.load to Grids",
    b"%PDF": "a PDF; copy its puzzles into a text file",
}


def parse(text: str, *, box: BoxLike = None, symbols: str | None = None) -> Grid:
    """Read one puzzle from text.

    Parameters
    ----------
    text : str
        The puzzle, in any of the forms that `read_puzzles` takes. ``parse(str(grid)) == grid``.
    box : tuple of int, optional
        The (rows, columns) of a box. By default, as the text says or else the squarest that fits.
    symbols : str, optional
        The digits of another alphabet, in order.

    Returns
    -------
    Grid

    Raises
    ------
    SudokuError
        If the text is malformed or ambiguous, or does not hold exactly one puzzle.

    Examples
    --------
    >>> parse("1. ..\\n.. 2.\\n.3 ..\\n.. .4")
    <Grid 2x2: 1.....2..3.....4>
    """
    if isinstance(text, str) and len(text) in _BARE_LINE_FORMATS and symbols is None:
        side, default_box, table = _BARE_LINE_FORMATS[len(text)]
        codes = text.encode("ascii", "xmlcharrefreplace").translate(table)
        if INVALID_CODE not in codes and (side <= 9 or ("0" not in text and side in codes)):
            shape = default_box if box is None else as_box(box, side)
            return Grid.from_compact_cells(np.ndarray((side, side), np.uint8, codes), shape)
    if isinstance(text, os.PathLike) or _FILE_NAME.fullmatch(str(text)[:300]):
        raise SudokuError(f"{str(text)!r} looks like a file name; read it with read_puzzles")
    if not isinstance(text, str):
        raise SudokuError(f"text must be a string, got {type(text).__name__}")
    puzzles = _parse_text(io.StringIO(text, newline=None).read(), box, symbols, progress=False)
    if len(puzzles) > 1:
        raise SudokuError(f"the text holds {len(puzzles)} puzzles, not one")
    return puzzles[0]


def read_puzzles(
    path: str | os.PathLike[str],
    *,
    box: BoxLike = None,
    symbols: str | None = None,
    progress: bool = True,
) -> Grids:
    """Read every puzzle in a file or pipe.

    - A **puzzle** is one line, a line for each row, or a JSON array or string. JSON Lines is JSON.
    - **Cells** run together, or are separated by spaces, commas, semicolons, tabs or bars. A blank
      is one of ``. 0 _ * x - ?``, ``null`` or an empty field. Above side 9 the digits are numbers,
      or 1–9 then letters; they start from 0 if 0 appears beside another blank.
    - **Skipped** is only what is identified: a title, a comment after ``#``, a rule,
      brackets, a table's labels and empty margins, an id, a rating or a solution.
    - A **solution** is a full grid in its puzzle's line or JSON record. When each full grid in the
      file solves the puzzle of the same rank, they too are solutions. Any other is a puzzle.
    - **Boxes** are as drawn, or as `box`, a field such as ``box=3x2`` or ``"box": [3, 2]`` in JSON
      says; otherwise they are the squarest that fit.
    - **Refused** is any other text that could hold cells, and whatever has two readings: a header,
      a margin, a line of dashes or the side.

    Parameters
    ----------
    path : str or path-like
        A text file in UTF-8 or UTF-16, whose puzzles share one shape, of side at most 64.
    box : tuple of int, optional
        The (rows, columns) of a box.
    symbols : str, optional
        The digits of another alphabet, in order, such as ``"ABCDEFGHIJKLMNOP"``.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    Grids
        The puzzles, in the order of the file.

    Raises
    ------
    SudokuError
        If the file is malformed or ambiguous. The message names the line and the cause.
    OSError
        If the file cannot be opened.

    Examples
    --------
    >>> read_puzzles("puzzles.txt")  # doctest: +SKIP
    <Grids 3x3: 1,465 boards>
    """
    if not isinstance(path, str | os.PathLike):
        raise SudokuError(f"path must be a file name, got {type(path).__name__}")
    with open(path, "rb") as file:
        start = file.peek(8)
        for signature, description in _BINARY_FORMATS.items():
            if start.startswith(signature):
                raise SudokuError(f"the file is not text, but {description}")
        stream = io.TextIOWrapper(file, json.detect_encoding(start), errors="replace")
        text = stream.read(MAX_LINE_LENGTH)  # enough to reject a large binary file
        return _parse_text(text if "\0" in text else text + stream.read(), box, symbols, progress)


def _parse_text(text: str, box: BoxLike, symbols: str | None, progress: bool) -> Grids:
    if symbols is not None and not (
        isinstance(symbols, str) and re.fullmatch(r"(?:([!-~])(?!.*\1))+", symbols)
    ):
        raise SudokuError(f"symbols must be a string of distinct ASCII symbols, got {symbols!r}")
    shape = None if box is None else as_box(box)
    document = Document()
    try:
        if values := decode_json(text):
            job = JsonScanner(document, symbols).scan_values(values)
            run_jobs([job], progress=progress, unit="boards")
        else:
            job = TextScanner(document, symbols).scan_text(text)
            run_jobs([job], progress=progress, total=len(text), unit="characters")
        return build_grids(document, shape, symbols)
    except LineError as error:
        location = document.describe_location(error.line_number)
        message = str(error) if str(error).startswith(f"{location} ") else f"{location}: {error}"
        raise SudokuError(message) from None

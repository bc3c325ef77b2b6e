"""A notebook's rich outputs. Each is a MIME bundle, with forms for the browser and for print."""

import inspect
import re
import sys
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from textwrap import dedent
from typing import TYPE_CHECKING, Any

from .._validation import check_size_limit, is_integer, validate_iterable, validate_string
from ..errors import SudokuError
from ..grid import BoxLike, Cell
from .boards import Board
from .formatting import escape_html_text, escape_markdown, format_value
from .plots import compute_plot_digest, find_plot
from .scenes import Scene, as_panels, merge_scenes, render_interactive_html, validate_scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

type MimeBundle = dict[str, str]  # one output, under each media type in which it comes

#: nbval ignores images but compares every other media type, so this one guards a plot's data.
PLOT_DIGEST_TYPE = "text/vnd.sudokumath.plot-digest"
CAPTION_STYLE = "text-align:center;font-size:14px;max-width:36em;margin:0 auto 1em"
PLOT_PIXELS_PER_INCH = 110

_REFERENCE_SECTIONS = re.compile(r"(?ms)^ +Parameters\n +-+\n.*?^ +Examples\n +-+\n")

_output_handler: Callable[[MimeBundle], None] | None = None


def set_output_handler(handler: Callable[[MimeBundle], None] | None) -> None:
    """Send every later output to `handler`, as the browser does. None restores the default.

    >>> bundles = []
    >>> set_output_handler(bundles.append)
    >>> show_table(["Side"], [[4]])
    >>> set_output_handler(None)
    >>> list(bundles[0])
    ['text/markdown', 'text/plain']
    """
    global _output_handler
    _output_handler = handler


def show(*subjects: Any, caption: str, alt: str, box: BoxLike = None) -> None:
    """Show boards and drawings side by side, or one plot. A script prints the words: see `save`.

    Parameters
    ----------
    *subjects : Puzzle, Board, Drawing or matplotlib.figure.Figure
    caption : str
    alt : str
        A description of the picture, for those who cannot see it.
    box : tuple of int, optional
        The (rows, columns) of a box, for puzzles given as text or lists.

    Raises
    ------
    SudokuError
        If there is no subject, or an argument is invalid.

    Examples
    --------
    >>> show("12.. .... .... ....", caption="Two clues.", alt="A nearly empty board.")
    A nearly empty board.
    Two clues.
    """
    _check_descriptions(caption, alt)
    if figure := find_plot(subjects):
        _publish_picture(figure, {PLOT_DIGEST_TYPE: compute_plot_digest(figure)}, caption, alt)
    else:
        scene = Scene(as_panels(subjects, box))
        _publish_picture(scene, {"text/html": scene.render_html(alt)}, caption, alt)


def show_picker(scenes: Mapping[Cell, Scene], *, start: Cell, caption: str, alt: str) -> None:
    """Show the scene that belongs to whichever cell of the first board the reader picks.

    Parameters
    ----------
    scenes : dict
        The scene of each cell that can be picked. Each begins with a board.
    start : Cell
        The cell that is picked at first, and on paper.
    caption, alt : str
        As for `show`.

    Raises
    ------
    SudokuError
        If a scene is invalid, a key is not a cell of its first board, or `start` is not a key.

    Examples
    --------
    >>> scenes = {(0, c): Scene([Board("." * 16, ringed=[(0, c)])]) for c in range(4)}
    >>> show_picker(scenes, start=(0, 0), caption="Pick a cell.", alt="A ringed cell.")
    A ringed cell.
    Pick a cell.
    """
    _check_descriptions(caption, alt)
    if not isinstance(scenes, Mapping):
        raise SudokuError(f"scenes must map cells to scenes, got {type(scenes).__name__}")
    scenes = {cell: validate_scene(scene) for cell, scene in scenes.items()}
    cells = list(scenes)
    if start not in cells:
        raise SudokuError(f"start must be one of the keys of scenes, got {start!r}")
    board = next((panel for panel in scenes[start].boards if isinstance(panel, Board)), None)
    if board is None:
        raise SudokuError("scenes[start] must have a board to pick from")
    board.validate_cells("scenes", cells)
    controls = {"cells": [(int(row), int(column)) for row, column in cells]}
    html = render_interactive_html([*scenes.values()], controls, start=cells.index(start), alt=alt)
    _publish_picture(scenes[start], {"text/html": html}, caption, alt)


def show_steps(
    scenes: Iterable[Scene],
    *,
    start: int = 0,
    button: str = "",
    paper: Iterable[int] = (),
    caption: str,
    alt: str,
) -> None:
    """Let the reader step through scenes.

    Parameters
    ----------
    scenes : iterable of Scene
    start : int, default 0
        The index of the scene that is shown first.
    button : str, optional
        The label of one button that cycles through the scenes, in place of Back and Next.
    paper : iterable of int, optional
        The indices of up to 26 scenes for the printed book. By default, just `start`.
    caption, alt : str
        As for `show`.

    Raises
    ------
    SudokuError
        If there is no scene, a scene is invalid, or an index is out of range.

    Examples
    --------
    >>> scenes = [Scene([Board("1" * n + "." * (16 - n))]) for n in range(3)]
    >>> show_steps(scenes, paper=[0, 2], caption="A clash appears.", alt="Some 1s.")
    Some 1s.
    A clash appears.
    """
    _check_descriptions(caption, alt)
    scenes = [validate_scene(scene) for scene in validate_iterable("scenes", scenes)]
    if not scenes:
        raise SudokuError("scenes must not be empty")
    start = _validate_index("start", start, len(scenes))
    paper = [_validate_index("paper", i, len(scenes)) for i in validate_iterable("paper", paper)]
    check_size_limit("the number of scenes in paper", len(paper), 26)
    controls = {"button": validate_string("button", button)}
    html = render_interactive_html(scenes, controls, start=start, alt=alt)
    printed_scene = merge_scenes([scenes[i] for i in paper or [start]])
    _publish_picture(printed_scene, {"text/html": html}, caption, alt)


def show_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Show a table of computed values.

    Parameters
    ----------
    headings : iterable of str
        The heading of each column, in Markdown.
    rows : iterable of iterable
        The values in each row, which are shown as plain text.

    Raises
    ------
    SudokuError
        If there is no heading or no row, or a row does not have one value for each heading.

    Examples
    --------
    >>> show_table(["Side", "Grids"], [[4, 288]])
    | Side | Grids |
    | --: | --: |
    | 4 | 288 |
    """
    headings = [validate_string("each heading", h) for h in validate_iterable("headings", headings)]
    entries = [
        [format_value(value) for value in validate_iterable("each row", row)]
        for row in validate_iterable("rows", rows)
    ]
    if not headings or not entries:
        raise SudokuError("headings and rows must not be empty")
    for index, row in enumerate(entries):
        if len(row) != len(headings):
            raise SudokuError(f"rows[{index}] has {len(row)} values for {len(headings)} headings")
    alignments = ["--:" if re.fullmatch(r"[−\d.,%]+", entry) else ":--" for entry in entries[0]]
    body = [[escape_markdown(entry).replace("\n", " ") for entry in row] for row in entries]
    text = "\n".join(f"| {' | '.join(line)} |" for line in [headings, alignments, *body])
    _publish_bundle({"text/markdown": text, "text/plain": text})


def show_source(*functions: Callable[..., object]) -> None:
    """Show the source of some functions, compiled or not.

    A docstring keeps its description and its examples, but not the sections between them.

    Parameters
    ----------
    *functions : callable

    Raises
    ------
    SudokuError
        If there is no function, or the source of one is not available.

    Examples
    --------
    >>> show_source(show_table)
    The source of show_table.
    """
    if not functions:
        raise SudokuError("there is no function to show")
    try:
        sources = [dedent(inspect.getsource(function)) for function in functions]
    except (OSError, TypeError) as error:
        raise SudokuError(f"cannot find the source of each of {functions!r}: {error}") from None
    text = "```python\n" + "\n\n".join(_REFERENCE_SECTIONS.sub("", s) for s in sources) + "```"
    names = ", ".join(function.__name__ for function in functions)
    _publish_bundle({"text/markdown": text, "text/plain": f"The source of {names}."})


def _check_descriptions(caption: str, alt: str) -> None:
    validate_string("caption", caption)
    validate_string("alt", alt)


def _validate_index(name: str, index: int, length: int) -> int:
    if not is_integer(index) or not -length <= index < length:
        raise SudokuError(f"{name} must index one of {length} scenes, got {index!r}")
    return int(index) % length


def _is_in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if sys.modules.get("IPython") else None
    return hasattr(shell, "kernel")


def _publish_bundle(bundle: MimeBundle, metadata: Mapping[str, object] | None = None) -> None:
    """Send an output to the handler or to the notebook or, in a script, print its plain text."""
    if _output_handler:
        _output_handler(bundle)
    elif _is_in_notebook():
        sys.modules["IPython.display"].display(bundle, metadata=metadata or {}, raw=True)
    else:
        print(bundle["text/plain"])


def _publish_picture(subject: Scene | Figure, bundle: MimeBundle, caption: str, alt: str) -> None:
    """Publish a scene or a plot, with a PNG if this is a notebook, and then its caption."""
    metadata = {}
    if _is_in_notebook() and find_spec("matplotlib"):
        from .matplotlib_backend import PIXELS_PER_INCH, render_figure, render_png, to_drawings

        is_scene = isinstance(subject, Scene)
        figure = (
            render_figure(to_drawings(subject.boards)) if isinstance(subject, Scene) else subject
        )
        bundle = bundle | {"image/png": b64encode(render_png(figure)).decode()}
        width = figure.get_figwidth() * (PIXELS_PER_INCH if is_scene else PLOT_PIXELS_PER_INCH)
        metadata = {"image/png": {"alt": alt, "width": round(width)}}
    _publish_bundle(bundle | {"text/plain": alt}, metadata)
    printed_caption = f"{caption} {subject.text}".strip() if isinstance(subject, Scene) else caption
    html = f'<p class="sudoku-caption" style="{CAPTION_STYLE}">{escape_html_text(caption)}</p>'
    markdown = f"*{escape_markdown(printed_caption)}*"
    _publish_bundle({"text/html": html, "text/markdown": markdown, "text/plain": caption})

"""Scenes: the states of a picture. Python computes them, and scenes.js switches between them."""

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from string import ascii_lowercase
from typing import NamedTuple

from .._conversion import as_grid
from .._validation import validate_iterable, validate_string
from ..errors import SudokuError
from ..grid import BoxLike, Puzzle
from .boards import Board
from .drawings import Drawing
from .formatting import escape_html_text

Panel = Board | Drawing


class Scene(NamedTuple):
    """One state of an interactive picture. `show_steps` and `show_picker` validate it.

    Parameters
    ----------
    boards : list
        Its boards, drawings or puzzles, which stand side by side.
    text : str, optional
        A sentence about them.

    Examples
    --------
    >>> Scene([Board("." * 16)], "Nothing is known yet.").text
    'Nothing is known yet.'
    """

    boards: Sequence[Panel]
    text: str = ""

    def render_slots(self) -> list[str]:
        """The HTML of everything that may differ within one layout, in document order."""
        return [slot for panel in self.boards for slot in panel.render_slots()]

    def render_panels(self) -> str:
        """The HTML of the boards and drawings."""
        return "".join(panel.render_html() for panel in self.boards)

    def render_html(self, alt: str) -> str:
        """The scene as a static picture."""
        return (
            '<div class="sudoku" style="text-align:center">'
            f'<div role="img" aria-label="{escape(alt)}">{self.render_panels()}</div>'
            '<p style="margin:0;font-size:14px;text-align:center">'
            f"{escape_html_text(self.text)}</p></div>"
        )


class EncodedScene(NamedTuple):
    """A scene as scenes.js reads it: its differences from the first scene with the same layout."""

    layout_index: int
    content_index_by_slot: dict[int, int]
    text: str


def as_panels(subjects: Iterable[Panel | Puzzle], box: BoxLike = None) -> list[Panel]:
    """Convert each puzzle among `subjects` to a Board. There must be at least one subject."""
    panels = [
        subject if isinstance(subject, Board | Drawing) else Board(as_grid(subject, box))
        for subject in subjects
    ]
    if not panels:
        raise SudokuError("there is no board to draw")
    return panels


def validate_scene(scene: Scene) -> Scene:
    """Return a copy of `scene` whose boards are all panels."""
    if not isinstance(scene, Scene) or isinstance(scene.boards, Board | Drawing):
        raise SudokuError(f"each scene must be Scene([board, ...], text), got {scene!r:.60}")
    panels = as_panels(validate_iterable("Scene.boards", scene.boards))
    return Scene(panels, validate_string("Scene.text", scene.text))


def merge_scenes(scenes: Sequence[Scene]) -> Scene:
    """Combine scenes into one, with letters that match each panel to its sentence."""
    if len(scenes) == 1:
        return scenes[0]
    tagged = [(f"({ascii_lowercase[i]}) ", scene) for i, scene in enumerate(scenes)]
    panels = [replace(p, title=tag + p.title) for tag, scene in tagged for p in scene.boards]
    return Scene(panels, " ".join(tag + scene.text for tag, scene in tagged))


def render_interactive_html(
    scenes: Sequence[Scene], controls: Mapping[str, object], *, start: int, alt: str
) -> str:
    """The HTML of `scenes[start]`, with the data and the script to switch to the others."""
    layouts: list[str] = []
    base_by_layout_key: dict[Hashable, tuple[int, list[str]]] = {}
    index_by_content: dict[str, int] = {}

    def encode_scene(scene: Scene) -> EncodedScene:
        layout_key = tuple(panel.layout_key for panel in scene.boards)
        slots = scene.render_slots()
        if layout_key not in base_by_layout_key:
            base_by_layout_key[layout_key] = len(layouts), slots
            layouts.append(scene.render_panels() if layouts else "")  # the first is on the page
        layout_index, base_slots = base_by_layout_key[layout_key]
        changes = {
            slot: index_by_content.setdefault(html, len(index_by_content))
            for slot, html in enumerate(slots)
            if html != base_slots[slot]
        }
        return EncodedScene(layout_index, changes, scene.text)

    encode_scene(scenes[start])
    data = {**controls, "start": start, "scenes": [*map(encode_scene, scenes)], "layouts": layouts}
    text = json.dumps(data | {"contents": list(index_by_content)}, separators=(",", ":"))
    script = files(__package__).joinpath("scenes.js").read_text(encoding="utf-8")
    static_html = scenes[start].render_html(alt)
    return f'<div data-scenes="{escape(text)}">{static_html}<script>{script}</script></div>'

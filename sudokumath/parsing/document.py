"""A tokenized text: its blocks of cells, and what the lines between them say."""

from dataclasses import dataclass, field

from ..grid import Box
from .lines import Block, Line, LineKind


@dataclass
class Document:
    """The lines of a text or of a JSON value. Titles separate the blocks."""

    blocks: list[Block] = field(default_factory=lambda: [{}])
    empty_lines: set[int] = field(default_factory=set)
    border_lines: set[int] = field(default_factory=set)
    dash_lines: set[int] = field(default_factory=set)  # these are also in their blocks
    box_widths: dict[int, int] = field(default_factory=dict)
    declared_boxes: dict[int, Box] = field(default_factory=dict)
    labels: set[str] = field(default_factory=set)  # titles, column headings and JSON keys
    has_pairs: bool = False  # whether a solution was removed from beside its puzzle
    has_commented_board: bool = False  # which a full grid may be the solution of
    json_paths: list[str] = field(default_factory=list)  # by line number − 1, if it was JSON

    def add_line(self, line_number: int, line: Line) -> None:
        """Record a tokenized line."""
        if line.box_width:
            self.box_widths[line_number] = line.box_width
        if line.declared_box:
            self.declared_boxes[line_number] = line.declared_box
        match line.kind:
            case LineKind.EMPTY:
                self.empty_lines.add(line_number)
            case LineKind.BORDER:
                self.border_lines.add(line_number)
            case LineKind.TITLE:
                self.start_block()
            case LineKind.DASHES:
                self.dash_lines.add(line_number)
            case LineKind.PAIR:
                self.has_pairs = True
        if line.cells:
            self.blocks[-1][line_number] = line.cells

    def start_block(self) -> None:
        """Make the following lines a new block."""
        if self.blocks[-1]:
            self.blocks.append({})

    def describe_location(self, line_number: int) -> str:
        """Name a line, or the JSON value from which it came."""
        return self.json_paths[line_number - 1] if self.json_paths else f"line {line_number}"

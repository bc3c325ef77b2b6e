"""The book's colours, as hexadecimal RGB or RGBA."""

BLUE = "#1f66c9"
ORANGE = "#dd6a00"
RED = "#d42a3c"
INK = "#1c1c1c"
GREY = "#8a8a8a"
SHADE = "#f5a62355"

"""Font fallback for Matplotlib, whose own font lacks Chinese and many other scripts."""

from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text


def add_fallback_fonts(figure: Figure) -> set[str]:
    """Give each text the installed fonts that it needs. Return the characters that none has."""
    unsupported: set[str] = set()
    for text in figure.findobj(Text):
        if text.get_text().isascii():
            continue
        families = list(text.get_fontfamily())
        font = font_manager.get_font(font_manager.findfont(text.get_fontproperties()))
        for character in dict.fromkeys(text.get_text()):
            if character.isprintable() and not font.get_char_index(ord(character)):
                if family := _find_font_family(character):
                    families.append(family)
                else:
                    unsupported.add(character)
        text.set_fontfamily(list(dict.fromkeys(families)))
    return unsupported


def _find_font_family(character: str) -> str | None:
    """The family of the first installed font that has `character`, registered with Matplotlib."""
    for path, code_points in _load_system_fonts().items():
        if ord(character) in code_points:
            return _register_font(path)
    return None


@cache
def _load_system_fonts() -> dict[str, frozenset[int]]:
    """The code points of each scalable font, with regular sans-serif fonts first.

    The directories are scanned, since Matplotlib's cache omits fonts that were installed later.
    """
    fonts = {}
    for path in font_manager.findSystemFonts():
        try:
            font = FT2Font(path)
        except OSError, RuntimeError:  # a damaged file, or a format that FreeType cannot read
            continue
        if font.scalable and "Last Resort" not in font.family_name:
            rank = font.style_name not in ("Regular", "Book"), "Sans" not in font.family_name, path
            fonts[rank] = path, frozenset(font.get_charmap())
    return dict(fonts[rank] for rank in sorted(fonts))


@cache
def _register_font(path: str) -> str:
    font_manager.fontManager.addfont(path)
    return font_manager.ttfFontProperty(FT2Font(path)).name

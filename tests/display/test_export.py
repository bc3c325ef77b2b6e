import re
from fractions import Fraction
from io import BytesIO

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.text import Text

import sudokumath as sm
import sudokumath.display.fonts as fonts
from sudokumath.display import Board, Drawing, plot, save
from sudokumath.display.matplotlib_artist import FONT_POINTS_PER_PIXEL
from sudokumath.display.matplotlib_backend import (
    PADDING,
    paginate_drawings,
    render_figure,
    render_page,
    to_drawings,
)

A4_POINTS = b"595", b"841"


def make_panels(text):
    """Panels that show `text` in each way: as a title, a note, a label and a node."""
    drawing = Drawing(200, 60, text)
    drawing.text((100, 10), text)
    drawing.node((100, 40), text)
    return Board("." * 16, title=text, notes={(0, 0): text[:4]}, scale=2), drawing


def render_pixels(figure, dpi=96):
    """The RGBA values of `figure`, from 0 to 1, indexed by row and column."""
    figure.savefig(buffer := BytesIO(), format="png", dpi=dpi)
    buffer.seek(0)
    return imread(buffer)


def is_dark(pixels, point):
    """Whether the pixel at `point` of the first drawing is dark."""
    x, y = point
    return pixels[y + PADDING, x + PADDING, :3].max() < 0.5


@pytest.mark.parametrize(
    ("suffix", "signature"), [("pdf", b"%PDF"), ("SVG", b"<?xml"), ("png", b"\x89PNG")]
)
def test_suffix_selects_the_format(suffix, signature, tmp_path):
    path = tmp_path / f"handout.{suffix}"
    save(path, "11" + "." * 14, *make_panels("$^$ is invalid TeX"))
    assert path.read_bytes().startswith(signature)


@pytest.mark.parametrize(
    ("subjects", "page_count"),
    [
        *[(["." * 81] * count, pages) for count, pages in [(1, 1), (6, 1), (7, 2), (13, 3)]],
        ([Drawing(2000, 100), Drawing(100, 2000)], 2),
    ],
)
def test_pdf_pages_are_a4(subjects, page_count, tmp_path):
    save(path := tmp_path / "handout.pdf", *subjects)
    sizes = re.findall(rb"/MediaBox \[ 0 0 (\d+)[.\d]* (\d+)", path.read_bytes())
    assert sizes == [A4_POINTS] * page_count


@pytest.mark.parametrize(("boards_per_page", "page_count"), [(1, 5), (2, 3), (4, 2), (12, 1)])
def test_boards_per_page(boards_per_page, page_count, tmp_path):
    path = tmp_path / "handout.pdf"
    save(path, ["." * 16] * 5, heading="Week 1", boards_per_page=boards_per_page)
    sizes = re.findall(rb"/MediaBox \[ 0 0 (\d+)[.\d]* (\d+)", path.read_bytes())
    assert sizes == [A4_POINTS] * page_count


@pytest.mark.parametrize("boards_per_page", [None, 1, 2, 5, 100])
def test_heading_is_on_every_page_and_the_page_fits(boards_per_page):
    heading = "$^$ Week 1\n" + "word " * 20
    drawings = [Drawing(300, 300, "title")] * 7
    for page in paginate_drawings(drawings, heading, boards_per_page):
        figure = render_page(page, heading)
        words = " ".join(text.get_text() for text in figure.texts).split()
        assert words == heading.split() + ["title"] * sum(map(len, page.rows))
        width, height = figure.get_size_inches() * 96
        assert (round(width) <= 690, round(height) <= 1000) == (True, True)


def test_a_sequence_is_saved_like_its_items(tmp_path):
    puzzles = sm.generate(4, box=(2, 2), seed=1)

    def read_image(*subjects):
        save(tmp_path / "handout.png", *subjects)
        return (tmp_path / "handout.png").read_bytes()

    forms = [
        puzzles,
        map(str, puzzles),
        [*map(Board, puzzles)],
        puzzles.cells,
        puzzles.cells.tolist(),
    ]
    assert {read_image(form) for form in forms} == {read_image(*puzzles)}
    assert read_image(puzzles[0].cells.tolist()) == read_image(puzzles[0]) != read_image(puzzles)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.png", {"boards_per_page": 2}, "boards_per_page needs a path that ends in .pdf"),
        ("a.pdf", {"boards_per_page": 0}, "boards_per_page must be an integer of at least 1"),
        ("a.pdf", {"heading": "line\n" * 6}, "lines in heading must be at most 5"),
    ],
)
def test_invalid_layout_is_refused(name, options, message, tmp_path):
    with pytest.raises(sm.SudokuError, match=message):
        save(tmp_path / name, "." * 16, **options)


def test_line_that_returns_to_its_start_keeps_its_last_segment():
    drawing = Drawing(50, 50)
    drawing.line((0, 0), (40, 0), (40, 40), (0, 0))
    assert is_dark(render_pixels(render_figure([drawing])), (20, 20))


def test_later_elements_cover_earlier_ones():
    drawing = Drawing(90, 30)
    drawing.text((15, 15), "█")
    drawing.text((45, 15), "█")
    drawing.polygon((30, 0), (90, 0), (90, 30), (30, 30), fill="white", width=0)
    drawing.text((75, 15), "█")
    pixels = render_pixels(render_figure([drawing]))
    assert [is_dark(pixels, (x, 15)) for x in (15, 45, 75)] == [True, False, True]


@pytest.mark.parametrize("text", ["████", "████\n████"])
def test_elements_are_clipped_to_their_drawing(text):
    drawing = Drawing(50, 50)
    drawing.line((0, 5), (90, 5), width=4)
    drawing.text((50, 30), text)
    pixels = render_pixels(render_figure([drawing, Drawing(50, 50)]))
    assert [is_dark(pixels, (x, y)) for y in (5, 27) for x in (47, 53)] == [True, False] * 2


@pytest.mark.parametrize("text", ["7", "gjy", "Ǻ $x$", "two\nlines"])
@pytest.mark.parametrize(
    ("align", "alignment"), [("start", "left"), ("middle", "center"), ("end", "right")]
)
def test_text_is_rendered_like_a_matplotlib_text(text, align, alignment):
    drawing = Drawing(182, 182)  # 2 inches, with its padding
    expected = Figure(figsize=(2, 2))
    for y, size, colour in (31, 13, "black"), (67, 13, "black"), (103, 13, "red"), (151, 20, "red"):
        drawing.text((91, y), text, size=size, colour=colour, align=align)
        style = {"size": FONT_POINTS_PER_PIXEL * size, "color": colour, "parse_math": False}
        expected.text(
            0.5, 1 - (y + PADDING) / 192, text, ha=alignment, va="center_baseline", **style
        )
    figure = render_figure([drawing])
    for dpi in 96, 200:  # a layout must not be reused at another resolution
        assert np.array_equal(render_pixels(figure, dpi), render_pixels(expected, dpi))


def test_each_distinct_text_is_laid_out_once_per_page(monkeypatch, tmp_path):
    measured = []
    get_window_extent = Text.get_window_extent

    def record_text(text, renderer):
        measured.append(text.get_text())
        return get_window_extent(text, renderer)

    monkeypatch.setattr(Text, "get_window_extent", record_text)
    save(tmp_path / "handout.pdf", ["12.. ..12 .... ...."] * 6, boards_per_page=3)
    assert measured == ["1", "2"] * 2


def test_coordinates_may_be_any_real_numbers(tmp_path):
    images = set()
    for point in (10, 20), (Fraction(10), Fraction(20)), np.array([10, 20], np.uint8):
        drawing = Drawing(50, 50)
        drawing.line((0, 0), point)
        drawing.text(point, "a")
        save(path := tmp_path / "drawing.png", drawing)
        images.add(path.read_bytes())
    assert len(images) == 1


def test_oversized_drawing_is_shrunk_to_the_page():
    [page] = paginate_drawings([Drawing(2000, 100)], "", None)
    width, _ = render_page(page, "").get_size_inches()
    assert width < 8.27


def test_dollar_signs_are_not_mathematics(tmp_path):
    with rc_context({"svg.fonttype": "none"}):
        save(path := tmp_path / "prizes.svg", *make_panels("$5 $6 or $10"))
    texts = re.findall(r">([^<]+)</text>", path.read_text())
    assert sorted(texts) == ["$5 $", *["$5 $6 or $10"] * 4]


@pytest.fixture
def system_fonts(monkeypatch):
    """The list of installed fonts, which starts empty."""
    paths = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    fonts._load_system_fonts.cache_clear()
    yield paths
    fonts._load_system_fonts.cache_clear()


def write_font(path, characters):
    """Write a TrueType font in which each of `characters` is a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 900))
    pen.lineTo((1000, 0))
    pen.closePath()
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder([".notdef", "triangle"])
    builder.setupCharacterMap({ord(character): "triangle" for character in characters})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "triangle": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "triangle": (1000, 0)})
    builder.setupHorizontalHeader(ascent=900, descent=-100)
    builder.setupNameTable(
        {"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"}
    )
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
    return str(path)


@pytest.mark.filterwarnings("error")
def test_installed_font_supplies_missing_characters(system_fonts, tmp_path):
    system_fonts.append(write_font(tmp_path / "triangles.ttf", "数独"))
    figure, axes = plot()
    axes.set_title("数独 1")
    for subjects in make_panels("数独 1"), [figure]:
        save(path := tmp_path / "chinese.svg", *subjects)
        assert "Triangles" in path.read_text()
        assert "LastResort" not in path.read_text()


def test_unsupported_characters_are_refused_and_the_file_is_kept(system_fonts, tmp_path):
    (path := tmp_path / "handout.pdf").write_text("earlier")
    with pytest.raises(sm.SudokuError, match="no installed font has the characters '数独'"):
        save(path, Board("." * 16, title="数独 1"))
    assert path.read_text() == "earlier"


def test_printed_board_shows_each_digit_once():
    [drawing] = to_drawings([Board("12.. .... ..3. ....", notes={(3, 3): "ab"})])
    assert [mark.text for mark in drawing.marks if mark.text] == ["1", "2", "3", "ab"]


def test_unknown_colour_is_refused(tmp_path):
    drawing = Drawing(9, 9)
    drawing.line((0, 0), (9, 9), colour="nonsense")
    with pytest.raises(sm.SudokuError, match="nonsense"):
        save(tmp_path / "drawing.png", drawing)

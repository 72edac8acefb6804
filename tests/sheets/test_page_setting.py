"""How a document is set on pages, read from the finished PDF."""

import itertools
from pathlib import Path

import pdfplumber
import pytest
from PySide6.QtGui import QImage

from samples import BOARD, EXAMPLES, MILL

MM = 72 / 25.4


@pytest.fixture
def pdf(cli):
    def export(text, *options):
        Path("a.yaml").write_text(text if "board" in text else BOARD + text, "utf-8")
        result = cli("export", "a.yaml", "-o", "a.pdf", *options)
        assert result.status == 0, result.err
        with pdfplumber.open("a.pdf") as file:
            for page in file.pages:
                page.words = page.extract_words(extra_attrs=["fontname"], x_tolerance=1)
                page.said = [each["text"] for each in page.words]
                page.shapes = [*page.rects, *page.curves, *page.lines]
            return file.pages

    return export


def story(markdown):
    return "name: Raid\nbackground: |\n" + "".join(f"  {line}\n" for line in markdown.splitlines())


def word(page, text):
    return next(each for each in page.words if each["text"] == text)


def assert_tidy(page):
    """Nothing is in the margin, and no word is on another."""
    for each in page.words:
        assert 9.9 * MM < each["x0"] < each["x1"] < page.width - 9.9 * MM, each["text"]
        assert 8 * MM < each["top"] < each["bottom"] < page.height - 8 * MM, each["text"]
    for a, b in itertools.combinations(page.words, 2):
        across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 1, (a["text"], b["text"])


@pytest.fixture
def said(pdf):
    """The words on each page of A5 that a story takes."""
    return lambda text: [page.said for page in pdf(story(text), "--sections", "situation", "--paper", "a5", "--public")]


def table_of(rows):
    return "| Head |\n|---|\n" + "| r |\n" * rows


def lines_of(count):
    return "\\\n".join("r" * count)


@pytest.mark.parametrize("text_of", [table_of, lines_of])
def test_the_last_row_or_line_is_never_alone_on_a_page(said, text_of):
    most = said(text_of(45))[0].count("r")
    first, second = said(text_of(most + 1))
    assert (first.count("r"), second.count("r")) == (most - 1, 2)
    assert ("Head" in second) == (text_of is table_of)


@pytest.mark.parametrize("text_of", [table_of, lines_of])
def test_a_heading_or_a_first_row_or_line_is_never_alone_at_the_foot(said, text_of):
    most = said("a\n\n" * 30)[0].count("a")
    for filler in range(most - 4, most):
        pages = said("a\n\n" * filler + f"# Title\n\n{text_of(9)}")
        assert sum(page.count("r") for page in pages) == 9
        assert all(page.count("r") != 1 and page.count("r") >= page.count("Title") for page in pages)


@pytest.mark.parametrize("sections", ["notes", "notes,jumps"])
def test_a_heading_with_nothing_under_it_is_not_lost(pdf, sections):
    pages = pdf("notes: '# Blank'\nunits: [{id: a, kind: paratroops, size: 1}]", "--sections", sections)
    assert "Blank" in pages[0].said


def test_a_long_word_in_bold_and_a_long_remark_stay_on_the_page(pdf):
    unit = f"units: [{{id: Able, size: 2, details: {{Orders: {'iii ' * 70}}}}}, {{id: Baker, size: 2}}]"
    (page,) = pdf(story(f"It is **{'Llanfair' * 12}**") + unit, "--sections", "situation,forces", "--paper", "a5")
    assert "Llanfair" * 12 in "".join(page.said)
    assert page.said.count("iii") == 70
    assert word(page, "Able")["x0"] > word(page, "Unit")["x0"] + 5 * MM  # after its sign
    assert_tidy(page)


def test_a_photo_keeps_its_shape_and_a_pack_in_line_has_no_colour(pdf):
    image = QImage(200, 100, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save("ridge.png")
    (page,) = pdf(story(f"![](ridge.png)\n\n{table_of(1)}"), "--sections", "situation", "--style", "line")
    (photo,) = page.images
    assert (photo["width"], photo["height"]) == pytest.approx((200 / 110 * 72, 100 / 110 * 72), abs=0.2)
    inks = [each[key] for each in (*page.shapes, *page.chars) for key in ("stroking_color", "non_stroking_color")]
    assert all(max(ink) - min(ink) < 0.01 for ink in inks if isinstance(ink, tuple))


def test_a_full_handout_is_in_two_columns_that_fill_the_sheet(pdf):
    _front, back = pdf(story("m\n\n" * 70 + "www " * 60), "--handout")
    assert min(each["x0"] for each in back.words) < 11 * MM
    assert word(back, "www")["x0"] > back.width / 2
    assert max(each["x1"] for each in back.words) > 185 * MM
    assert_tidy(back)


@pytest.mark.parametrize(("paper", "paragraphs", "columns"), [("a4", 0, 1), ("a4", 70, 2), ("a5", 30, 1), ("a3", 0, 2)])
def test_a_handout_has_two_columns_only_where_one_would_make_its_lines_too_long(pdf, paper, paragraphs, columns):
    _front, back = pdf(story("www " * 60 + "\n\nm" * paragraphs), "--handout", "--paper", paper)
    right_edge = max(each["x1"] for each in back.words if each["text"] == "www")
    assert right_edge / back.width == pytest.approx(0.92 / columns, abs=0.05)


def test_text_of_several_faces_keeps_its_words_their_order_and_their_faces(pdf):
    words = [f"w{n}" for n in range(60)]
    text = story(f"**strong** *slanted* ***both*** half**way** {' '.join(words)}\n\n3. third\n   - inner")
    (page,) = pdf(text, "--sections", "situation", "--paper", "a5", "--public")
    start = page.said.index("strong")
    assert page.said[start : start + 69] == [
        "strong",
        "slanted",
        "both",
        "half",
        "way",
        *words,
        "3.",
        "third",
        "•",
        "inner",
    ]
    fonts = {text: word(page, text)["fontname"] for text in ("strong", "slanted", "both", "w0")}
    assert len(set(fonts.values())) == 4
    assert ["Bold" in each for each in fonts.values()] == [True, False, True, False]
    assert word(page, "way")["x0"] == pytest.approx(word(page, "half")["x1"], abs=0.5)
    assert word(page, "slanted")["x0"] > word(page, "strong")["x1"] + 1
    assert len({word(page, each)["top"] for each in words}) <= 5
    assert word(page, "strong")["x0"] < word(page, "third")["x0"] < word(page, "inner")["x0"]
    assert_tidy(page)


def test_a_table_wraps_its_long_cells_and_lines_up_its_numbers(pdf):
    long = [f"w{n}" for n in range(40)]
    rows = f"| Unbreakable | 5 | {' '.join(long)} |\n| b | 1250 | end |"
    text = story(f"| Name | Men | Orders |\n|---|---|---|\n{rows}")
    (page,) = pdf(text, "--sections", "situation", "--paper", "a5", "--public")
    assert [each for each in page.said if each in long] == long
    assert word(page, "Unbreakable")["x0"] == pytest.approx(word(page, "Name")["x0"], abs=0.5)
    assert word(page, "5")["x1"] == pytest.approx(word(page, "1250")["x1"], abs=0.5)
    assert word(page, "end")["x0"] == pytest.approx(word(page, "Orders")["x0"], abs=0.5)
    assert word(page, "Name")["fontname"] != word(page, "b")["fontname"]
    assert_tidy(page)


def test_a_row_taller_than_a_page_runs_on_and_the_pages_are_numbered(pdf):
    lines = [f"w{n}" for n in range(55)]
    orders = "\\n".join(lines)
    text = f'name: Raid\nunits: [{{id: Able, size: 2, details: {{Orders: "{orders}"}}}}]'
    pages = pdf(text, "--sections", "forces", "--paper", "a5")
    assert [each for page in pages for each in page.said if each in lines] == lines
    assert [page.said[-3:] for page in pages] == [["1", "/", "2"], ["2", "/", "2"]]
    for page in pages:
        assert "Raid" in page.said
        assert_tidy(page)


@pytest.mark.parametrize("sections", ["situation,map", "situation,map,notes"])
def test_a_map_with_no_room_on_its_page_is_on_the_next(pdf, sections):
    text = story("a\n\n" * 18) + "notes: Later\nlabels: [{text: Caen, at: [50, 50]}]"
    first, second = pdf(text, "--sections", sections, "--paper", "a5")
    assert ("Caen" in first.said, "Caen" in second.said) == (False, True)
    assert ("Later" in first.said) == ("notes" in sections)


@pytest.mark.parametrize(
    ("text", "rows"),
    [(MILL.replace("size: 10", "size: 3"), [3]), ((EXAMPLES / "scatter.yaml").read_text("utf-8"), [1, 5])],
    ids=["published", "scatter"],
)
def test_each_order_sheet_is_a_page_with_rows_of_7_mm_to_write_in(pdf, text, rows):
    pages = pdf(text, "--sections", "jumps")[1:]
    assert len(pages) == len(rows)
    for page, count in zip(pages, rows, strict=True):
        top = max(each["bottom"] for each in page.words if each["text"] == "Outcome")
        rules = sorted(
            {round(each["top"] / MM, 2) for each in page.shapes if each["top"] > top and each["width"] > 400}
        )
        assert [below - above for above, below in itertools.pairwise(rules)] == pytest.approx([7] * count, abs=0.05)


def test_a_handout_shrinks_its_type_to_hold_everything_or_says_that_it_cannot(pdf, cli):
    lines = [f"w{n}" for n in range(70)]
    front, back = pdf(story("\n\n".join(lines)) + "labels: [{text: Caen, at: [50, 50]}]", "--handout")
    assert ("Caen" in front.said, "Caen" in back.said) == (True, False)
    assert sorted(each for each in back.said if each in lines) == sorted(lines)
    assert_tidy(back)
    Path("a.yaml").write_text(BOARD + story("a\n\n" * 200))
    assert "too much for one side" in cli("export", "a.yaml", "-o", "b.pdf", "--handout").err


def test_a_map_that_waits_does_not_come_in_the_middle_of_a_section(pdf):
    notes = "\\n\\n".join("n" * 12)
    text = story("a\n\n" * 17) + f'notes: "{notes}"\nlabels: [{{text: Caen, at: [50, 50]}}]'
    first, second, *_rest = pdf(text, "--sections", "situation,map,notes", "--paper", "a5")
    assert "n" not in first.said
    assert word(second, "Caen")["top"] < word(second, "n")["top"]

"""How a document is set on pages, read from the finished PDF."""

import itertools
import json
from pathlib import Path

import pdfplumber
import pytest
from PySide6.QtGui import QImage

from reading_pdfs import bookmarks, empty_shares, page_texts, pdf_text, pdf_words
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
                page.links = [each["uri"] for each in page.hyperlinks]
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
    after = "\n\n" + "a\n\n" * 8  # or smaller type would save the page
    most = said(text_of(70))[0].count("r")
    first, second = said(text_of(most + 1) + after)
    assert first.count("r") + second.count("r") == most + 1
    assert second.count("r") in (2, 3)
    assert ("Head" in second) == (text_of is table_of)


@pytest.mark.parametrize("text_of", [table_of, lines_of])
def test_a_heading_or_a_first_row_or_line_is_never_alone_at_the_foot(said, text_of):
    most = said("a\n\n" * 45)[0].count("a")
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
    lines = [f"w{n}" for n in range(75)]
    orders = "\\n".join(lines)
    text = f'name: Raid\nunits: [{{id: Able, size: 2, details: {{Orders: "{orders}"}}}}]'
    pages = pdf(text, "--sections", "forces", "--paper", "a5")
    assert [each for page in pages for each in page.said if each in lines] == lines
    assert [page.said[-1] for page in pages] == ["1", "2"]
    for page in pages:
        assert "Raid" in page.said
        assert_tidy(page)


def test_jump_orders_begin_a_page_and_share_it_with_rows_to_write_in(pdf):
    *story_pages, orders = pdf((EXAMPLES / "scatter.yaml").read_text("utf-8"), "--sections", "forces,jumps")
    assert not any("Outcome" in page.said for page in story_pages)
    assert orders.said.count("Outcome") == 2
    first_rows = [
        each["top"] / MM for each in orders.words if each["text"] in list("12345") and 95 < each["x0"] / MM < 106
    ][-5:]
    assert [below - above for above, below in itertools.pairwise(first_rows)] == pytest.approx([5.5] * 4, abs=0.05)


LABEL = "labels: [{text: Caen, at: [50, 50]}]\n"
PROSE = "The battalion counterattacked immediately with reinforcements notwithstanding considerable opposition. "


def map_on(pages):
    """The page that holds the map, and the board's label there."""
    ((number, page),) = ((n, page) for n, page in enumerate(pages) if any("Caen" in each for each in page.said))
    return number, word(page, "Caen")


def test_text_runs_on_past_a_map_that_waits_for_the_next_page(pdf):
    notes = "\\n\\n".join(["n"] * 30)
    pages = pdf(
        story("a\n\n" * 18) + f'notes: "{notes}"\n{LABEL}', "--sections", "situation,map,notes", "--paper", "a5"
    )
    number, label = map_on(pages)
    assert (number, "n" in pages[0].said) == (1, True)
    assert label["top"] < word(pages[1], "n")["top"]


@pytest.mark.parametrize(("place", "is_above"), [("top", True), ("bottom", False)])
def test_the_map_is_on_the_first_page_where_the_author_put_it(pdf, place, is_above):
    pages = pdf(f"{story(PROSE * 60)}{LABEL}pack: {{map_place: {place}}}")
    number, label = map_on(pages)
    assert (number, label["top"] < word(pages[0], "Situation")["top"]) == (0, is_above)


def test_the_map_has_the_size_that_the_author_chose(pdf):
    def width(size):
        labels = "labels: [{text: W, at: [5, 60]}, {text: Z, at: [175, 60]}]"
        pages = pdf(f"{story(PROSE * 90)}{labels}\npack: {{map_size: {size}}}")
        (page,) = (page for page in pages if any(each["text"] == "Z" for each in page.chars))
        west, east = (next(each for each in page.chars if each["text"] == text) for text in "WZ")
        return (abs(east["x0"] - west["x0"]) + abs(east["top"] - west["top"])) / MM, "battalion" in page.said

    (small, _), (wide, has_text), (turned, is_shared) = map(width, ("small", "wide", "page"))
    assert small < 0.75 * wide
    assert (wide > 150, turned > 205) == (True, True)
    assert (has_text, is_shared) == (True, False)


@pytest.mark.parametrize(("theme", "columns"), [("book", 2), ("club", 1), ("photocopy", 2)])
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279)), ("a5", (148, 210))])
def test_each_theme_has_its_columns_running_heads_and_bookmarks(pdf, theme, columns, paper, size):
    text = story(f"{PROSE * 70}\n\n# Dusk\n\n{PROSE * 40}") + f"victory: Hold.\npack: {{theme: {theme}}}"
    first, second, *_rest = pdf(text, "--paper", paper)
    assert (first.width / MM, first.height / MM) == pytest.approx(size, abs=0.5)
    in_the_gutter = [each for each in second.chars if abs(each["x0"] - second.width / 2) < 1.5 * MM]
    assert bool(in_the_gutter) == (columns == 1 or paper == "a5")
    assert [each["text"] for each in second.words if each["bottom"] < 16 * MM] == ["Raid", "Situation"]
    assert [(level, title.title()) for level, title in bookmarks("a.pdf")] == [
        (0, "Map"),
        (0, "Situation"),
        (1, "Dusk"),
        (0, "Victory"),
    ]


def test_a_photocopy_is_black_and_white_and_an_accent_colours_the_other_themes(pdf):
    def inks(theme):
        (page,) = pdf(story(table_of(2)) + f"pack: {{theme: {theme}, accent: '#0000ff'}}", "--sections", "situation")
        return {each["non_stroking_color"] for each in (*page.chars, *page.rects) if each.get("fill", True)}

    assert (0, 0, 1) in inks("book") & inks("club")
    assert {part for ink in inks("photocopy") for part in ink} <= {0, 1}


def test_the_columns_of_the_last_page_are_level(pdf):
    (page,) = pdf(story(PROSE * 20), "--sections", "situation")
    words = [each for each in page.words if each["bottom"] < page.height - 18 * MM]
    left, right = (max(each["bottom"] for each in words if (each["x0"] > page.width / 2) == side) for side in (0, 1))
    assert abs(left - right) < 14 * MM


def test_a_few_lines_do_not_take_a_page_of_their_own(said):
    most = said("a\n\n" * 45)[0].count("a")
    assert [page.count("a") for page in said("a\n\n" * (most + 1))] == [most + 1]


def test_a_table_too_wide_for_a_column_runs_across_the_page_with_its_heading(pdf):
    head = "|".join(f"Heading{n}" for n in range(9))
    text = story(f"{PROSE * 12}\n\n# Weather\n\n|{head}|\n{'|---' * 9}|\n{'|cell' * 9}|\n\n{PROSE * 12}")
    (page,) = pdf(text, "--sections", "situation")
    assert word(page, "Heading8")["x1"] - word(page, "Heading0")["x0"] > 150 * MM
    assert 0 < word(page, "Heading0")["top"] - word(page, "Weather")["top"] < 12 * MM
    assert_tidy(page)


def test_an_order_of_battle_in_a_column_keeps_its_figures_and_sets_long_details_under_each_unit(pdf):
    details = "{Quality: Veteran, Weapons: Rifles and six Bren guns, Orders: Hold the airfield till dusk}"
    (page,) = pdf(
        f"units: [{{id: a, name: First Company of Fusiliers, size: 30, details: {details}}}]", "--sections", "forces"
    )
    assert word(page, "First")["top"] == word(page, "Fusiliers")["top"] == pytest.approx(word(page, "30")["top"], abs=1)
    assert word(page, "Rifles")["top"] > word(page, "First")["bottom"]
    assert "Orders: Hold the airfield till dusk" in pdf_text("a.pdf")


def test_the_text_of_numbered_items_lines_up(pdf):
    (page,) = pdf(story("1-3. first\n4. second\n10. third"), "--sections", "situation", "--theme", "club")
    assert len({round(word(page, each)["x0"], 1) for each in ("first", "second", "third")}) == 1


def test_a_users_text_is_never_markup_and_only_a_web_address_is_a_link(pdf):
    typed = '#read("a.yaml") $a$ @ref // kept'
    links = "[site](https://example.org/a) [file](file:///etc/passwd)"
    (page,) = pdf(f"name: {json.dumps(typed)}\nbackground: {json.dumps(f'{typed} {links}')}", "--sections", "situation")
    assert pdf_text("a.pdf").count("#read(“a.yaml”) $a$ @ref // kept") == 2
    assert page.links == ["https://example.org/a"]


def test_the_authors_font_is_used_and_one_that_is_missing_is_named(pdf, cli):
    (page,) = pdf(story("Words") + "pack: {font: Source Sans 3}", "--sections", "situation")
    assert all("SourceSans" in each["fontname"] for each in page.chars)
    Path("a.yaml").write_text(BOARD + story("Words") + "pack: {font: Nowhere Gothic}", "utf-8")
    result = cli("export", "a.yaml", "-o", "a.pdf", "--sections", "situation")
    assert "“Nowhere Gothic” is not on this computer" in result.err
    assert "Words" in pdf_text("a.pdf")


@pytest.mark.parametrize(("paper", "repeats"), [("a4", 25), ("a4", 70), ("a4", 130), ("letter", 60), ("a5", 35)])
def test_a_handout_fills_both_sides_and_loses_nothing(pdf, paper, repeats):
    _front, _back = pdf(story(f"{PROSE * 5}\n\n" * (repeats // 5)) + LABEL, "--handout", "--paper", paper)
    assert pdf_text("a.pdf", running_heads=True).count("counterattacked") == repeats
    assert max(empty_shares("a.pdf", 1, top=11, bottom=11)) < 0.25
    assert "Caen" in "".join(each.text for each in pdf_words("a.pdf"))
    assert "this sheet" not in page_texts("a.pdf", running_heads=True)[1]


def test_a_handout_says_what_it_leaves_out_or_that_even_the_least_is_too_much(pdf, cli):
    pdf(MILL + f"background: {PROSE * 400}\nspecial_rules: Night falls.", "--handout")
    text = pdf_text("a.pdf", running_heads=True)
    assert "not on this sheet: Situation; Umpire’s notes; Setting up the table; Jump orders." in text
    assert ("Night falls." in text, "counterattacked" in text) == (True, False)
    Path("a.yaml").write_text(f"{BOARD}special_rules: {PROSE * 400}")
    assert "too much for one sheet" in cli("export", "a.yaml", "-o", "b.pdf", "--handout").err


@pytest.mark.parametrize(("lines", "runs_on"), [(3, False), (36, False), (45, True)])
def test_a_photo_keeps_its_place_unless_that_would_leave_a_gap(pdf, lines, runs_on):
    image = QImage(600, 600, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save("ridge.png")
    text = story(f"{lines_of(lines)}\n\n![](ridge.png)\n\nAfterwards {PROSE * 40}")
    page, *_rest = pdf(text, "--sections", "situation")
    (photo,) = page.images
    assert (photo["x0"] > page.width / 2, photo["height"] < 80 * MM) == (runs_on, lines == 36)
    assert word(page, "Afterwards")["x0"] < page.width / 2 or lines == 36


def test_a_line_that_leads_into_a_list_stays_with_it(said):
    most = said("a\n\n" * 45)[0].count("a")
    for filler in range(most - 3, most):
        pages = said("a\n\n" * filler + "Thus:\n\n" + "- item\n" * 12)
        assert all("item" in page for page in pages if "Thus:" in page)


def test_the_page_after_a_cover_is_the_first_and_has_no_running_head(pdf):
    _cover, first, second, *_rest = pdf(story(PROSE * 70) + "pack: {cover: true}")
    assert (first.said.count("Raid"), second.said.count("Raid")) == (1, 1)


def test_both_sides_orders_of_battle_have_the_same_columns(pdf):
    units = [
        {"id": "a", "name": "Short", "side": "blue", "size": 5, "details": {"Quality": "Raw"}},
        {
            "id": "b",
            "name": "A name that is long enough to crowd it",
            "side": "red",
            "size": 5,
            "details": {"Quality": "Veterans of the desert campaigns"},
        },
    ]
    pdf(f"sides: [{{id: blue}}, {{id: red}}]\nunits: {json.dumps(units)}", "--sections", "forces")
    assert ("Quality: Raw" in pdf_text("a.pdf"), "Quality: Veterans" in pdf_text("a.pdf")) == (True, True)


def test_a_map_gives_way_a_little_to_save_a_bare_page_before_a_break(pdf):
    def pages(lines):
        options = "pack: {theme: club, new_page_before: [victory], sections: [map, situation, victory]}"
        return pdf(f"{story(lines_of(lines))}victory: Hold.\n{options}")

    most = pages(60)[0].said.count("r")
    assert [page.said.count("r") for page in pages(most + 4)] == [most + 4, 0]


def test_a_short_list_is_not_split(said):
    most = said("a\n\n" * 45)[0].count("a")
    for filler in range(most - 3, most):
        pages = said("a\n\n" * filler + "- item\n" * 4 + "\n" + "a\n\n" * 9)
        assert sorted(page.count("item") for page in pages) == [0, 4]


@pytest.mark.parametrize(("lines", "pages"), [(14, 1), (20, 2)], ids=["drawn smaller", "called for earlier"])
def test_a_map_that_follows_the_last_text_leaves_no_hole_before_it(pdf, lines, pages):
    found = pdf(story("a\n\n" * lines) + LABEL, "--sections", "situation,map", "--theme", "club", "--public")
    assert (map_on(found)[0], len(found)) == (0, pages)


def test_a_plan_with_no_room_on_the_page_of_its_list_heads_the_next(pdf):
    wood = "terrain: [{type: woods, outline: '10,10 50,10 50,40'}]\n"
    text = story(PROSE * 32) + wood + f"special_rules: {PROSE * 40}\npack: {{sections: [situation, setup, rules]}}"
    first, second, *_rest = pdf(text)
    assert "Setting" in first.said
    assert word(second, "Set-up")["top"] < 35 * MM


def test_a_kind_under_a_name_has_a_capital_and_no_heading(pdf):
    units = "".join(
        f"  - {{id: u{n}, name: Sir Edward Stawell’s Brigade of Horse, kind: {kind}, size: 800, mp: 12,"
        " details: {Quality: Veteran}}\n"
        for n, kind in enumerate(["infantry", "cuirassiers and lobsters"])
    )
    pdf(f"units:\n{units}", "--sections", "forces")
    text = pdf_text("a.pdf")
    assert ("Cuirassiers and lobsters" in text, "Kind" in text) == (True, False)

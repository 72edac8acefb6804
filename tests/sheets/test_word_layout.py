"""Blocks in a Word file: its styles, sections, fonts and boxes, and where its pictures stand."""

import io
import shutil
import subprocess
import uuid
import zipfile
from dataclasses import replace

import docx
import pdfplumber
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from jumpline.assets import shipped
from jumpline.drawing import paths
from jumpline.drawing.marks import Ink
from jumpline.model.prose import Divider, Link, Paragraph, Span
from jumpline.sheets.blocks import Box, Cover, Drawing, Facts, NewPage, Slip, Title, heading, paragraph, spans, table
from jumpline.sheets.tables import PAD, column_widths
from jumpline.sheets.themes import load_theme
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.word.document import word_document
from jumpline.sheets.word.grids import fit_columns
from jumpline.sheets.word.looks import looks_of

pytestmark = pytest.mark.usefixtures("qapp")

A4, A5 = (210, 297), (148, 210)
TITLE = Title("Raid", ["Crete"])
FACTS = Facts([("Turns", "12"), ("Scale", "1:1500")])
STORY = paragraph("The gliders came in low over the dry river, and the guns on the hill opened fire at once. " * 4)
WIDE = table([f"Characteristic{n}" for n in range(7)], [["1"] * 7])
# The orders of ECMA-376, less what is never written.
ORDERS = {
    "pPr": "pStyle keepNext keepLines widowControl numPr pBdr tabs suppressAutoHyphens bidi spacing ind "
    "contextualSpacing jc outlineLvl sectPr",
    "rPr": "rStyle rFonts b bCs i iCs caps strike color sz szCs u rtl lang",
    "tblPr": "tblStyle tblW tblInd tblBorders tblLayout tblCellMar tblLook",
    "tcPr": "tcW gridSpan tcBorders shd",
    "tblBorders": "top left bottom right insideH insideV",
    "style": "name basedOn next uiPriority semiHidden unhideWhenUsed qFormat rsid pPr rPr tblPr tcPr tblStylePr",
    "sectPr": "type pgSz pgMar pgNumType cols titlePg",
    "settings": "embedTrueTypeFonts defaultTabStop autoHyphenation consecutiveHyphenLimit compat "
    "doNotAutoCompressPictures",
}


def picture(shape=0.8, **options):
    """A drawing whose height is that share of its width."""

    def draw(room):
        width = min(room[0], room[1] / shape)
        return [Ink(paths.box(0, 0, width, shape * width), "#336699")], (width, shape * width)

    return Drawing(draw, "The ford", **options)


def army(count):
    return table(["Unit", "Men"], [[f"Company {n}", "100"] for n in range(count)])


def as_bytes(blocks, theme="book", paper=A4, language="en", **changes):
    theme = replace(load_theme(theme), **changes).on_paper(paper)
    return word_document(blocks, Setting(paper, theme, "Raid", "For Blue", language))


def written(*arguments, **options):
    return docx.Document(io.BytesIO(as_bytes(*arguments, **options)))


def sections(document):
    """Each section's way of beginning, and its columns."""
    return [tuple(each._sectPr.xpath("w:type/@w:val | w:cols/@w:num")) for each in document.sections]


def before_the_picture(document):
    return document.element.xpath("//w:drawing/preceding::w:t/text()")


def test_the_title_the_map_and_a_wide_table_with_its_heading_go_across_the_columns():
    blocks = [TITLE, FACTS, picture(), STORY, heading("Ratings"), WIDE, STORY, NewPage(), STORY]
    document = written(blocks)
    assert sections(document) == [
        ("nextPage", "1"),
        ("continuous", "2"),
        ("continuous", "1"),
        ("continuous", "2"),
        ("nextPage", "2"),
    ]
    assert next(document.sections[2].iter_inner_content()).text == "Ratings"
    assert document.inline_shapes[0].width.mm == pytest.approx(178)
    assert document.element.xpath("//wp:docPr/@descr") == ["The ford"]
    assert [cell.text for cell in document.tables[0].rows[0].cells] == ["Turns\n12", "Scale\n1:1500"]
    assert document.element.xpath("//w:p[w:pPr/w:sectPr]//w:t/text()") == [" "] * 4  # or LibreOffice loses tables
    assert sections(written(blocks, "club")) == [("nextPage", "1")] * 2


def test_styles_carry_the_theme_and_the_text_overrules_none():
    document = written([TITLE, heading("Forces"), STORY, army(3)], language="es", accent="#123456")
    normal, section = document.styles["Normal"], document.styles["Heading 1"]
    assert (normal.font.name, normal.paragraph_format.alignment.name) == ("Source Serif 4", "JUSTIFY")
    assert (section.font.size.pt, str(section.font.color.rgb)) == (14, "123456")
    assert section.paragraph_format.keep_with_next
    assert section.element.xpath("w:pPr/w:outlineLvl/@w:val") == ["0"]
    assert document.styles.element.xpath("//w:lang/@w:val") == ["es-ES"]
    assert document.settings.element.xpath("w:autoHyphenation/@w:val") == ["1"]
    assert not document.element.xpath("//w:rPr")


def test_our_fonts_are_embedded_and_the_authors_is_named():
    with zipfile.ZipFile(io.BytesIO(as_bytes([STORY], "club"))) as file:
        (font,) = parse_xml(file.read("word/fontTable.xml"))
        key = uuid.UUID(font.find(qn("w:embedBold")).get(qn("w:fontKey"))).bytes[::-1]
        data = file.read("word/fonts/SourceSans3-Bold.odttf")
    unmasked = bytes(data[n] ^ key[n % 16] for n in range(32)) + data[32:]
    assert unmasked == shipped("resources", "fonts", "SourceSans3-Bold.ttf").read_bytes()
    own = as_bytes([STORY], text_font="Garamond", heading_font="Garamond", table_font="Garamond")
    assert b".odttf" not in own
    assert set(docx.Document(io.BytesIO(own)).styles.element.xpath("//w:rFonts/@w:ascii")) == {"Garamond"}


def test_a_cover_has_a_page_with_no_running_heads_and_is_not_counted():
    document = written([Cover(TITLE, picture()), TITLE, STORY], "club")
    cover, _text = document.sections
    styles = [each.style.name for each in cover.iter_inner_content()]
    assert styles == ["Cover Title", "Picture", "Cover Text", "Section End"]
    assert cover.different_first_page_header_footer
    assert (cover.first_page_footer.paragraphs[0].text, cover.footer.paragraphs[0].text) == ("", "For Blue\t / ")
    assert cover.footer._element.xpath(".//w:fldSimple/@w:instr") == ["PAGE", "PAGEREF LastPage"]
    assert cover._sectPr.xpath("w:pgNumType/@w:start") == ["0"]


def test_a_box_holds_lists_and_tables_and_has_its_sides_colour():
    (box,) = written([Box([Paragraph(spans("Hold"), 1, "•"), army(2)], "#aa0000")]).tables
    cell = box.cell(0, 0)
    assert (cell.paragraphs[0].style.name, cell.tables[0].cell(2, 0).text) == ("List Bullet", "Company 1")
    assert sum(column.width for column in cell.tables[0].columns) < cell.width
    assert cell._tc.xpath("w:tcPr//w:left/@w:color") == ["AA0000"]


def test_slips_begin_a_page_two_abreast_and_only_one_too_tall_for_it_may_be_split():
    document = written([STORY, Slip([army(5)]), Slip([army(90)])], "club")
    assert sections(document) == [("nextPage", "1"), ("nextPage", "2")]
    assert [bool(each._tbl.xpath("w:tr/w:trPr/w:cantSplit")) for each in document.tables] == [True, False]


def test_no_row_can_stand_alone():
    (long,) = written([army(10)]).tables
    tied = [bool(row.cells[0].paragraphs[0].paragraph_format.keep_with_next) for row in long.rows]
    assert tied == [True, True, *[False] * 7, True, False]


def test_a_picture_that_nearly_fits_is_made_smaller():
    document = written([*[STORY] * 5, picture(0.9), *[STORY] * 20], "club")
    assert len(before_the_picture(document)) == 5
    assert 125 < document.inline_shapes[0].width.mm < 165


def test_a_picture_that_would_leave_half_a_page_blank_waits_for_the_text_to_fill_it():
    document = written([*[STORY] * 7, picture(1.1), *[STORY] * 20], "club")
    assert 10 <= len(before_the_picture(document)) <= 13  # a page holds twelve
    assert document.inline_shapes[0].width.mm == pytest.approx(178)


def test_a_long_table_is_parted_for_a_picture_and_loses_no_row():
    document = written([*[STORY] * 7, picture(1.1), army(70)], "club")
    first, rest = ([row.cells[0].text for row in each.rows] for each in document.tables)
    assert [*first, *rest[1:]] == ["Unit", *(f"Company {n}" for n in range(70))]
    assert rest[0] == "Unit"
    assert before_the_picture(document)[-3:] == [first[-1], "100", " "]


def test_a_picture_after_all_the_text_is_brought_forward():
    assert len(before_the_picture(written([*[STORY] * 7, picture(1.1)], "club"))) < 4


def test_a_picture_for_the_foot_of_the_page_follows_the_text_that_fits_above_it():
    document = written([picture(0.5, place="bottom"), *[STORY] * 20], "club")
    assert 6 <= len(before_the_picture(document)) <= 8


@pytest.mark.parametrize("stories", [4, 5, 6, 7])
def test_a_picture_goes_neither_into_a_list_nor_after_a_colon(stories):
    items = [Paragraph(spans("An item of the list"), 1, "•")] * 14
    blocks = [picture(0.5, place="bottom"), *[STORY] * stories, paragraph("These decided it:"), *items, *[STORY] * 20]
    before = before_the_picture(written(blocks, "club"))
    assert before.count("An item of the list") == 14 * before.count("These decided it:")


@pytest.mark.parametrize("place", ["top", "bottom"])
def test_a_picture_is_made_smaller_sooner_than_leave_a_few_lines_for_a_page(place):
    document = written([picture(0.9, place=place), *[STORY] * 5, NewPage(), STORY], "club")
    assert 115 < document.inline_shapes[0].width.mm < 165
    assert len(before_the_picture(document)) == (5 if place == "bottom" else 0)


def test_no_word_is_broken_in_a_wider_font_than_ours():
    theme = replace(load_theme("book"), table_font="Source Serif 4")
    words = ["Terrain", "Difficulty", "illicitilities", "Visibility"]
    columns = fit_columns(table(words, [["Woods and other close country " * 3, "1", "1", "1"]]), 70, theme)
    look = looks_of(theme)["Table Heading"]
    look = look._replace(size=look.size * columns.size / theme.table_size)
    assert all(look.width_of(word) <= width - 2 * PAD for word, width in zip(words, columns.widths, strict=True))
    assert sum(columns.widths) == pytest.approx(70)


def test_a_column_of_a_form_is_wide_enough_to_write_in():
    form = table(["Man", "d+", "d-", "Outcome"], [["1", "", "", ""]], (3, 0.2, 0.2, 3), blanks=5.5)
    assert min(column_widths(form, 75)) > 6.99  # as a PDF has it
    assert min(fit_columns(form, 75, load_theme("book")).widths) > 6.99


def test_a_map_with_a_page_of_its_own_is_turned_and_waits_for_the_first_to_fill():
    document = written([TITLE, picture(0.6, size="page"), *[STORY] * 20], "club")
    (shown,) = document.inline_shapes
    assert (shown.width.mm, shown.height.mm) == pytest.approx((0.6 * 252, 252), abs=3)
    assert len(before_the_picture(document)) >= 10


@pytest.mark.parametrize("theme", ["book", "photocopy"])
def test_properties_are_in_the_order_that_word_requires(theme):
    marked = (Span("שלום", bold=True, italic=True, link=Link("https://example.org"), struck=True),)
    text = [heading("Forces"), Paragraph(marked, 2, "3.", True), Divider(), army(9), WIDE, picture()]
    blocks = [Cover(TITLE, None), TITLE, FACTS, *text, Box(text, "#aa0000"), Slip(text), Slip([])]
    document = written(blocks, theme)
    for root in (document.element, document.styles.element, document.settings.element):
        for parent, order in ORDERS.items():
            for each in root.iter(qn(f"w:{parent}")):
                tags = [child.tag.partition("}")[2] for child in each if not child.tag.endswith("Reference")]
                assert tags == [tag for tag in order.split() if tag in tags]
    assert not document.element.xpath("//w:tc/*[last()][not(self::w:p)]")
    used = document.element.xpath("//w:pStyle/@w:val | //w:rStyle/@w:val | //w:tblStyle/@w:val")
    assert set(used) <= {style.style_id for style in document.styles}


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_leaves_no_page_but_the_last_a_third_empty(tmp_path):
    cases = [("book", A4, 14), ("book", A4, 30), ("club", A4, 6), ("club", A5, 9), ("photocopy", A4, 12)]
    for n, (theme, paper, length) in enumerate(cases):
        blocks = [TITLE, FACTS, *[STORY] * length, picture(), heading("Forces"), army(60), picture(), *[STORY] * 9]
        (tmp_path / f"{n}.docx").write_bytes(as_bytes(blocks, theme, paper))
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless", "--convert-to", "pdf"]
    subprocess.run([*command, *tmp_path.glob("*.docx")], cwd=tmp_path, check=True, capture_output=True, timeout=100)
    for n, case in enumerate(cases):
        with pdfplumber.open(tmp_path / f"{n}.pdf") as file:
            for page in file.pages[:-1]:
                foot = page.height - 45
                lowest = max(each["bottom"] for each in (*page.chars, *page.images) if each["bottom"] < foot)
                assert foot - lowest < 0.3 * page.height, (case, page.page_number)

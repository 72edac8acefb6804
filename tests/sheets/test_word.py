"""The pack for Word, read back as Word would read it."""

import re
from pathlib import Path

import docx
import pytest
from docx.enum.section import WD_SECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.table import Table
from PySide6.QtGui import QImage

from jumpline.assets import shipped
from samples import BOARD, MILL

ARMY = """
sides: [{id: blue}]
divisions: [{id: guards, name: Guards, side: blue, commander: Maitland}]
units:
  - {id: a, name: Able, side: blue, size: 10, division: guards, roster: [Ann, Bo]}
  - {id: b, name: Baker, side: blue, size: 5, division: guards}
  - {id: c, name: Horse, side: blue, kind: cavalry, size: 3}
"""


@pytest.fixture
def word(cli):
    def export(text, sections, *options):
        Path("a.yaml").write_text(text if "board" in text else BOARD + text, "utf-8")
        result = cli("export", "a.yaml", "-o", "a.docx", "--sections", sections, *options)
        assert result.status == 0, result.err
        return docx.Document("a.docx")

    return export


def story(markdown):
    return "background: |\n" + "".join(f"  {line}\n" for line in markdown.splitlines())


def tables_in(document, style="Ruled Table"):
    return [table for table in document.tables if table.style.name == style]


def runs_in(row):
    return [run for cell in row.cells for run in cell.paragraphs[0].runs if run.text.strip()]


def test_an_example_has_real_headings_tables_and_a_sharp_map(cli):
    cli(
        "export", shipped("scenarios", "pegasus-bridge.yaml"), "-o", "pack.docx", "--side", "british", "--theme", "club"
    )
    document = docx.Document("pack.docx")
    styles = {each.text: each.style.name for each in document.paragraphs}
    assert (styles["Special rules"], styles["Night"]) == ("Heading 1", "Heading 2")
    assert styles["Nobody sees farther than 12 inches."] == "List Bullet"
    own, enemy = ([cell.text for cell in table.rows[0].cells] for table in tables_in(document)[:2])
    assert own == ["Unit", "Kind", "Men", "Loads", "Weapons", "Quality"]
    assert enemy == ["Unit", "Kind", "Men", "Weapons"]
    assert max(part.image.px_width for part in document.part.package.image_parts) > 2500
    assert not re.search("dummy|Minefield|Keep a foot", document.element.xml)


def test_a_table_holds_every_row_with_its_groups_in_bold(word):
    document = word(ARMY, "forces")
    (table,) = tables_in(document)
    assert [[cell.text.strip() for cell in row.cells] for row in table.rows] == [
        ["Unit", "Kind", "Men"],
        ["Horse", "Cavalry", "3"],
        ["Guards – Maitland", "Guards – Maitland", "15"],  # a joined cell is read once for each of its columns
        ["Able", "Infantry", "10"],
        ["Men: Ann, Bo"] * 3,
        ["Baker", "Infantry", "5"],
        ["Total", "Total", "18"],
    ]
    head, text, remark = "Table Heading", "Table Text", "Table Remark"
    styles = [row.cells[0].paragraphs[0].style for row in table.rows]
    assert [style.name for style in styles] == [head, text, head, text, remark, text, head]
    assert (styles[0].font.bold, styles[4].font.italic) == (True, True)
    assert {run.text for row in table.rows for run in runs_in(row) if run.italic} == {"– Maitland"}
    assert [bool(row._tr.xpath(".//w:tblHeader")) for row in table.rows] == [True] + [False] * 6
    horse, able = table.rows[1], table.rows[3]
    assert [cell.paragraphs[0].alignment for cell in able.cells] == [None, None, WD_ALIGN_PARAGRAPH.RIGHT]
    horse_indent, able_indent = (row.cells[0].paragraphs[0].paragraph_format.left_indent for row in (horse, able))
    assert able_indent > horse_indent
    assert 60 < sum(column.width.mm for column in table.columns) < 178.1
    assert len(set(document.element.xpath(".//wp:docPr/@id"))) == len(document.inline_shapes) == 3


def test_the_authors_bold_and_italics_are_kept(word):
    document = word(story("Hold **the bridge** until *dawn*, ***alone***."), "situation")
    (paragraph,) = (each for each in document.paragraphs if each.text.startswith("Hold"))
    assert paragraph.text == "Hold the bridge until dawn, alone."
    assert [run.text for run in paragraph.runs if run.bold] == ["the bridge", "alone"]
    assert [run.text for run in paragraph.runs if run.italic] == ["dawn", "alone"]


def test_lists_keep_their_depths_and_the_authors_numbers(word):
    document = word(story("1. one\n   - inner\n2. two\n\nBetween\n\n3. three\n\nAnd\n\n1. again"), "situation")
    found = {each.text: each for each in document.paragraphs}
    styles = [found[text].style.name for text in ("one", "inner", "Between")]
    assert styles == ["List Number", "List Bullet 2", "Normal"]
    lists = [found[text]._p.pPr.numPr.numId.val for text in ("one", "two", "three", "again")]
    assert lists[0] == lists[1]
    assert len(set(lists)) == 3
    numbering = document.part.numbering_part.element
    starts = [numbering.num_having_numId(each).xpath(".//w:startOverride")[0].get(qn("w:val")) for each in lists]
    assert starts == ["1", "1", "3", "1"]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("a5", (148, 210))])
def test_the_file_says_what_it_is_and_its_pictures_fit_its_paper(word, paper, size):
    image = QImage(3000, 300, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save("wide.png")
    text = f"name: Raid\nauthor: Ann\n{story('![The ridge](wide.png)')}"
    document = word(text, "situation", "--paper", paper, "--public")
    section = document.sections[0]
    assert (section.page_width.mm, section.page_height.mm) == pytest.approx(size, abs=0.1)
    (picture,) = document.inline_shapes
    assert picture.width.mm == pytest.approx({"a4": (210 - 2 * 16 - 6.5) / 2, "a5": 148 - 2 * 11}[paper], abs=0.1)
    assert picture.width / picture.height == pytest.approx(10, abs=0.01)
    assert (document.core_properties.title, document.core_properties.author) == ("Raid", "Ann")
    assert document.styles["Normal"].font.size.pt == {"a4": 9.5, "a5": 8.5}[paper]
    assert section.header.paragraphs[0].text == "Raid"
    assert section.footer._element.xpath(".//w:fldSimple/@w:instr") == ["PAGE"]
    styles = {each.text: each.style.name for each in document.paragraphs}
    assert [styles[each] for each in ("Raid", "Ann", "The ridge")] == ["Title", "Subtitle", "Caption"]
    assert document.styles.element.xpath(".//w:lang/@w:val") == ["en-GB"]


def test_a_jump_order_begins_a_page_and_has_rows_to_write_in(word):
    document = word(MILL.replace("towards: 90", "towards: random").replace("size: 10", "size: 2"), "notes,jumps")
    assert document.sections[-1].start_type == WD_SECTION.NEW_PAGE
    assert "Jump order: able" in "".join(document.element.xpath("//w:sectPr/following::w:t/text()"))
    head, *rows = Table(document.element.xpath("//w:tbl[w:tblPr/w:tblStyle/@w:val='FormTable']")[0], document).rows
    assert (head.height, [round(row.height.mm) for row in rows]) == (None, [6, 6])


@pytest.mark.parametrize(("style", "has_colour"), [("colour", True), ("line", False)])
def test_a_pack_in_line_has_no_colour(word, style, has_colour):
    document = word(ARMY, "forces", "--style", style)
    assert (str(document.styles["Heading 1"].font.color.rgb) != "000000") == has_colour
    assert bool(document.styles.element.xpath(".//w:shd")) == has_colour


def test_a_second_paragraph_of_an_item_has_no_marker(word):
    document = word(story("- one\n\n  more"), "situation")
    assert ("more", "List Continue") in [(each.text, each.style.name) for each in document.paragraphs]


def test_a_drawing_has_400_dots_to_the_inch(word):
    document = word("terrain: [{type: road, path: '0,9 50,9', width: 3}]", "setup", "--paper", "a5")
    pixels = max(part.image.px_width for part in document.part.package.image_parts)
    assert pixels / document.inline_shapes[0].width.inches == pytest.approx(400, abs=1)

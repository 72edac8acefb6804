"""A story's pictures are cared for as traced ones are, and its comments stay with the author."""

import json
import shutil
from pathlib import Path

import docx
import pdfplumber
import pytest
from PySide6.QtGui import QImage

from jumpline.drawing.traced_pictures import load_picture
from jumpline.formats.reading import read_file
from samples import BOARD
from typed_texts import TEXT_FAULTS

PICTURE = (TEXT_FAULTS / "pic.png").read_bytes()
BRIEFINGS = """
background: "Hold on. <!-- the barn is mined -->"
sides:
  - {id: blue, briefing: "![](art/blue%20plan.png) <!-- it is a trap -->"}
  - {id: red, briefing: "![](pic.png)"}
"""


@pytest.fixture(autouse=True)
def folders(cli):
    for folder in ("art", "other"):
        Path(folder).mkdir()
    shutil.copyfile(TEXT_FAULTS / "story-picture.yaml", "a.yaml")
    for name in ("pic.png", "art/blue plan.png"):
        Path(name).write_bytes(PICTURE)
    Path("b.yaml").write_text(BOARD + BRIEFINGS)


@pytest.mark.parametrize("scenario", ["a.yaml", TEXT_FAULTS / "dice-list.yaml"])
def test_an_export_over_a_storys_picture_keeps_it(cli, scenario):
    result = cli("export", scenario, "-o", "pic.png", "--width", "200")
    assert "The old file is kept as “pic.png.bak”" in result.err
    assert Path("pic.png.bak").read_bytes() == PICTURE


def test_the_pictures_go_with_a_scenario_to_another_folder(cli):
    result = cli("export", "b.yaml", "-o", "other/b.yaml")
    assert "art/blue plan.png, pic.png" in result.err
    assert Path("other/pic.png").read_bytes() == Path("other/art/blue plan.png").read_bytes() == PICTURE
    assert cli("check", "other/b.yaml").err == ""
    assert cli("export", "b.yaml", "-o", "other/b.yaml").err == ""


def test_another_picture_of_that_name_is_left_alone(cli):
    Path("other/pic.png").write_bytes(b"theirs")
    cli("export", "a.yaml", "-o", "other/a.yaml")
    assert read_file(Path("other/a.yaml")).scenario.background == "![Air photo](pic-2.png)"
    assert (Path("other/pic.png").read_bytes(), Path("other/pic-2.png").read_bytes()) == (b"theirs", PICTURE)


def test_a_sides_file_has_neither_comments_nor_the_enemys_pictures(cli):
    cli("export", "b.yaml", "-o", "other/blue.yaml", "--side", "blue")
    assert "<!--" not in Path("other/blue.yaml").read_text()
    assert read_file(Path("other/blue.yaml")).scenario.background == "Hold on."
    assert sorted(each.name for each in Path("other").rglob("*.png")) == ["blue plan.png"]


@pytest.mark.parametrize(("options", "is_kept"), [((), True), (("--side", "blue"), False), (("--public",), False)])
def test_only_the_umpires_geojson_has_comments(cli, options, is_kept):
    cli("export", "b.yaml", "-o", "b.geojson", *options)
    assert ("mined" in Path("b.geojson").read_text("utf-8")) == is_kept


@pytest.mark.parametrize(
    ("comment", "warning"),
    [
        ("<!-- mined -> mistyped", "is not closed"),
        ("<!-- mined -> so <!-- mined -->", "is not closed"),
        ("<!— mined —>", "begins with a long dash"),
    ],
)
def test_a_mistyped_comment_is_kept_from_a_side_and_warned_of(cli, comment, warning):
    Path("c.yaml").write_text(f"{BOARD}\nvictory: 'Draw {comment}'\nsides: [{{id: blue}}]", "utf-8")
    checked = cli("check", "c.yaml")
    assert f"A comment in “Victory conditions” {warning}" in checked.out + checked.err
    cli("export", "c.yaml", "-o", "blue.yaml", "--side", "blue")
    assert read_file(Path("blue.yaml")).scenario.victory == "Draw"
    assert warning in cli("export", "c.yaml", "-o", "c.docx").err


def test_word_has_real_links_struck_words_and_aligned_columns(cli):
    text = "[Archive](https://example.org/a) [fords](rules.md) ~~12~~\n\n| Roll |\n|:-:|\n| 1 |"
    Path("c.yaml").write_text(f"{BOARD}\nbackground: {json.dumps(text)}")
    cli("export", "c.yaml", "-o", "c.docx")
    word = docx.Document("c.docx")
    (paragraph,) = (each for each in word.paragraphs if "Archive" in each.text)
    assert [(each.text, each.url) for each in paragraph.hyperlinks] == [("Archive", "https://example.org/a")]
    assert [each.text for each in paragraph.runs if each.font.strike] == ["12"]
    assert word.tables[-1].cell(1, 0).paragraphs[0].alignment.name == "CENTER"


def test_a_pdf_has_struck_words_and_aligned_columns(cli):
    text = "Range ~~twelve~~ 18\n\n| Unheardof |\n|--:|\n| zz |"
    Path("c.yaml").write_text(f"{BOARD}\nbackground: {json.dumps(text)}")
    cli("export", "c.yaml", "-o", "c.pdf", "--theme", "club")
    with pdfplumber.open("c.pdf") as pdf:
        page = pdf.pages[0]
        struck, head, cell = (page.search(each)[0] for each in ("twelve", "Unheardof", "zz"))
        (stroke,) = (each for each in page.lines if struck["top"] < each["top"] < struck["bottom"])
    assert (stroke["x0"], stroke["x1"], cell["x1"]) == pytest.approx((struck["x0"], struck["x1"], head["x1"]), abs=1)


def test_a_missing_or_damaged_picture_is_warned_of_at_its_line(cli):
    Path("pic.png").unlink()
    missing = "a.yaml:2: warning: The picture “pic.png” is not in the scenario’s folder."
    assert missing in cli("check", "a.yaml").err
    assert missing in cli("export", "a.yaml", "-o", "a.pdf", "--sections", "situation").err
    Path("pic.png").write_text("no picture")
    assert "a.yaml:2: warning: pic.png: This is not a PNG" in cli("check", "a.yaml").err


def test_a_large_picture_is_reduced_with_no_seam_or_shift():
    image = QImage(90, 3000, QImage.Format.Format_Grayscale8)
    image.fill(0)
    image.bits()[1500 * image.bytesPerLine() :] = b"\xff" * (1500 * image.bytesPerLine())
    image.save("tall.png")
    reduced = load_picture(Path("tall.png").absolute(), 1000).image
    assert [reduced.pixelColor(15, y).getRgb() for y in range(1000)] == [(0, 0, 0, 255)] * 500 + [(255,) * 4] * 500


def test_markdown_given_for_a_scenario_is_named(cli):
    assert "This is Markdown text" in cli("check", TEXT_FAULTS / "story.md").err


@pytest.mark.parametrize(
    "thing",
    [
        'terrain: [{type: road, path: "0,0 1.200,50", width: 3}]',
        'terrain: [{type: woods, outline: "0,0 50, 1.200 50,50"}]',
        'labels: [{text: Caen, at: "1.200,50"}]',
        "labels: [{text: Caen, at: [1.200, 50]}]",
    ],
)
def test_a_point_that_may_mean_thousands_is_warned_of_wherever_it_is(cli, thing):
    Path("c.yaml").write_text(BOARD + thing)
    assert cli("check", "c.yaml").err.count("“1.200” was read as 1.2. If you mean 1200") == 1
    Path("c.yaml").write_text(BOARD + thing.replace("1.200", "1.205"))
    assert "was read as" not in cli("check", "c.yaml").err

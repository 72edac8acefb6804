"""Finished PDFs, measured with an independent reader."""

import itertools
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pytest
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter

from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.scatter.messages import procedure_steps
from jumpline.sheets import printing
from reading_pdfs import pdf_text
from samples import BOARD, MILL, view

MM = 72 / 25.4
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "a3": (297, 420)}


def pages_of(cli, *arguments):
    result = cli(*arguments, "-o", "out.pdf")
    assert result.status == 0, result.err
    with pdfplumber.open("out.pdf") as pdf:
        for page in pdf.pages:
            page.words = page.extract_text()
            page.shapes = [*page.rects, *page.curves, *page.lines]
        return pdf.pages


def boxes(page, width, height):
    """The top left corners, in millimetres, of what is drawn at this size to within 0.1 mm."""
    return {
        (round(each["x0"] / MM, 2), round(each["top"] / MM, 2))
        for each in page.shapes
        if abs(each["width"] / MM - width) < 0.1 and abs(each["height"] / MM - height) < 0.1
    }


def assert_inside_margins(page, margin):
    for each in page.chars:
        assert margin * MM <= each["x0"] <= each["x1"] <= page.width - margin * MM, each["text"]
        assert each["bottom"] <= page.height - 8 * MM


@pytest.mark.parametrize("paper", PAPERS)
def test_cells_and_the_check_bar_measure_true(cli, paper):
    (page,) = pages_of(cli, "template", "--kind", "compass", "--case", "b", "--cell-mm", "1.5in", "--paper", paper)
    assert sorted((page.width / MM, page.height / MM)) == pytest.approx(PAPERS[paper], abs=0.4)
    assert len(boxes(page, 100, 2)) == 1
    assert len(boxes(page, 38.1, 38.1)) == 9 * page.words.split().count("B") >= 18
    assert_inside_margins(page, 9.9)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_jump_aids_and_the_wheel_follow_the_house_rules(cli, paper):
    Path("a.yaml").write_text(
        "board: {width: 300, height: 200, scale: 200, cell: 4}\nrules: {capture_radius: 6, free_radius: 4, "
        "penalties: [0, 0, 1, 2, 7]}"
    )
    (aids,) = pages_of(cli, "template", "a.yaml", "--kind", "jump", "--paper", paper)
    assert boxes(aids, 60, 60)
    assert "Less than 3 cm" in aids.words
    (wheel,) = pages_of(
        cli, "template", "a.yaml", "--kind", "wheel", "--paper", paper, "--numbering", "N NE E SE S SW W NW"
    )
    assert boxes(wheel, 20, 20)
    assert boxes(wheel, 80, 16) or boxes(wheel, 16, 80)
    assert all(word in wheel.words for word in ("+7", "16 cm", "SW"))


def test_a_reach_is_one_page_unless_true_scale_is_asked_for(cli):
    (page,) = pages_of(cli, "template", "--kind", "reach", "--mp", 12)
    assert all(words in page.words for words in ("Case A", "Case B", "not to scale", "(8)"))
    tiles = pages_of(cli, "template", "--kind", "reach", "--case", "a", "--true-scale")
    assert all(boxes(tile, 100, 2) for tile in tiles)
    assert boxes(tiles[1], 30, 30)


def test_greyscale_uses_no_colour(cli):
    for kind in ("compass", "reach", "half-wheel", "wheel", "jump"):
        for page in pages_of(cli, "template", "--kind", kind, "--grey", "--fit", "--mp", 4):
            colours = [
                each[key] for each in (*page.shapes, *page.chars) for key in ("stroking_color", "non_stroking_color")
            ]
            assert all(max(colour) - min(colour) < 0.01 for colour in colours if isinstance(colour, tuple)), kind


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_tiles_reassemble_with_no_gap(cli, paper):
    Path("a.yaml").write_text(
        "board: {width: 60, height: 45, cell: 100}\nterrain: [{type: road, outline: '1,2 58,2 58,43 1,43'}]"
    )
    _key, *tiles = pages_of(cli, "export", "a.yaml", "--true-scale", "--paper", paper)
    # Each tile holds the whole of one big shape, cut off by the tile's edge. Its corner gives the tile's place.
    places, crosses = {}, {}
    for tile in tiles:
        ((x, y),) = boxes(tile, 570, 410)
        name = tuple(map(int, tile.words.split("Sheet ")[1].split()[0].split("-")))
        places[name] = (20 - x, 30 - y, tile.width / MM - 20, tile.height / MM - 33)
        crosses[name] = [(left - x, top - y) for left, top in boxes(tile, 5, 5)]
    assert places[1, 1][:2] == pytest.approx((0, 0), abs=0.1)
    last = places[max(places)]
    assert last[0] + last[2] >= 600
    assert last[1] + last[3] >= 450
    for (first, a), (second, b) in itertools.combinations(places.items(), 2):
        if abs(first[0] - second[0]) + abs(first[1] - second[1]) == 1:
            axis = int(first[0] != second[0])
            assert a[axis] + a[axis + 2] - b[axis] == pytest.approx(10, abs=0.4)  # paper sizes round to whole points
            shared = [
                one for one in crosses[first] for other in crosses[second] if one == pytest.approx(other, abs=0.1)
            ]
            assert len(shared) >= 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["template", "--kind", "compass", "--cell-mm", 0, "-o", "a.pdf"], "from 5 to 1000 mm"),
        (["template", "--kind", "reach", "--mp", 500, "-o", "a.pdf"], "too many"),
        (["template", "--kind", "reach", "--mp", 20, "--cell-mm", 400, "-o", "a.pdf"], "the most is 500"),
        (["template", "big.yaml", "--kind", "counters", "-o", "a.svg"], "one sheet"),
        (["export", "big.yaml", "--true-scale", "-o", "a.pdf"], "the most is 500"),
        (["export", "big.yaml", "--part", "ZZ900", "-o", "a.pdf"], "nothing of the board"),
    ],
)
def test_impossible_sizes_get_a_clear_message(cli, arguments, words):
    Path("big.yaml").write_text("board: {width: 900, height: 900}\nunits: [{id: a, at: [9, 9], stands: 200}]")
    result = cli(*arguments)
    assert result.status == 1
    assert words in result.err
    assert not list(Path().glob("a.*"))


def test_an_svg_sheet_is_in_true_millimetres(cli):
    cli("template", "--kind", "compass", "-o", "a.svg")
    root = ElementTree.parse("a.svg").getroot()
    assert (root.get("width"), root.get("height"), root.get("viewBox")) == ("210mm", "297mm", "0 0 210 297")


def test_each_pack_holds_what_its_reader_may_know(cli):
    game = "game: {stage: jump, side: blue, wind: 30, units: [{id: column, at: [77, 77]}]}\n"
    Path("a.yaml").write_text(MILL.replace("towards: 90", "towards: random") + game, "utf-8")
    cli("export", "a.yaml", "-o", "umpire.pdf")
    cli("export", "a.yaml", "-o", "blue.pdf", "--side", "blue")
    umpire, blue = pdf_text("umpire.pdf"), pdf_text("blue.pdf")
    assert all(words in umpire for words in ("SECRET umpire plan", "SECRET orders", "SECRET sniper"))
    assert "secret" not in blue.lower()
    assert "20 cm from the west edge" in blue
    for words in ("Take the mill", "Jump order: able", "towards the point 75 cm from", "towards 30°", "Resistance"):
        assert words in " ".join(blue.split())


def test_long_names_and_briefings_wrap_and_run_on(cli):
    briefing, name = " ".join(f"word{n}" for n in range(1500)), "Llanfair" * 30
    Path("a.yaml").write_text(
        f"{BOARD}name: {name}\nsides: [{{id: a, briefing: {briefing}}}]\n"
        f"units: [{{id: u, name: {name}, side: a, size: 3}}]"
    )
    pages = pages_of(cli, "export", "a.yaml", "--paper", "letter", "--theme", "club")
    assert [word for page in pages for word in page.words.split() if word.startswith("word")] == briefing.split()
    for page in pages:
        assert_inside_margins(page, 10)


@pytest.mark.parametrize("grid", ["hex_flat", "hex_pointy"])
@pytest.mark.parametrize("kind", ["compass", "reach", "half-wheel"])
def test_hex_templates_measure_true_across_the_flats(cli, grid, kind):
    pages = pages_of(cli, "template", "--kind", kind, "--grid", grid, "--cell-mm", 17.5, "--mp", 3, "--paper", "a3")
    hexes = [each for page in pages for each in page.curves if len(each["pts"]) in (7, 8) and 45 < each["width"] < 60]
    across = [(each["height"] if grid == "hex_flat" else each["width"]) * 25.4 / 72 for each in hexes]
    assert len(across) >= 7
    assert across == pytest.approx([17.5] * len(across), abs=0.02)


def test_a_methods_aid_is_made_from_the_method(cli):
    cli("template", "--kind", "jump", "--drop", "glider", "-o", "aids.pdf")
    words = pdf_text("aids.pdf", running_heads=True)
    assert all(each in words for each in ("roll 2d6", "1 killed, 2–3 wounded", "4 in (10.2 cm) at force III", "61%"))
    assert "location" not in words


@pytest.mark.parametrize(
    ("unit", "measure", "point", "drift"),
    [
        ("cm", "in", "1 in (2.5 cm)", "2 in (5.1 cm)"),
        ("in", "in", "1 in", "2 in"),
        ("in", "cm", "1 cm (0.39 in)", "2 cm (0.79 in)"),
    ],
)
def test_a_methods_rules_and_its_order_are_in_the_tables_unit_too(unit, measure, point, drift):
    table = view(
        f"board: {{width: 300, height: 200, scale: 200, table_unit: {unit}}}\n"
        f"drop_methods: {{rope: {{measured_in: {measure}, distance: 2d6, downwind: [0, 0, 2, 4]}}}}\n"
        "units: [{id: a, kind: paratroops, size: 2, drop: rope, jump: {start: [99, 99], heading: 0}}]"
    )
    method = method_of(table, table.units[0])
    steps = " ".join(procedure_steps(method))
    assert f"each point is {point}." in steps
    assert f"{drift} at force II," in steps
    assert method.roll_columns()[0][0] == f"2d6; each point is {point}"


def test_a_printer_with_a5_is_not_refused(tmp_path):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "job.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    assert printing.paper_of(printer) == "a5"

"""Every template, measured in its PDF and its SVG, on both grids and in both units."""

import math
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pdfplumber
import pytest
import shapely
from PySide6.QtSvg import QSvgRenderer

from jumpline.assets import shipped
from reading_pdfs import empty_shares, pdf_text

MM = 72 / 25.4
SVG = "{http://www.w3.org/2000/svg}"
CELL = {"cm": 20, "in": 19.05}
every_grid = pytest.mark.parametrize("grid", ["square", "hex_flat"])
every_unit = pytest.mark.parametrize("unit", ["cm", "in"])


def scenario(grid, unit):
    """A cell is 2 cm or ¾ in on the table, a base 30 × 12 mm, and a point of the jump 5 mm."""
    Path("a.yaml").write_text(
        f"board: {{width: 300, height: 200, scale: 200, cell: {CELL[unit] / 5}, grid: {grid}, table_unit: {unit}}}\n"
        "units: [{id: a, at: [50, 50], mp: 4, footprint: [12, 2.4], stands: 2}]"
    )
    return "a.yaml"


class Paper:
    """A template's PDF: the corners of its shapes in millimetres, and its words."""

    def __init__(self, cli, *arguments):
        result = cli("template", *arguments, "-o", "a.pdf")
        assert (result.status, result.err) == (0, "")
        self.words = pdf_text("a.pdf", running_heads=True)
        with pdfplumber.open("a.pdf") as pdf:
            self.sheets = len(pdf.pages)
            found = (each for page in pdf.pages for each in (*page.rects, *page.curves, *page.lines))
            self.shapes = [np.array(each["pts"]) / MM for each in found]
        assert self.count(100, 2, 100, 2) == self.sheets  # the check bar

    def count(self, *sides):
        """How many shapes have these sides, at any angle, to a twentieth of a millimetre."""
        lengths = (np.hypot(*(each - np.roll(each, 1, axis=0)).T) for each in self.shapes)
        found = (np.sort(each[each > 0.01]) for each in lengths)
        return sum(len(each) == len(sides) and np.allclose(each, sorted(sides), atol=0.05) for each in found)

    def cells(self, grid, across):
        return self.count(*([across] * 4 if grid == "square" else [across / math.sqrt(3)] * 6))

    def has_circle(self, diameter):
        return any(np.allclose(np.ptp(each, axis=0), diameter, atol=0.05) for each in self.shapes)

    def ticks_apart(self, distance):
        """How many of a ruler's long ticks have another so far along."""
        ticks = [each.mean(axis=0) for each in self.shapes if len(each) == 2 and abs(math.dist(*each) - 4) < 0.02]
        steps = np.sort(np.array(ticks)[None] - np.array(ticks)[:, None])
        return np.isclose(steps, (0, distance), atol=0.05).all(axis=2).any(axis=1).sum()


@every_grid
@every_unit
@pytest.mark.parametrize(("kind", "least"), [("compass", 14), ("reach", 40), ("half-wheel", 45)])
def test_cells_measure_true(cli, kind, least, grid, unit):
    paper = Paper(cli, scenario(grid, unit), "--kind", kind, *["--true-scale"] * (kind == "reach"))
    assert paper.cells(grid, CELL[unit]) >= least
    assert {"cm": "Cells of 2 cm.", "in": "Cells of 0.75 in."}[unit] in paper.words
    assert paper.count(101.6, 1, 101.6, 1) == paper.sheets * (unit == "in")


@pytest.mark.parametrize(("size", "words"), [("1.5in", "Cells of 1.5 in."), ("38.1", "Cells of 3.8 cm.")])
def test_with_no_scenario_the_unit_is_that_in_which_the_cell_was_typed(cli, size, words):
    paper = Paper(cli, "--kind", "compass", "--cell-mm", size)
    assert words in paper.words
    assert ("must measure 4 in (top) and 100 mm" in paper.words) == size.endswith("in")


def test_labels_for_an_inch_table_have_a_check_bar_in_inches(cli):
    assert Paper(cli, scenario("square", "in"), "--kind", "labels").count(101.6, 1, 101.6, 1) == 1


@every_grid
@every_unit
def test_the_wheels_base_and_gauge_measure_true(cli, grid, unit):
    paper = Paper(cli, scenario(grid, unit), "--kind", "wheel")
    assert paper.count(30, 12, 30, 12) == paper.count(5 * CELL[unit], 16, 5 * CELL[unit], 16) == paper.sheets == 1
    assert all(each in paper.words for each in {"cm": ("0 8 cm", "10 cm:"), "in": ("0 3 in", "3.75 in:")}[unit])


@pytest.mark.parametrize(("grid", "unit"), [("square", "in"), ("hex_flat", "cm")])
def test_the_jump_aids_measure_true_in_the_tables_unit(cli, grid, unit):
    paper = Paper(cli, scenario(grid, unit), "--kind", "jump")
    assert paper.has_circle(50)
    assert paper.count(300, 20, 300, 20) >= 1
    assert paper.ticks_apart({"cm": 10, "in": 25.4}[unit]) >= 10
    assert {"cm": "Capture: 2.5 cm", "in": "Capture: 0.98 in"}[unit] in paper.words
    assert set(re.findall(r"\d (cm|in|m)\b", paper.words)) == {unit}


def test_a_method_in_inches_is_given_in_centimetres_too_on_such_a_table(cli):
    paper = Paper(cli, "--kind", "jump", "--drop", "glider")
    assert paper.has_circle(101.6)
    assert paper.ticks_apart(25.4) >= 16
    assert paper.ticks_apart(10) >= 40
    assert all(each in paper.words for each in ("each point is 2.5 cm", "30.5 cm"))


@pytest.mark.parametrize(
    ("name", "kind", "sheets"),
    [
        ("valdeolmos", "compass", 4),
        ("quatre-bras", "half-wheel", 5),
        ("quatre-bras", "wheel", 2),
        ("pegasus-bridge", "jump", 1),
    ],
)
def test_the_examples_take_few_sheets_and_none_is_nearly_blank(cli, name, kind, sheets):
    assert Paper(cli, shipped("scenarios") / f"{name}.yaml", "--kind", kind).sheets == sheets
    assert max(empty_shares("a.pdf", 1)) < 0.5


def cut_paths(cli, *arguments):
    """The polygons of an SVG's cutting layer, after checking that it holds nothing else and that they lie apart."""
    assert cli("template", *arguments, "-o", "a.svg").status == 0
    root = ElementTree.parse("a.svg").getroot()
    printed, cut = root.findall(f"{SVG}g")
    assert [each.get("{http://www.inkscape.org/namespaces/inkscape}label") for each in (printed, cut)] == [
        "print",
        "cut",
    ]
    _left, _top, width, height = root.get("viewBox").split()
    assert (root.get("width"), root.get("height"), cut.get("transform")) == (f"{width}mm", f"{height}mm", None)
    pieces = []
    for path in cut:
        assert (path.tag, path.get("fill"), path.get("stroke")) == (f"{SVG}path", "none", "#ff0000")
        assert re.fullmatch(r"M [\d.,]+( L [\d.,]+)+ Z", path.get("d"))
        pieces.append(shapely.Polygon(np.reshape([*map(float, re.findall(r"[\d.]+", path.get("d")))], (-1, 2))))
    together = shapely.MultiPolygon(pieces)
    assert together.is_valid
    assert shapely.box(9.9, 9.9, float(width) - 9.9, float(height) - 20).covers(together)
    return pieces


@pytest.mark.parametrize(("grid", "corners", "area"), [("square", 4, 9), ("hex_pointy", 18, 3.5 * math.sqrt(3))])
def test_a_compass_larger_than_the_paper_is_cut_whole(cli, grid, corners, area):
    pieces = cut_paths(cli, "--kind", "compass", "--grid", grid, "--cell-mm", 100)
    assert [len(each.exterior.coords) - 1 for each in pieces] == [corners] * 2
    assert [each.area for each in pieces] == pytest.approx([area * 100**2] * 2, rel=1e-4)


@pytest.mark.parametrize(("kind", "count"), [("reach", 2), ("half-wheel", 1), ("wheel", 2), ("jump", 4)])
def test_each_piece_has_one_cutting_outline(cli, kind, count):
    assert len(cut_paths(cli, scenario("hex_flat", "in"), "--kind", kind, "--true-scale")) == count


def test_the_cutting_outline_lies_on_the_printed_one(cli):
    disc, clock, ruler, _card = cut_paths(cli, "--kind", "jump")
    assert [disc.length, clock.length, ruler.length] == pytest.approx([100 * math.pi, 80 * math.pi, 1240], abs=0.1)
    renderer = QSvgRenderer("a.svg")
    printed, cut = (renderer.boundsOnElement(layer).getCoords() for layer in ("print", "cut"))
    assert printed[:3] == pytest.approx(cut[:3], abs=1)

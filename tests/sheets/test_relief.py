"""Hills read at a glance, and a shape's size decides its texture."""

from dataclasses import replace

import pdfplumber
import pytest
from PySide6.QtCore import QRectF, Qt

from jumpline.drawing.relief import changed_relief
from jumpline.drawing.terrain import TerrainArtist
from jumpline.model.contours import steps_of
from jumpline.sheets.pictures import render_marks
from samples import view

HILL = "{type: hill, outline: '40,20 140,20 140,100 40,100'}"


def map_of(*shapes, board="{width: 180, height: 120}"):
    return view(f"board: {board}\nterrain: [{', '.join(shapes)}]\n")


def picture(seen, style="colour", zoom=10):
    whole = QRectF(0, 0, seen.board.width, seen.board.height)
    return render_marks(
        [TerrainArtist().marks(replace(seen, style=style), whole, zoom)], whole, round(zoom * whole.width())
    )


def lightness(image, x, y):
    return image.pixelColor(round(x * 10), round(y * 10)).lightness()


def test_a_hill_is_lit_from_the_top_left_and_its_shade_fades_uphill():
    image = picture(map_of(HILL))
    lit, top = lightness(image, 90, 21), lightness(image, 90, 60)
    shade = [lightness(image, 90, y) for y in (99, 97, 95, 85)]
    assert lit > top + 4
    assert shade[0] < shade[1] < shade[2] < shade[3] == top
    assert shade[0] < top - 20


@pytest.mark.parametrize("style", ["colour", "line"])
@pytest.mark.parametrize("cover", ["orchard", "woods", "crops", "building", "town"])
def test_a_contour_shows_through_whatever_stands_on_it(style, cover):
    over = f"{{type: {cover}, outline: '60,5 120,5 120,40 60,40'}}"
    bare, covered = picture(map_of(HILL), style), picture(map_of(HILL, over), style)
    assert all(abs(lightness(bare, x, 20) - lightness(covered, x, 20)) < 30 for x in range(62, 118))
    assert lightness(covered, 90, 20) < 120


def test_black_and_white_has_no_grey_shade():
    image = picture(map_of(HILL), "line")
    assert {lightness(image, 90, y) for y in (96, 94, 101, 103)} == {255}


def test_hills_of_one_level_that_touch_have_one_contour():
    halves = [
        "{type: hill, outline: '40,20 90,20 90,100 40,100'}",
        "{type: hill, outline: '90,20 140,20 140,100 90,100'}",
    ]
    top = "{type: hill, outline: '50,40 70,40 70,60 50,60'}"
    assert [(len(step.shapes), step.level) for step in steps_of(map_of(*halves, top))] == [(2, 1), (1, 2)]
    assert lightness(picture(map_of(*halves)), 90, 70) > 180


def test_a_hill_that_is_cut_by_the_edge_has_no_slope_there():
    image = picture(map_of("{type: hill, outline: '100,60 180,60 180,120 100,120'}"))
    assert lightness(image, 179, 119) == lightness(image, 150, 119.5) == lightness(image, 150, 95)


def test_shading_goes_into_a_pdf_as_outlines(cli, tmp_path):
    (tmp_path / "hill.yaml").write_text(f"board: {{width: 180, height: 120}}\nterrain: [{HILL}]\n", "utf-8")
    assert cli("export", "hill.yaml", "-o", "hill.pdf", "--sections", "map").status == 0
    with pdfplumber.open(tmp_path / "hill.pdf") as pdf:
        assert (len(pdf.pages[0].images), len(pdf.pages[0].curves) > 18) == (0, True)


def test_the_screen_redraws_a_hills_neighbour_when_it_moves_away():
    old = map_of("{type: hill, outline: '10,10 30,10 30,30 10,30'}", "{type: hill, outline: '30,10 90,10 90,30 30,30'}")
    new = old.with_list("terrain", [old.terrain[0].moved((0, 60)), old.terrain[1]])
    assert max(east for _west, _north, east, _south in changed_relief(old, new)) > 90
    assert changed_relief(old, old) == []


def woods(count, side):
    corners = ((10 + 29 * (n % 30), 10 + 29 * (n // 30)) for n in range(count))
    return [
        f"{{type: woods, outline: '{x},{y} {x + side},{y} {x + side},{y + side} {x},{y + side}'}}" for x, y in corners
    ]


@pytest.mark.parametrize("side", [7, 24])
def test_the_number_of_shapes_never_decides_their_texture(side):
    few, many = (
        picture(map_of(*woods(count, side), board="{width: 900, height: 600}"), zoom=2) for count in (390, 410)
    )
    inside = (24, 24, 2 * side - 8, 2 * side - 8)
    assert few.copy(*inside) == many.copy(*inside)
    assert len({many.pixel(24 + n, 20 + side) for n in range(2 * side - 8)}) > 2


def test_copied_trees_look_like_drawn_ones():
    seen = map_of("{type: woods, outline: '20,20 100,20 100,90 20,90'}")
    copied, drawn = picture(seen, zoom=5), picture(seen, zoom=40)
    tones = [image.scaled(9, 6, mode=Qt.TransformationMode.SmoothTransformation) for image in (copied, drawn)]
    assert all(abs(tones[0].pixelColor(x, 2).green() - tones[1].pixelColor(x, 2).green()) < 6 for x in range(9))


def test_a_crowd_of_very_small_hills_has_plain_contours():
    hills = [each.replace("woods", "hill") for each in woods(410, 7)]
    image = picture(map_of(*hills, board="{width: 900, height: 600}"), zoom=2)
    assert image.pixel(27, 31) == image.pixel(27, 27)  # no shade
    assert min(image.pixelColor(27, y).lightness() for y in (33, 34)) < image.pixelColor(27, 27).lightness() - 30

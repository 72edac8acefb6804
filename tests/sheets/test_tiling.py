"""A map at table scale, in rows and columns of sheets."""

import pytest

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Text
from jumpline.problems import InputError
from jumpline.sheets.table_map import table_map_pages
from jumpline.sheets.tiling import Art, tile_art
from reading_sheets import Drawn
from samples import view

A4 = (210, 297)  # it has room for 190 × 264


def box(width, height):
    return Art.of((width, height), [Ink(paths.box(0, 0, width, height), "#123456"), Text("box", (1, 1), 1)])


@pytest.mark.parametrize(
    ("size", "names"),
    [
        ((370, 264), "1-1 1-2"),
        ((371, 264), "1-1 1-2 1-3"),
        ((500, 300), "1-1 1-2 2-1 2-2"),
        ((190, 700), "1-1 2-1 3-1"),
    ],
)
def test_a_large_picture_has_a_key_that_names_each_of_its_tiles(size, names):
    pages = tile_art(box(*size), A4, "Mill")
    key, *tiles = (Drawn(page.draw()) for page in pages)
    paper = pages[1].size
    assert [tile.words[-2:] for tile in tiles] == [[f"Sheet {name}", "Mill"] for name in names.split()]
    assert key.words[0] == "How to assemble: Mill"
    assert "overlap by 10 mm" in key.words[1]
    picture, *outlines = key.shapes
    assert [key.words_near(outline.centre, 1) for outline in outlines] == [[name] for name in names.split()]
    scale = picture.width / size[0]
    assert sorted((outlines[0].width / scale, outlines[0].height / scale)) in (
        pytest.approx([190, 264]),
        pytest.approx([177, 277]),
    )
    assert all(each.x + each.width < paper[0] - 9.9 and each.y + each.height < paper[1] - 9.9 for each in outlines)
    assert (outlines[0].x, outlines[0].y) == pytest.approx((picture.x, picture.y))
    assert outlines[-1].x < picture.x + picture.width <= outlines[-1].x + outlines[-1].width + 0.01


def test_neighbouring_tiles_have_the_same_seams_and_the_outer_edges_have_none():
    _key, *tiles = tile_art(box(360, 500), A4, "")
    seams = []
    for tile in tiles:
        drawn = Drawn(tile.draw())
        (picture,) = drawn.sized(360, 500)
        dashed = (each for each in drawn.shapes if each.mark.dashes)
        seams.append([(each.x - picture.x, each.y - picture.y, each.width, each.height) for each in dashed])
    upper, lower = (185, 0, 0, 264), (185, 254, 0, 246)
    left, right = (0, 259, 190, 0), (180, 259, 180, 0)
    assert seams == [[upper, left], [upper, right], [lower, left], [lower, right]]


def test_five_hundred_sheets_are_the_most():
    assert len(tile_art(box(10 + 180 * 500, 264), A4, "")) == 501
    with pytest.raises(InputError, match="take 501 sheets"):
        tile_art(box(11 + 180 * 500, 264), A4, "")


TABLE = """
board: {width: 60, height: 40, scale: 200}
terrain: [{type: road, outline: "22,14 32,14 32,20 22,20"}]
units: [{id: Able, at: [40, 25]}]
"""


def test_a_part_of_the_table_is_true_and_begins_at_its_own_corner():
    (page,) = table_map_pages(view(TABLE), "a4", (20, 10, 50, 30))
    drawn = Drawn(page.draw())
    assert {(round(each.x), round(each.y)) for each in drawn.sized(50, 30)} == {(10 + 10, 10 + 20)}
    assert drawn.words[-1].endswith(", 1:200")
    assert "Able" not in drawn.words


def test_the_table_has_its_grid_and_its_pieces_only_if_asked():
    def read(**options):
        (page,) = table_map_pages(view(TABLE), "a3", **options)
        return Drawn(page.draw())

    assert len(read().shapes) > len(read(grid=False).shapes)
    assert "Able" in read(pieces=True).words

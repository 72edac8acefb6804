"""Roads and waters join as on a drawn map, whatever their order, and villages stand along their streets."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QRectF

from jumpline.drawing.network import redrawn_ground
from jumpline.drawing.style import COLOUR
from jumpline.drawing.terrain import TerrainArtist
from jumpline.formats.reading import read_scenario
from jumpline.model.map_options import STYLES, MapOptions
from jumpline.session.views import view_as
from jumpline.sheets.map_pictures import map_as_svg
from jumpline.sheets.pictures import render_marks
from samples import view

pytestmark = pytest.mark.usefixtures("qapp")

BOARD = QRectF(0, 0, 1000, 600)  # a grain is a metre, and a pixel
ROAD = "type: road, path: '-20,300 1020,300', width: 20"
RIVER = "type: river, path: '-20,300 1020,300', width: 40"
TOWN = "type: town, outline: '400,200 640,200 640,400 400,400'"


def view_of(*shapes, style="colour", more="", side=None):
    text = "board: {width: 1000, height: 600, scale: 1000}\nterrain:\n" + "".join(f"  - {{{s}}}\n" for s in shapes)
    return replace(view_as(read_scenario(text + more).scenario, side), style=style)


def picture(view, artist=None):
    image = render_marks([(artist or TerrainArtist()).marks(view, BOARD, 1)], BOARD, 1000)
    return np.frombuffer(image.constBits(), np.uint8).reshape(600, -1, 4)[..., 2::-1].astype(int)


def drawn(*shapes, **options):
    return picture(view_of(*shapes, **options))


def shows(pixels, type):
    return np.abs(pixels - list(bytes.fromhex(COLOUR.looks[type].fill[1:]))).max(-1) <= 3


def roofs(pixels):
    return (pixels[..., 0] - pixels[..., 1] > 40) & (pixels[..., 1] < 140)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "shapes",
    [
        (ROAD, "type: track, path: '450,100 500,300', width: 14"),
        (ROAD, "type: track, path: '450,100 550,500', width: 14"),
        (ROAD, "type: road, path: '450,100 500,300', width: 12", "type: woods, outline: '10,10 90,10 90,90'"),
        (RIVER, "type: stream, path: '450,100 500,300', width: 14"),
        (RIVER, "type: sea, outline: '900,-50 1050,-50 1050,650 900,650'"),
    ],
)
def test_the_order_of_the_shapes_does_not_change_a_junction(shapes, style):
    first, *others = (drawn(*order, style=style) for order in itertools.permutations(shapes))
    assert max((np.abs(each - first).max(-1) > 60).sum() for each in others) <= 12


@pytest.mark.parametrize("end", [286, 300, 315], ids=["short", "true", "past"])
def test_a_track_runs_up_to_the_road_and_no_further(end):
    pixels = drawn(ROAD, f"type: track, path: '500,100 500,{end}', width: 14")
    assert shows(pixels[291:309, 480:520], "road").all()
    assert pixels[280:295, 500].min() > 160  # no casing across it
    assert not shows(pixels[280:295, 500], "open").any()
    assert (pixels[308:320, 480:520] == drawn(ROAD)[308:320, 480:520]).all()


def test_a_real_gap_stays_a_gap():
    assert shows(drawn(ROAD, "type: track, path: '500,100 500,275', width: 14")[278:287, 500], "open").all()


def test_a_stream_tapers_at_its_source_and_opens_into_its_river():
    pixels = drawn(RIVER, "type: stream, path: '500,100 500,300', width: 14")
    widths = (~shows(pixels, "open")[:, 470:530]).sum(1)
    assert widths[105] < widths[200] / 2 < widths[276] / 2
    assert pixels[265:290, 497:503, 2].min() > 190  # a bank is darker
    assert shows(pixels[283:290, 495:505], "river").all()


def test_a_river_that_begins_where_two_streams_meet_has_no_square_end():
    streams = (f"type: stream, path: '200,{y} 500,300', width: 14" for y in (200, 400))
    pixels = drawn("type: river, path: '500,300 1020,300', width: 40", *streams)
    assert np.abs(np.diff((~shows(pixels, "open"))[:, 470:530].sum(0))).max() <= 3


def test_the_picture_shows_a_way_across_only_where_the_rules_give_one():
    stream, road = (f"type: {type}, path: '500,-20 500,620', width: 20" for type in ("stream", "road"))
    for type, shape in (("stream", stream), ("road", road)):
        assert shows(drawn(RIVER, shape)[285:315, 506], type).all()
        assert shows(drawn(shape, RIVER)[285:315, 506], "river").mean() > 0.8


def test_a_road_over_a_stream_has_parapets_unless_it_has_a_bridge():
    stream, bridge = (
        "type: stream, path: '500,-20 500,620', width: 14",
        "type: bridge, path: '470,300 530,300', width: 8",
    )
    assert drawn(stream, ROAD)[288, 495:505].max() < 90
    assert drawn(stream.replace("stream", "river"), ROAD)[288, 495:505].max() > 90
    assert drawn(stream, ROAD, bridge)[288, 495:505].max() > 90


def test_a_bend_is_round_but_keeps_near_its_ground_and_a_wall_keeps_its_corner():
    bent = "path: '200,500 500,200 800,500', width: 40"
    road, wall = (np.flatnonzero(~shows(drawn(f"type: {type}, {bent}")[:, 500], "open")) for type in ("road", "runway"))
    assert 8 < road[0] - wall[0] < 15


def test_houses_line_the_street_and_never_stand_on_it():
    houses = roofs(drawn(ROAD, TOWN))  # the block covers the road, so nothing would hide them
    assert not houses[290:310].any()
    assert min(houses[row, 400:640].mean() for row in (285, 314)) > 0.45
    assert not houses[:, :400].any()


def test_a_block_with_no_street_has_houses_all_over_and_the_same_each_time():
    pixels = drawn(TOWN)
    assert roofs(pixels)[200:400, 400:640].reshape(4, 50, 4, 60).mean((1, 3)).min() > 0.05
    assert (pixels == drawn(TOWN)).all()


def test_a_hidden_road_leaves_no_trace_in_a_sides_view():
    shapes, sides = (TOWN, "type: track, path: '300,100 300,300', width: 14"), "sides: [{id: a}, {id: b}]\n"
    assert (drawn(*shapes, ROAD + ", secret: true", more=sides, side="a") == drawn(*shapes)).all()


@pytest.mark.parametrize("width", [2, 5, 9, 20, 60])
@pytest.mark.parametrize("type", ["river", "stream"])
def test_in_black_and_white_water_is_never_empty_as_a_road_is(type, width):
    inside = slice(300 - max(width // 2 - 1, 1), 300 + max(width // 2 - 1, 1))
    water, road = (
        1 - drawn(f"type: {each}, path: '-20,300 1020,300', width: {width}", style="line")[inside].mean() / 255
        for each in (type, "road")
    )
    assert water > road + 0.1


def test_an_own_type_has_a_pattern_and_no_initials():
    bed, types = "outline: '400,200 640,200 640,400'", "terrain_types: {bed: {name: Dry river bed, look: rocks}}"
    own, rocks = (view_of(f"type: {type}, {bed}", style="line", more=types) for type in ("bed", "rocks"))
    assert (picture(own) != picture(rocks)).any(-1).sum() > 2000
    assert b"DRB" not in map_as_svg(own, MapOptions(style="line"))


@pytest.mark.parametrize("seed", range(6))
def test_an_edit_changes_only_the_ground_that_the_screen_redraws(seed):
    dice = random.Random(seed)

    def path():
        points = " ".join(f"{dice.randrange(300, 700, 50)},{dice.randrange(150, 450, 50) + n}" for n in range(3))
        return (
            f"type: {dice.choice(['road', 'track', 'river', 'stream'])}, path: '{points}', width: {dice.randint(4, 30)}"
        )

    artist, old = TerrainArtist(), view_of(TOWN, *(path() for _ in range(6)), style=list(STYLES)[seed % 2])
    before, new = picture(old, artist), old.with_list("terrain", old.terrain[:-1])
    after = picture(new, artist)
    assert (after == picture(new)).all()
    ys, xs = np.nonzero(np.abs(after - before).max(-1) > 30)
    redrawn = shapely.union_all([shapely.box(*each) for each in redrawn_ground(old, new)])
    assert len(xs)
    assert shapely.intersects_xy(redrawn, xs, ys).all()


def test_a_small_pit_is_an_open_ring():
    pit = drawn("type: trench, outline: '490,290 510,290 510,310 490,310', smooth: true", style="line")[..., 0] < 128
    assert not pit[296:304, 496:504].any()
    assert all(each.any() for each in (pit[300, :496], pit[300, 504:], pit[:296, 500], pit[304:, 500]))


def test_a_ford_is_drawn_between_its_rivers_banks():
    river, ford = "{type: river, path: '0,60 180,60', width: 10}", "{type: ford, outline: '80,53 90,53 90,67 80,67'}"
    seen, rect = view(f"terrain: [{river}, {ford}]\n"), QRectF(0, 0, 180, 120)
    image = render_marks([TerrainArtist().marks(seen, rect, 10)], rect, 1800)
    assert image.pixel(850, 538) == image.pixel(500, 538)
    ford, river = (sum(image.pixelColor(x + n, 600).red() for n in range(40)) / 40 for x in (830, 480))
    assert ford > river + 20


def test_a_road_runs_on_through_a_joint_just_beyond_a_crossroads():
    sections = (f"type: road, path: '500,{north} 500,{south}', width: 20" for north, south in ((0, 323), (323, 600)))
    assert shows(drawn(ROAD, *sections), "road")[305:340, 494:506].all()

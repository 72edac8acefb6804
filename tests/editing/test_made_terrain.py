"""Tables that are made from a collection look like places."""

import math
import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import shapely

from jumpline.checks.march_checks import leaking_barriers
from jumpline.editing.table_making.terrain import COUNTRIES, CROWDINGS, make_terrain
from jumpline.formats.collection import starter_collection
from jumpline.i18n import use_language
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.crossings import spine_of
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline
from jumpline.model.grid_holds import hold_of
from jumpline.model.hills import hill_levels
from jumpline.model.scenario import new_scenario
from jumpline.model.terrain_types import TerrainType
from jumpline.problems import InputError
from jumpline.progress import unwatched
from table_rules import BOUNDARIES, FELT, HOUSES, HUGE, LARGE, SECTIONS, SMALL, SPANS, TILES, WAYS, Table, box_with

BOARD = Board(width=180, height=120)
RIVER = Shape(type="river", path=Polyline([(0, 30), (50, 45), (90, 80), (140, 70), (180, 95)]), width=8, smooth=True)
ROAD = Shape(type="road", path=Polyline([(0, 60), (180, 50)]), width=6)


def made(collection, country, seed=1, board=BOARD, **wishes):
    """A table that breaks no rule, with its notes."""
    shapes, notes = make_terrain(collection, board, country=country, seed=seed, **wishes)
    table = Table(collection, board, shapes)
    assert table.faults(wishes.get("kept", ())) == []
    return table, " ".join(notes)


@cache
def large(country, seed):
    table, notes = made(LARGE, country, seed)
    assert not notes
    return table


def middle_of(shape):
    return shape.geometry.centroid.coords[0]


def way_of(line, near):
    """A line's direction near a point, as a complex number."""
    along = line.project(near)
    return complex(*np.subtract(*(line.interpolate(max(along + by, 0)).coords[0] for by in (1, -1))))


@pytest.mark.parametrize("case", range(12))
def test_any_table_scale_grid_and_box_gives_a_table_that_breaks_no_rule(case):
    dice = random.Random(case)
    (width, height), scale = [(60, 60), (120, 90), (90, 180), (365.76, 182.88)][case % 4], dice.choice((56, 300, 1500))
    metres, grid = scale / 100, ("square", "hex_flat", "hex_pointy")[case % 3]
    board = Board(width=width * metres, height=height * metres, scale=scale, grid=grid, cell=12.7 * metres)
    box, crowding = dice.choice((SMALL, LARGE, SECTIONS, FELT)), dice.choice(list(CROWDINGS))
    table, _notes = made(box, list(COUNTRIES)[case // 2], case, board, crowding=crowding)
    assert table.of(*WAYS) and table.of(*HOUSES)


def test_a_seed_always_gives_its_own_table():
    assert make_terrain(LARGE, BOARD, country="village", seed=1).shapes == large("village", 1).shapes
    assert large("village", 1).shapes != large("village", 2).shapes


def test_crowding_sets_how_much_is_laid():
    sparse, crowded = (make_terrain(LARGE, BOARD, country="woodland", crowding=each) for each in ("sparse", "crowded"))
    assert sum(each.geometry.area for each in crowded.shapes) > 1.25 * sum(each.geometry.area for each in sparse.shapes)


@pytest.mark.parametrize("country", COUNTRIES)
def test_no_quarter_of_the_table_is_bare(country):
    table = large(country, 1)
    things = shapely.union_all([each.geometry for each in table.shapes if table.look(each) not in WAYS])
    for x, y in ((0, 0), (90, 0), (0, 60), (90, 60)):
        assert (things & shapely.box(x, y, x + 90, y + 60)).area > 0.06 * 90 * 60


@pytest.mark.parametrize("seed", [1, 2])
def test_a_river_runs_from_edge_to_edge_and_has_two_crossings_one_with_a_road(seed):
    table = large("river", seed)
    (river,) = table.of("river")
    assert len(shapely.get_parts(shapely.Polygon(table.edge).buffer(-0.01) - river.geometry)) == 2
    spans = [each for each in table.of(*SPANS) if each.geometry.intersects(river.geometry)]
    assert len(spans) >= 2 and any(each.geometry.intersects(table.area_of("road")) for each in spans)
    assert all(not river.geometry.buffer(-0.05).intersects(spine_of(each).boundary) for each in spans)


@pytest.mark.parametrize("seed", [1, 2])
def test_houses_face_a_road_and_gather_at_a_junction(seed):
    table = large("village", seed)
    roads, houses = [spine_of(each) for each in table.of(*WAYS)], table.of(*HOUSES)
    junctions = [end for road in roads for end in road.boundary.geoms if table.edge.distance(end) > 1]
    village = max(([house for house in houses if house.geometry.dwithin(at, 32)] for at in junctions), key=len)
    assert len(village) >= 8
    for house in village:
        near = [road for road in roads if road.dwithin(house.geometry, 7)]
        front = way_of(spine_of(house), house.geometry.centroid)
        turns = [np.angle(front / way_of(road, house.geometry.centroid)) for road in near]
        assert min(abs(math.sin(2 * each)) for each in turns) < 0.2
    assert shapely.union_all([each.geometry.buffer(0.1) for each in table.of(*WAYS)]).geom_type == "Polygon"


@pytest.mark.parametrize("box", [LARGE, FELT])
def test_hedges_bound_fields_and_leave_each_a_way_in(box):
    table, _notes = made(box, "bocage")
    hedges, fields = table.area_of(*BOUNDARIES), table.of("crops", "ploughed", "orchard")
    hedged = [(each.geometry.exterior & hedges.buffer(1)).length / each.geometry.length for each in fields]
    assert np.median(hedged) > 0.6
    walkable = shapely.get_parts(shapely.box(-9, -9, 189, 129) - hedges.buffer(0.6))
    outside = max(walkable, key=lambda each: each.area)
    assert all(outside.contains(each.geometry.centroid) for each in fields)


def test_woods_clump_and_hills_stack():
    woods = [each.geometry for each in large("woodland", 1).of("woods")]
    assert len(shapely.get_parts(shapely.union_all(shapely.buffer(woods, 0.5)))) <= len(woods) / 2
    assert max(hill_levels(large("hills", 1).scenario).values()) >= 2


@pytest.mark.parametrize("seed", [1, 2])
def test_rigid_sections_make_an_unbroken_river_and_a_road_over_it(seed):
    table, notes = made(SECTIONS, "river", seed)
    assert len(table.of("river")) >= 5 and not notes
    assert len(shapely.get_parts(shapely.Polygon(table.edge).buffer(-0.5) - table.area_of("river").buffer(0.01))) >= 2
    assert table.area_of("road").intersects(table.area_of("bridge"))


@pytest.mark.parametrize("river", [{"section": 30, "count": 4}, {"length": 120}])
def test_just_enough_river_goes_from_edge_to_edge(river):
    table, _notes = made(box_with(Piece(id="river", type="river", width=8, **river), without=["river"]), "river")
    assert table.of("river")


def test_sections_that_are_wider_than_they_are_long_still_lie_end_to_end():
    box = box_with(Piece(id="road", type="road", section=5, width=7, count=60), without=["road"])
    table, _notes = made(box, "hills")
    assert len(table.of("road")) >= 24


@pytest.mark.parametrize("grid", ["hex_flat", "hex_pointy"])
def test_on_hexes_it_keeps_to_the_grid(grid):
    table, _notes = made(TILES, "river", board=replace(BOARD, grid=grid))
    cells = table.board.cells
    holds = {"road": "centres", "river": "sides", "hedge": "sides", "woods": "cells", "hill": "cells", "crops": "cells"}
    for look, hold in holds.items():
        assert {hold_of(each, cells) for each in table.of(look)} == {hold}, look
    for house in table.of("building"):
        assert house.geometry.contains(shapely.Point(cells.centre_of(table.board.cell_at(middle_of(house)))))
        assert house.geometry.dwithin(table.area_of("road"), 4)


@pytest.mark.parametrize("grid", ["hex_flat", "hex_pointy"])
def test_on_hexes_rigid_sections_keep_to_the_lines_of_the_grid(grid):
    table, notes = made(SECTIONS, "river", board=replace(BOARD, grid=grid))
    cells = table.board.cells
    rows, origin = -1j * np.exp(1j * np.radians(cells.headings[:3])), complex(*cells.centre_of((0, 0)))

    def keeps_to(section, ways, apart):
        ends = (section.path.array @ (1, 1j) - origin)[:, None] / ways
        lines = ends.imag / apart
        return (np.abs(lines - lines[0].round()) < 0.01).all(axis=0)

    assert not notes and table.of("river") and table.of("road") and table.of("hedge")
    assert all(keeps_to(each, rows, 5 * math.sqrt(3)).any() for each in table.of("river", "road"))
    for hedge in table.of("hedge"):
        assert (keeps_to(hedge, rows, 2.5 * math.sqrt(3)) | keeps_to(hedge, rows * 1j, 5)).any()


def test_on_hexes_fields_lie_one_way_and_share_hedges():
    table, _notes = made(LARGE, "bocage", 7, replace(BOARD, grid="hex_flat"))
    fields = table.of("crops", "ploughed", "orchard")
    sides = np.array([np.diff(shapely.get_coordinates(each.geometry)[:2] @ (1, 1j))[0] for each in fields])
    assert np.abs(np.sin(2 * np.angle(sides / sides[0]))).max() < 0.01
    assert any(sum(each.geometry.dwithin(field.geometry, 3) for field in fields) > 1 for each in table.of("hedge"))


@pytest.mark.parametrize(("country", "look"), [("woodland", "woods"), ("hills", "hill"), ("bocage", "crops")])
def test_a_small_box_puts_what_a_country_is_named_for_together_in_the_middle(country, look):
    for seed in (1, 2):
        heart = made(SMALL, country, seed)[0].area_of(look)
        assert heart.buffer(7).geom_type == "Polygon" and shapely.box(35, 25, 145, 95).contains(heart.centroid)


def test_a_railway_now_and_then_runs_from_edge_to_edge():
    box = box_with(Piece(id="rails", type="railway", section=20, width=4, count=12))
    railways = [made(box, "village", seed)[0].area_of("railway") for seed in (1, 2, 3, 4)]
    laid = [each for each in railways if not each.is_empty]
    assert 0 < len(laid) < 4
    assert all(len(shapely.get_parts(shapely.box(1, 1, 179, 119) - each.buffer(0.01))) == 2 for each in laid)


@pytest.mark.parametrize("grid", ["square", "hex_flat", "hex_pointy"])
def test_kept_sections_of_one_river_are_joined_again(grid):
    board = replace(BOARD, grid=grid)
    kept = made(SECTIONS, "river", 2, board)[0].of("river")[::2]
    table, notes = made(SECTIONS, "hills", 3, board, kept=kept)
    assert "kept" not in notes and table.area_of("river").buffer(0.1).geom_type == "Polygon"


def test_a_bridge_that_is_kept_on_hexes_gets_its_river_back():
    board = replace(BOARD, grid="hex_pointy")
    _table, notes = made(SMALL, "hills", 1, board, kept=made(SMALL, "river", 128, board)[0].of("bridge"))
    assert not notes


def test_a_drawn_river_stays_and_is_crossed_by_a_bridge():
    table, _notes = made(SMALL, "village", kept=[RIVER])
    assert table.of("river")[0] is RIVER and len(table.of("river")) == 1
    assert (table.area_of("bridge") & table.area_of("road")).intersects(RIVER.geometry)


def test_a_drawn_road_counts_against_what_is_owned_and_gets_a_bridge():
    table, _notes = made(SMALL, "river", kept=[ROAD])
    assert sum(spine_of(each).length for each in table.of("road")) <= 300
    assert (table.area_of("bridge") & table.area_of("river")).intersects(ROAD.geometry)


def test_what_the_collection_cannot_build_of_a_drawing_is_said():
    box = box_with(Piece(id="river", type="river", length=90, width=8), without=["river", "bridge", "road"])
    notes = " ".join(make_terrain(box, BOARD, kept=[RIVER, ROAD]).notes)
    assert notes.count("too little") == 1 and "; Road, short by" in notes
    assert "too little to build what is already drawn: River" in notes and "no bridge or ford" in notes


@pytest.mark.parametrize("looks", [("bridge",), ("building", "hill"), ("woods", "road", "crops")])
def test_kept_pieces_stay_in_order_and_the_rest_is_rolled_again(looks):
    first, _notes = made(SMALL, "river", 3)
    kept = first.of(*looks)
    table, _notes = made(SMALL, "river", 4, kept=kept)
    assert [each.uid for each in table.shapes if each in kept] == [each.uid for each in kept]
    assert table.shapes != first.shapes and table.of("road")


def test_a_kept_section_of_river_is_carried_on_to_the_edges():
    kept = [SECTIONS.lay(SECTIONS.by_id["river"], BOARD, (90, 60), 80)]
    table, _notes = made(SECTIONS, "farmland", kept=kept)
    assert len(table.of("river")) >= 5


def drawn(*points, width=8, smooth=False):
    return Shape(type="river", path=Polyline(points), width=width, smooth=smooth)


SHORT = drawn((69.57, -1.37), (79, 29), (99, 57), (94, 86), (103, 108))
DRAWINGS = {
    "short": [SHORT],
    "inside both edges": [drawn((70, 4), (90, 60), (80, 117), width=5, smooth=True)],
    "two strokes": [drawn((70, 0), (80, 55)), drawn((82, 61), (90, 110))],
    "tributary": [SHORT, drawn((180, 60), (109, 57), width=5)],
    "area": [Shape(type="river", outline=Polyline([(70, 0), (79, 0), (95, 55), (90, 105), (81, 105), (86, 55)]))],
}


@pytest.mark.parametrize("grid", ["square", "hex_pointy"])
@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_drawn_river_is_carried_on_by_a_short_way(drawing, grid):
    kept = DRAWINGS[drawing]
    box = box_with(Piece(id="river", type="river", length=240, width=8), without=["river"])
    table, notes = made(box, "hills", board=replace(BOARD, grid=grid), kept=kept)
    water = table.area_of("river").buffer(0.1)
    assert "kept" not in notes and water.geom_type == "Polygon" and water.bounds[1] < 0 and water.bounds[3] > 120
    assert sum(spine_of(each).length for each in table.of("river") if each not in kept) < 30


@pytest.mark.parametrize(("owned", "words"), [(131, ""), (123, "short of river by 7 "), (100, "River, short by 18 ")])
def test_a_drawn_river_takes_the_last_of_the_box_or_says_how_much_is_short(owned, words):
    box = box_with(Piece(id="river", type="river", length=owned, width=8), without=["river"])
    shapes, notes = make_terrain(box, BOARD, country="river", kept=[SHORT])
    table, notes = Table(box, BOARD, shapes), " ".join(notes)
    assert words in notes if words else not notes
    assert not words or not table.area_of(*SPANS).dwithin(shapely.Point(103, 108), 10)


def test_a_section_is_laid_back_over_a_drawn_river_to_reach_the_edge():
    table, notes = made(SECTIONS, "hills", kept=[SHORT])
    assert not notes and table.area_of("river").bounds[3] > 119.5


@pytest.mark.parametrize("box", [LARGE, SECTIONS])
def test_on_hexes_a_lane_ends_at_its_farm(box):
    ends = []
    for seed in (1, 2, 3):
        table, _notes = made(box, "farmland", seed, replace(BOARD, grid="hex_pointy"))
        houses = table.area_of(*HOUSES)
        ends += [end for way in table.of(*WAYS) for end in spine_of(way).boundary.geoms if houses.dwithin(end, 2.6)]
    assert ends


def test_a_drawn_river_that_cannot_be_carried_on_is_said_to_stop():
    stub = Shape(type="river", path=Polyline([(0, 60), (50, 60)]), width=8)
    assert "stops in open country" in " ".join(make_terrain(box_with(without=["river"]), BOARD, kept=[stub]).notes)


def test_an_authors_own_words_are_laid_by_what_they_do():
    kinds = (TerrainType(id="canal", water="deep", difficulty=0), TerrainType(id="dune", relief=True))
    pieces = (
        Piece(id="canal", type="canal", length=250, width=6),
        Piece(id="dune", type="dune", size=(30, 20), shape="round", count=2),
        Piece(id="craters", type="craters", size=(9, 9), count=3),
    )
    box = replace(box_with(*pieces, without=["river", "hill"]), terrain_types=kinds)
    table, notes = made(box, "river")
    assert table.of("hill") and table.of("craters") and not notes
    assert table.area_of("bridge").intersects(table.area_of("river"))


@pytest.mark.parametrize(
    ("country", "type", "words"),
    [("river", "river", "no river"), ("hills", "hill", "no hills"), ("village", "building", "no village")],
)
def test_a_box_without_the_main_thing_gets_a_table_and_a_note(country, type, words):
    table, notes = made(box_with(without=[type]), country)
    assert words in notes and len(table.shapes) > 5


def test_with_no_bridge_no_road_crosses_the_river():
    table, notes = made(box_with(without=["bridge"]), "river")
    assert "no crossing" in notes and table.of("river") and table.of("road")


def test_a_short_road_ends_at_the_houses():
    table, _notes = made(box_with(Piece(id="road", type="road", length=30, width=6), without=["road"]), "village")
    assert table.area_of("road").dwithin(table.area_of("building"), 5)


def test_a_tiny_box_and_a_huge_one_both_give_a_table():
    table, notes = made(Collection(pieces=(SMALL.by_id["wood"],)), "woodland")
    assert len(table.shapes) == 3 and "small for this table" in notes
    table, _notes = made(HUGE, "farmland")
    assert 20 < len(table.shapes) < 200


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ((), "is empty"),
        ((Piece(id="a", type="woods", size=(20, 20), count=0),), "is empty"),
        ((Piece(id="a", type="hill", size=(170, 110)),), "too large"),
        ((Piece(id="a", type="minefield", size=(10, 10)),), "Add woods"),
    ],
)
def test_a_box_with_nothing_to_lay_is_refused_with_the_cause(pieces, words):
    with pytest.raises(InputError, match=words):
        make_terrain(Collection(pieces=pieces), BOARD)


def test_an_unknown_country_is_refused_with_those_that_there_are():
    with pytest.raises(InputError, match=r"“moon” is not one of: farmland, village"):
        make_terrain(SMALL, BOARD, country="moon")


def test_the_language_changes_the_notes_and_not_the_table():
    box = box_with(without=["hill"])
    english = make_terrain(box, BOARD, country="hills")
    use_language("es")
    try:
        spanish = make_terrain(box, BOARD, country="hills")
    finally:
        use_language("en")
    assert spanish.shapes == english.shapes and "no hay colinas" in spanish.notes[0]


def test_a_hedge_by_a_river_does_not_take_its_cell():
    box = starter_collection()
    shapes, _notes = make_terrain(box, BOARD, country="river", crowding=list(CROWDINGS)[-1], seed=5)
    table = box.with_types_in(replace(new_scenario("", BOARD), terrain=shapes))
    assert list(leaking_barriers(table, unwatched)) == []

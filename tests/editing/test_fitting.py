"""Fitting a map to the terrain that one owns."""

import itertools
import math
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing.fitting.allotting import Option, allot
from jumpline.editing.fitting.fit import MOST_SHAPES, fit_terrain, match_pieces
from jumpline.editing.fitting.kinds import SOLID, role_of
from jumpline.editing.fitting.stock import Stock
from jumpline.editing.table_making.offers import TableWish, make_table
from jumpline.editing.table_making.terrain import make_terrain
from jumpline.formats.collection import read_collection
from jumpline.formats.writing import scenario_text
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.geometry import Polyline
from jumpline.model.grid_holds import hold_of
from jumpline.model.ground import terrain_of
from jumpline.model.hills import hill_levels
from jumpline.model.placings import place_area
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.views import view_as
from samples import MILL, scenario

TESTS = Path(__file__).parents[1]
SMALL, LARGE = (read_collection(TESTS / "collections" / f"{size}-box.yaml") for size in ("small", "large"))
ROAD = Piece(id="road", type="road", length=400, width=6)
RIVER = Piece(id="river", type="river", length=200, width=12)
BRIDGE = Piece(id="bridge", type="bridge", size=(18, 7))
COTTAGE = Piece(id="cottage", name="Cottage", type="building", size=(8, 6), count=9)
COPSE = Piece(id="copse", name="Copse", type="woods", size=(20, 20), count=9)
HEDGE = Piece(id="hedge", type="hedge", section=15, width=1.5, count=20)
CROSSING = (
    '{type: river, path: "90,0 90,120", width: 4}',
    '{type: road, path: "0,60 180,60", width: 4}',
    '{type: bridge, path: "86,60 94,60", width: 5}',
)


def area(type, west, north, east, south, more=""):
    return f'{{type: {type}, outline: "{west},{north} {east},{north} {east},{south} {west},{south}", {more}}}'


def fit(shapes, *pieces, more=""):
    original = scenario(f"terrain: [{', '.join(shapes)}]\n{more}")
    return fit_terrain(original, Collection(pieces=pieces))


def ground(fitted, *types):
    return shapely.union_all([each.geometry for each in fitted.scenario.terrain if each.type in types])


def type_at(content, at):
    terrain = terrain_of(content)
    return terrain.types[terrain.layer_at(at)].id


def problems(content):
    return {each.message for each in find_problems(view_as(content, None))}


def assert_can_be_laid(fitted, collection):
    copy = fitted.scenario
    assert fitted.used == collection.used_by(copy.terrain, copy.board)
    assert all(amount <= collection.by_id[id].owned for id, amount in fitted.used.items())
    pieces, stock = [each for each in copy.terrain if each.piece], Stock(collection, copy)
    assert all(map(stock.model_of, pieces))
    table = shapely.box(0, 0, copy.board.width, copy.board.height).buffer(1e-6)
    assert all(table.covers(each.geometry) for each in pieces if not each.by_length)
    solid = [(role, each) for each in pieces if (role := role_of(copy.types[each.type])) in SOLID]
    for (role, one), (other_role, other) in itertools.combinations(solid, 2):
        if not {role, other_role} <= {"water", "way", "span"}:
            assert not one.geometry.intersects(other.geometry), (one.piece, other.piece)


@pytest.mark.parametrize(
    ("name", "collection"), [("la-fiere", SMALL), ("pegasus-bridge", LARGE), ("quatre-bras", SMALL), ("corinto", LARGE)]
)
def test_an_example_can_be_laid_and_is_still_sound(name, collection):
    original = scenario((TESTS.parent / "scenarios" / f"{name}.yaml").read_text(encoding="utf-8"))
    fitted = fit_terrain(original, collection)
    assert_can_be_laid(fitted, collection)
    assert problems(scenario(scenario_text(fitted.scenario)[0])) <= problems(original)
    assert replace(fitted.scenario, terrain=original.terrain) == original
    assert fit_terrain(original, collection).scenario == fitted.scenario


@pytest.mark.parametrize("seed", range(4))
def test_a_jumble_can_be_laid(seed):
    dice, shapes = random.Random(seed), []
    for _each in range(14):
        x, y, type = dice.randint(-10, 170), dice.randint(-10, 110), dice.choice(["woods", "building", "hill", "town"])
        shapes.append(area(type, x, y, x + dice.randint(3, 45), y + dice.randint(3, 35)))
    for type in ("river", "road", "track", "hedge", "wall", "hedge"):
        path = " ".join(f"{dice.randint(-10, 190)},{dice.randint(-10, 130)}" for _each in range(3))
        shapes.append(f'{{type: {type}, path: "{path}", width: 2}}')
    collection = (SMALL, LARGE)[seed % 2]
    fitted = fit_terrain(scenario(f"terrain: [{', '.join(shapes)}]"), collection)
    assert len(fitted.used) > 4
    assert_can_be_laid(fitted, collection)


def test_a_table_made_from_the_collection_fits_to_itself():
    made = make_table(SMALL, TableWish(board=Board(width=180, height=120), country="river", game=None), 3).scenario
    fitted = fit_terrain(made, SMALL)
    assert fitted.scenario == made
    assert fitted.matching.can_build


def test_a_piece_of_the_same_size_lies_just_where_the_shape_did():
    fitted = fit(['{type: building, name: Inn, outline: "50,50 54.8,56.4 50,60 45.2,53.6"}'], COTTAGE)
    (match,) = fitted.matching.matches
    assert (match.outcome, match.text, match.laid[0].name) == ("built", "1 × Cottage", "Inn")
    assert match.laid[0].geometry.hausdorff_distance(match.shape.geometry) < 0.01


def test_sizes_are_on_the_table_whatever_the_scale_and_measure():
    original = scenario(
        f"board: {{width: 2700, height: 1800, scale: 1500}}\nterrain: [{area('woods', 0, 0, 400, 400)}]"
    )
    fitted = fit_terrain(original, Collection(measured_in="in", pieces=(replace(COPSE, size=(10, 10)),)))
    assert ground(fitted, "woods").area == pytest.approx(381**2)


def test_the_pieces_are_shared_out_for_the_best_of_the_whole_map():
    # The larger wood would take the long piece, which is the only one that suits the strip.
    long, square = replace(COPSE, id="long", size=(40, 14), count=1), replace(COPSE, size=(22, 22), count=1)
    fitted = fit([area("woods", 10, 10, 46, 30), area("woods", 100, 80, 142, 92)], long, square)
    assert [match.used for match in fitted.matching.matches] == [(("copse", 1),), (("long", 1),)]


def test_small_pieces_make_a_large_wood_and_the_rest_is_listed():
    wood = [area("woods", 30, 30, 90, 70)]
    fitted = fit(wood, COPSE)
    assert fitted.used == {"copse": 6}
    assert (ground(fitted, "woods") & shapely.box(30, 30, 90, 70)).area > 0.97 * 2400
    (short,) = fit(wood, replace(COPSE, count=2)).missing
    assert (short.type, short.count, short.size) == ("woods", 3, (20, 20))


def test_a_town_is_made_of_houses_beside_its_road():
    fitted = fit([area("town", 70, 45, 110, 75), CROSSING[1]], COTTAGE, ROAD)
    assert fitted.used["cottage"] >= 7
    assert not ground(fitted, "building").intersects(ground(fitted, "road"))


def test_hills_stack():
    hill = Piece(id="hill", type="hill", size=(50, 36), shape="round")
    knoll = replace(hill, id="knoll", size=(24, 16))
    fitted = fit([area("hill", 40, 30, 110, 80), area("hill", 80, 50, 108, 76)], hill, knoll)
    lower, upper = fitted.scenario.terrain
    assert lower.geometry.contains(upper.geometry)
    assert list(hill_levels(fitted.scenario).values()) == [1, 2]


def test_an_upper_hill_does_not_overhang_the_piece_below():
    hill = Piece(id="hill", type="hill", size=(40, 28), shape="round")
    hills = [area("hill", 40, 30, 110, 80), area("hill", 60, 40, 105, 70)]
    more = "objectives: [{id: foot, at: [52, 52]}]"
    lower, upper = fit(hills, hill, replace(hill, id="knoll", size=(24, 16)), more=more).scenario.terrain
    assert lower.geometry.contains(upper.geometry)


def test_an_objective_has_first_call_on_a_piece_and_stays_on_it():
    woods = [area("woods", 10, 10, 32, 32), area("woods", 100, 40, 170, 100)]
    fitted = fit(woods, replace(COPSE, count=1), more="objectives: [{id: camp, at: [166, 44]}]")
    assert type_at(fitted.scenario, (166, 44)) == "woods"
    assert [match.outcome for match in fitted.matching.matches] == ["missing", "part"]


def test_a_unit_keeps_its_ground():
    more = "units: [{id: scouts, kind: infantry, at: [104, 96]}]"
    fitted = fit([area("woods", 100, 40, 170, 100)], replace(COPSE, count=1), more=more)
    assert type_at(fitted.scenario, (104, 96)) == "woods"


def test_a_like_type_stands_in_and_is_said_to():
    fitted = fit([area("orchard", 10, 10, 30, 30)], COPSE)
    assert fitted.matching.matches[0].text == "1 × Copse (standing in)"
    assert "“Woods” stands in for “Orchard”" in fitted.matching.notes[0]


def test_an_authors_own_type_keeps_its_ratings():
    fitted = fit([area("jungle", 10, 10, 30, 30)], COPSE, more="terrain_types: {jungle: {look: woods, difficulty: 4}}")
    assert [(each.type, each.piece) for each in fitted.scenario.terrain] == [("jungle", "copse")]


@pytest.mark.parametrize(("bridge", "count"), [(BRIDGE, 1), (replace(BRIDGE, size=(8, 7), count=3), 2)])
def test_a_bridge_spans_the_owners_river(bridge, count):
    fitted = fit(CROSSING, RIVER, ROAD, bridge, Piece(id="plank", type="bridge", size=(9, 5)))
    assert fitted.used == {"river": 120, "road": 180, "bridge": count}
    assert ground(fitted, "bridge").covers(shapely.LineString([(84, 60), (96, 60)]))
    assert not problems(fitted.scenario)


def test_with_no_bridge_long_enough_the_crossing_is_marked_out():
    fitted = fit(CROSSING, RIVER, ROAD, replace(BRIDGE, size=(9, 7)))
    assert [(each.type, each.size) for each in fitted.missing] == [("bridge", (14.4, 5))]
    assert ground(fitted, "bridge").covers(shapely.LineString([(84, 60), (96, 60)]))


def test_a_short_river_still_runs_from_edge_to_edge():
    fitted = fit(CROSSING[:1], replace(RIVER, length=80))
    assert ground(fitted, "river").covers(shapely.LineString([(90, 0), (90, 120)]))
    assert [(each.type, each.length) for each in fitted.missing] == [("river", 40)]
    assert "marked out" in fitted.matching.notes[0]


def test_a_wider_river_bends_round_a_unit_and_one_that_it_cannot_miss_is_moved():
    unit = "{{id: {}, kind: infantry, at: [{}, 30]}}".format
    bent = fit(CROSSING[:1], RIVER, more=f"units: [{unit('west', 86)}]").scenario
    assert (bent.units[0].at, type_at(bent, (86, 30))) == ((86, 30), "open")
    fitted = fit(CROSSING[:1], RIVER, more=f"units: [{unit('west', 86)}, {unit('east', 94)}]")
    west, east = (each.at for each in fitted.scenario.units)
    assert {type_at(fitted.scenario, at) for at in (west, east)} == {"open"}
    assert west[0] < 90 < east[0]
    assert "were moved" in fitted.matching.notes[-1]


def test_a_painted_river_is_laid_down_its_middle():
    fitted = fit([area("river", 80, 0, 92, 120)], RIVER)
    assert fitted.used == {"river": pytest.approx(120, abs=1)}
    assert (ground(fitted, "river") ^ shapely.box(80, 0, 92, 120)).area < 60


def test_a_tributary_still_meets_a_river_that_is_narrower():
    waters = ['{type: river, path: "90,0 90,120", width: 20}', '{type: river, path: "0,60 81,60", width: 4}']
    assert ground(fit(waters, replace(RIVER, width=4, length=300)), "river").geom_type == "Polygon"


@pytest.mark.parametrize(
    ("length", "used", "reaches"), [(340, 340, 4), (300, 280, 3), (200, 180, 2), (120, 120, 2), (60, 60, 2)]
)
def test_with_too_little_road_the_least_needed_branch_goes(length, used, reaches):
    branches = ['{type: track, path: "30,60 30,0", width: 4}', '{type: road, path: "140,60 140,120 100,120", width: 4}']
    fitted = fit([*CROSSING, *branches], replace(ROAD, length=length), RIVER, BRIDGE)
    roads = ground(fitted, "road", "track")
    assert fitted.used["road"] == used
    assert roads.geom_type == "Polygon"
    assert roads.contains(shapely.Point(90, 60))
    assert sum(roads.intersects(shapely.Point(end)) for end in [(0, 60), (180, 60), (30, 0), (100, 120)]) == reaches
    spare = (length - used) * any(each.type == "road" for each in fitted.missing)
    assert sum(each.length for each in fitted.missing) == 340 - used - spare


def test_a_track_that_joins_two_roads_outlasts_an_arm_of_either():
    ways = [("road", "40,0 40,120"), ("road", "140,0 140,120"), ("track", "40,60 140,60")]
    fitted = fit([f'{{type: {type}, path: "{path}", width: 5}}' for type, path in ways], replace(ROAD, length=290))
    assert fitted.used == {"road": 280}
    assert ground(fitted, "road", "track").geom_type == "Polygon"


def test_streets_that_a_wide_road_would_bury_are_thinned():
    streets = [f'{{type: road, path: "{x},40 {x},80", width: 0.5}}' for x in range(60, 101, 4)]
    fitted = fit(['{type: road, path: "0,40 180,40", width: 0.5}', *streets], replace(ROAD, length=900))
    assert fitted.used["road"] == 180 + 3 * 40
    assert fitted.missing[0].width == 0.5


def test_rigid_sections_carry_a_river_and_a_road_from_edge_to_edge():
    lines = [
        '{type: river, path: "70,0 90,60 80,120", width: 8}',
        '{type: road, path: "120,0 140,50 120,120", width: 4}',
    ]
    sections = [replace(each, length=None, section=25, count=6) for each in (RIVER, ROAD)]
    fitted = fit(lines, *sections)
    assert_can_be_laid(fitted, Collection(pieces=tuple(sections)))
    for type in ("river", "road"):
        laid = ground(fitted, type)
        assert laid.geom_type == "Polygon"
        assert laid.bounds[1::2] == pytest.approx((0, 120), abs=0.005)
    assert all((ground(fitted, "river") & shapely.LineString([(0, y), (180, y)])).length > 5 for y in (0, 120))


def test_a_hedge_turns_its_corner_and_moves_off_a_wider_road():
    hedge = '{type: hedge, path: "20,20 20,57 82,57", width: 1}'
    fitted = fit([CROSSING[1], hedge], ROAD, HEDGE)
    assert_can_be_laid(fitted, Collection(pieces=(ROAD, HEDGE)))
    assert fitted.used["hedge"] == 6
    assert fitted.matching.matches[1].shape.geometry.buffer(4).covers(ground(fitted, "hedge"))


def test_hexes_stay_on_the_grid():
    original = scenario((TESTS.parent / "scenarios" / "valdeolmos.yaml").read_text(encoding="utf-8"))
    fitted, grid = fit_terrain(original, SMALL), original.board.cells
    laid = {match.shape.type: match.laid for match in fitted.matching.matches}
    assert [hold_of(each, grid) for each in (*laid["road"], *laid["river"])] == ["centres", "centres"]
    for shape in (*laid["woods"], *laid["crops"]):
        centre = shape.geometry.centroid.coords[0]
        assert math.dist(centre, grid.nearest_centre(centre)) < 0.01
    assert problems(fitted.scenario) <= problems(original)


def test_with_no_pieces_the_game_keeps_its_water_its_crossing_and_its_secrets():
    original = scenario(MILL)
    fitted = fit_terrain(original, Collection())
    assert [match.outcome for match in fitted.matching.matches] == ["missing", "marked", "marked", "marked"]
    assert fitted.scenario.terrain == original.terrain[1:]
    assert {each.type for each in fitted.missing} == {"woods", "secret-mines", "river", "bridge"}
    assert fitted.matching.notes[0] == "The collection has no pieces."


def test_the_sea_and_an_island_are_kept_as_drawn_and_nothing_is_laid_in_the_water():
    shapes = [area("sea", 0, 0, 60, 120), area("scrub", 10, 10, 30, 30), area("woods", 58, 50, 76, 70)]
    fitted = fit(shapes, COPSE, replace(COPSE, id="scrub", type="scrub", size=(9, 9)))
    assert [match.outcome for match in fitted.matching.matches] == ["marked", "marked", "built"]
    assert not ground(fitted, "woods").intersects(ground(fitted, "sea"))


def test_a_secret_shape_takes_only_what_is_left_and_stays_secret():
    secret = "side: red, secret: true"
    shapes = [
        area("woods", 0, 0, 60, 20, secret),
        area("woods", 90, 50, 105, 65),
        area("minefield", 0, 90, 9, 99, secret),
    ]
    hidden, seen, mines = fit(shapes, replace(COPSE, count=3), more="sides: [{id: red}]").matching.matches
    assert (seen.used, hidden.used, mines.outcome) == ((("copse", 1),), (("copse", 2),), "needless")
    assert all(each.secret and each.side == "red" for each in (*hidden.laid, *mines.laid))


def test_too_many_shapes_are_refused():
    one = scenario(f"terrain: [{area('woods', 0, 0, 9, 9)}]")
    with pytest.raises(InputError, match="at most 3000"):
        match_pieces(replace(one, terrain=one.terrain * (MOST_SHAPES + 1)), SMALL)


def stop(_share):
    raise Cancelled


def test_it_reports_progress_and_can_be_stopped():
    shares = []
    match_pieces(scenario(MILL), SMALL, shares.append)
    assert shares == sorted(shares)
    assert (len(set(shares)) > 5, shares[-1]) == (True, 1)
    with pytest.raises(Cancelled):
        match_pieces(scenario(MILL), SMALL, stop)


def test_it_can_be_stopped_inside_the_solver():
    models, dice = Stock(LARGE, scenario(MILL)).models.values(), np.random.default_rng(1)
    options = [Option(want, model, n, dice.random() * n) for want in range(30) for model in models for n in (2, 3)]
    with pytest.raises(Cancelled):
        allot(options, stop)


def sections(piece, *lengths):
    return [replace(piece, id=f"{piece.id}{each}", length=None, section=each, count=12) for each in lengths]


@pytest.mark.parametrize("seed", [*range(8), 172])
def test_a_river_and_a_road_that_parted_the_table_still_do(seed):
    dice = random.Random(seed)
    paths = {
        type: " ".join(f"{x + dice.uniform(-22, 22):.2f},{y}" for y in (-1, 30, 62, 90, 121))
        for type, x in (("river", 45), ("road", 135))
    }
    lengths = dice.sample([10, 15.24, 20, 30, 30.48], 2)
    pieces = [*sections(RIVER, *lengths), *sections(ROAD, *lengths)]
    pieces = [pieces, pieces, [replace(RIVER, length=70), *pieces], [RIVER, ROAD]][seed % 4]
    shapes = [f'{{type: {type}, path: "{path}", width: 5, smooth: {seed % 3 == 0}}}' for type, path in paths.items()]
    fitted = fit(shapes, *pieces)
    assert fitted.matching.can_build
    assert not problems(fitted.scenario)
    for type in paths:
        dry = shapely.box(0, 0, 180, 120) - ground(fitted, type).buffer(0.005)
        assert not any(each.bounds[0] == 0 and each.bounds[2] == 180 for each in shapely.get_parts(dry)), type


def test_a_last_section_is_laid_back_to_reach_the_edge():
    fitted = fit(CROSSING[:1], *sections(RIVER, 29.6))
    assert fitted.used == {"river29.6": 5}
    assert ground(fitted, "river").bounds == (84, 0, 96, 120)


def test_woods_have_first_call_on_woods():
    fitted = fit([area("orchard", 10, 10, 30, 30), area("woods", 90, 50, 102, 60)], replace(COPSE, count=1))
    assert [match.outcome for match in fitted.matching.matches] == ["missing", "built"]


def test_a_piece_that_is_used_too_often_is_short_by_name():
    woods = [area("woods", x, 10, x + 20, 30, "piece: copse") for x in (10, 50, 90)]
    (short,) = fit(woods, replace(COPSE, count=2)).missing
    assert (short.text, short.piece, short.count) == ("1 more Copse", "copse", 1)


def test_a_large_area_is_short_by_its_size():
    (short,) = fit([area("woods", 0, 0, 160, 80)], replace(COPSE, count=1)).missing
    assert (short.count, short.size) == (1, (157, 79))


def test_road_stands_in_for_a_causeway_which_still_crosses_the_flood():
    fitted = fit([area("sea", 60, 0, 120, 120), '{type: causeway, path: "55,60 125,60", width: 7}'], ROAD)
    assert (fitted.used, type_at(fitted.scenario, (90, 60))) == ({"road": 70}, "causeway")
    assert [each.piece_name for each in fitted.scenario.terrain if each.piece] == ["Road"]
    assert not problems(fitted.scenario)


@pytest.mark.parametrize(("length", "used"), [(240, 240), (200, 120)])
def test_spare_river_stands_in_for_a_stream_which_can_still_be_waded(length, used):
    fitted = fit(['{type: stream, path: "20,0 20,120", width: 5}', *CROSSING[:1]], replace(RIVER, length=length))
    assert fitted.used == {"river": used}
    assert [type_at(fitted.scenario, at) for at in ((20, 60), (85, 60))] == ["stream", "river"]


def test_a_field_keeps_off_a_river_a_road_and_a_hills_edge():
    field = Piece(id="field", type="crops", size=(24, 16), count=3)
    fields = [area("crops", 92, 10, 104, 34), area("crops", 20, 52, 44, 68), area("crops", 120, 90, 144, 106)]
    hill = Piece(id="hill", type="hill", size=(40, 30))
    fitted = fit([*fields, area("hill", 138, 80, 178, 110), *CROSSING], field, hill, RIVER, ROAD, BRIDGE)
    assert fitted.used["field"] >= 2
    assert not ground(fitted, "crops").intersects(ground(fitted, "river", "road") | ground(fitted, "hill").boundary)


@pytest.mark.parametrize("group", ["", "group: church"])
def test_a_church_has_an_early_call_and_its_symbol_goes_with_it(group):
    houses = [area("building", 10, 10, 18, 16), area("building", 50, 50, 55, 55, group)]
    more = f"symbols: [{{kind: church, at: [52, 52], {group}}}, {{kind: gun_pit, at: [90, 90]}}]"
    built = fit(houses, replace(COTTAGE, count=1), more=more).scenario
    assert (type_at(built, (52, 52)), len(built.symbols)) == ("building", 2)
    assert [each.kind for each in fit(houses, COPSE, more=more).scenario.symbols] == ["gun_pit"]


def test_a_stretch_that_sections_would_take_through_a_lake_is_kept_as_drawn():
    shapes = [area("sea", 62, 30, 88, 70), '{type: road, path: "0,60 58,60 58,26 92,26 92,60 180,60", width: 3}']
    fitted = fit(shapes, *sections(ROAD, 50))
    assert not problems(fitted.scenario)
    assert [match.outcome for match in fitted.matching.matches] == ["marked", "part"]
    assert any("bends that are too tight" in note for note in fitted.matching.notes)
    assert {each.type for each in fitted.missing} == {"sea", "road"}


def way(path, type="road", width=4):
    return f'{{type: {type}, path: "{path}", width: {width}}}'


def test_the_main_road_stays_whole_and_no_other_ends_in_a_field():
    lanes = [way("60,60 60,20 120,20 120,60"), way("90,20 90,10 80,5 100,5 90,10"), way("30,60 30,100")]
    fitted = fit([*lanes, CROSSING[1]], replace(ROAD, length=150))
    assert [match.outcome for match in fitted.matching.matches] == ["missing", "missing", "missing", "part"]
    assert ground(fitted, "road").covers(shapely.LineString([(0, 60), (180, 60)]))


def test_a_road_is_not_left_leading_to_a_loop_that_has_gone():
    fitted = fit([CROSSING[1], way("90,60 90,30"), way("90,30 60,10 120,10 90,30")], replace(ROAD, length=230))
    assert fitted.used == {"road": 180}


def test_the_only_bridge_goes_to_the_main_road():
    lane = [way("70,110 70,60 110,60 110,110"), CROSSING[2]]
    main = [way("0,20 180,20"), '{type: bridge, name: Main, path: "86,20 94,20", width: 5}']
    fitted = fit([CROSSING[0], *lane, *main], RIVER, ROAD, BRIDGE)
    assert [each.name for each in fitted.scenario.terrain if each.piece == "bridge"] == ["Main"]


def test_each_named_settlement_has_houses_and_a_tiny_scale_is_told():
    town = [area("building", x, y, x + 3, y + 2) for x in range(110, 170, 10) for y in range(30, 80, 10)]
    hamlet = [area("building", x, 100, x + 1.5, 101) for x in (10, 20, 30)]
    more = "labels: [{text: Town, at: [140, 50]}, {text: Hamlet, at: [20, 95]}]"
    fitted = fit([*town, *hamlet], replace(COTTAGE, count=6), more=more)
    assert {each.bounds[0] < 90 for each in fitted.scenario.terrain} == {True, False}
    assert "at about 1:40." in fitted.matching.notes[0]


def test_a_run_is_of_one_width_and_of_the_fewest_pieces():
    (wide,), (short,) = sections(replace(ROAD, width=10), 20), sections(ROAD, 15)
    (track,) = sections(replace(ROAD, id="track", type="track"), 31)
    fitted = fit(CROSSING[1:2], replace(wide, count=2), replace(short, count=4), track)
    assert fitted.used == {"track31": 6}


def test_bends_and_junctions_are_left_to_be_placed_by_hand():
    bend = Polyline([(0, 0), (20, 0), (20, 20), (14, 20), (14, 6), (0, 6)])
    box = Collection(pieces=tuple(Piece(id=id, type=id, outline=bend, count=9) for id in ("road", "river")))
    wooded = replace(box, pieces=(*box.pieces, COPSE))
    fitted, made = (
        fit(CROSSING[:2], *box.pieces),
        make_terrain(wooded, Board(width=180, height=120), country="river", crowding="normal", seed=1),
    )
    assert not fitted.used
    assert {each.piece for each in made.shapes} == {"copse"}
    assert all(any("by hand: Road, River" in note for note in notes) for notes in (fitted.matching.notes, made.notes))


def test_what_is_short_is_told_in_the_tables_unit():
    original = scenario(f"terrain: [{CROSSING[0]}]")
    (short,) = fit_terrain(original, Collection(measured_in="in", pieces=(replace(RIVER, length=10, width=2),))).missing
    assert (short.text, short.length) == ("River: 95 cm, about 5.1 cm wide", 38)


def test_as_many_more_sections_as_it_says_are_just_enough():
    roads = [
        '{type: road, path: "0,62 60,57 127,57 180,48", width: 4}',
        '{type: road, path: "60,0 60,57 48,120", width: 4}',
    ]
    straight = Piece(id="straight", name="Straight", type="road", section=30.48, width=5)
    said = [[each.text for each in fit(roads, replace(straight, count=count)).missing] for count in (8, 9, 10)]
    assert said == [["2 more Straight"], ["1 more Straight"], []]


def test_a_diagonal_road_stays_straight_to_the_edges():
    fitted = fit(['{type: road, path: "40,0 130,120", width: 4}'], *sections(ROAD, 28))
    assert ground(fitted, "road").bounds[1::2] == pytest.approx((0, 120), abs=0.005)
    assert shapely.LineString([(40, 0), (130, 120)]).buffer(3.6).covers(ground(fitted, "road"))


def test_a_road_on_the_bank_lies_beside_the_wider_river():
    lines = ['{type: river, path: "90,0 90,120", width: 2}', '{type: road, path: "95,0 95,120", width: 2}']
    fitted = fit(lines, *sections(replace(RIVER, width=8), 30), *sections(ROAD, 30))
    assert fitted.matching.can_build
    assert (ground(fitted, "road") & ground(fitted, "river")).area < 1


def test_no_river_is_spent_under_a_lake_which_is_measured_as_in_print():
    lake = '{type: sea, outline: "70,25 80,25 115,60 110,95 100,95 68,60"}'
    fitted = fit([CROSSING[0], lake], *sections(RIVER, 45))
    assert fitted.used == {"river45": 2}
    assert ground(fitted, "river", "sea").geom_type == "Polygon"
    (short,) = fitted.missing
    assert short.size == pytest.approx(place_area(ground(fitted, "sea"), fitted.scenario.board).size, abs=0.01)


def test_a_fitted_copy_takes_the_same_pieces_again():
    box = Collection(pieces=(Piece(id="straight", name="Straight", type="road", section=30, width=5, count=7),))
    copy = fit(CROSSING[1:2], *box.pieces).scenario
    marked = scenario('terrain: [{type: road, path: "40,60 40,120", width: 2}]').terrain
    again = fit_terrain(copy.with_list("terrain", (*copy.terrain, *marked)), box)
    assert again.used == {"straight": 6}
    assert [each.text for each in again.missing] == ["1 more Straight; or mark out 60 cm"]
    assert any("Road (" in note for note in again.matching.notes)


def test_tiny_houses_are_short_in_models_of_the_owners_size():
    houses = [area("building", x + 2 * n, 50, x + 2 * n + 1, 51) for x in range(10, 170, 20) for n in range(4)]
    (short,) = fit(houses, replace(COTTAGE, count=1)).missing
    assert (short.text, short.size) == ("7 more Cottage", (8, 6))

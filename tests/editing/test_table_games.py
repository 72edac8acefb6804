"""Games on made tables: what is worth holding, the screens between zones, and a verdict that the tabs bear out."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
import shapely

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing.table_making.even_cover import evened
from jumpline.editing.table_making.game_layout import lay_battle, zone_name
from jumpline.editing.table_making.key_ground import sites_on
from jumpline.editing.table_making.moving import Spared
from jumpline.editing.table_making.offers import TableWish, make_table, offer_tables
from jumpline.editing.table_making.raid_layout import lay_raid
from jumpline.editing.table_making.screening import screened
from jumpline.formats.collection import read_collection
from jumpline.i18n import speaking
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.entities import Side
from jumpline.model.grid_holds import hold_of
from jumpline.model.scenario import new_scenario
from jumpline.model.view import View
from jumpline.planning.first_arrivals import first_arrivals
from jumpline.planning.sight_survey import survey_sight
from jumpline.planning.table_verdict import Cover, Drop, Marches, Verdict, cover_of_sides, sightings_of
from jumpline.planning.table_verdict_words import verdict_sentence
from jumpline.problems import InputError
from jumpline.progress import Cancelled, unwatched
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.target import Target
from jumpline.rules.march.moves import March
from samples import scenario, view

BOARD = Board(width=180, height=120)
SMALL_BOX = read_collection(Path(__file__).parents[1] / "collections" / "small-box.yaml")
HILLS = Collection(pieces=(Piece(id="hill", type="hill", size=(44, 20), shape="round", count=1),))
FACING = (75, 0, 105, 20), (75, 100, 105, 120)
TWO_ZONES = """
board: {width: 100, height: 100}
sides: [{id: blue, name: Blue}, {id: red, name: Red}]
terrain:
  - {type: crops, outline: "0,0 50,0 50,20 0,20"}
  - {type: hill, outline: "70,80 100,80 100,100 70,100"}
  - {type: woods, outline: "50,40 70,40 70,55 50,55"}
  - {type: road, path: "60,30 60,60", width: 4}
  - {type: building, outline: "0,50 45,50 45,60 0,60"}
zones: [{id: a, side: blue, outline: "0,0 40,0 40,10 0,10"}, {id: b, side: red, outline: "0,90 90,90 90,100 0,100"}]
objectives: [{id: well, name: Well, at: [70, 50]}]
units: [{id: able, side: blue, kind: paratroops, size: 10}]
"""


def test_the_places_worth_holding_are_found_and_named():
    table = scenario("""
board: {width: 180, height: 120}
terrain:
  - {type: river, path: "150,0 150,120", width: 8}
  - {type: road, path: "0,60 30,60", width: 6}
  - {type: road, path: "30,60 180,60", width: 6}
  - {type: road, path: "60,0 60,120", width: 6}
  - {type: track, path: "100,60 100,120", width: 4}
  - {type: bridge, path: "142,60 158,60", width: 7}
  - {type: hill, outline: "80,10 130,10 130,50 80,50"}
  - {type: hill, outline: "100,20 120,20 120,30 100,30"}
  - {type: building, piece_name: Ermita, outline: "20,80 30,80 30,90 20,90"}
  - {type: building, name: Hougoumont, outline: "70,80 80,80 80,90 70,90"}
  - {type: building, piece_name: Casa, outline: "40,80 46,80 46,86 40,86"}
  - {type: building, piece_name: Casa, outline: "40,90 46,90 46,96 40,96"}
  - {type: bunker, secret: true, outline: "120,80 126,80 126,86 120,86"}
  - {type: ruin, outline: "0,0 6,0 6,6 0,6"}
""")
    assert [(site.title, site.at) for site in sites_on(table) if site.worth > 0.1] == [
        ("The bridge", (150, 60)),
        ("The church", (25, 85)),
        ("The crossroads", (60, 60)),
        ("The hill", (110, 25)),
        ("The road junction", (100, 60)),
        ("The farm", (43, 83)),
        ("Hougoumont", (75, 85)),
    ]


def test_a_spare_hill_is_stood_between_zones_that_see_each_other():
    result = screened(new_scenario("", BOARD), HILLS, FACING, Spared(), unwatched)
    (hill,) = result.scenario.terrain
    assert (hill.piece, result.seen) == ("hill", 0)
    assert not any(hill.geometry.intersects(shapely.box(*box)) for box in FACING)
    taken = Spared(ground=(shapely.box(0, 25, 180, 95),))
    assert screened(new_scenario("", BOARD), HILLS, FACING, taken, unwatched).scenario.terrain == ()


def test_an_idle_hill_is_moved_unless_it_is_kept():
    idle = HILLS.lay(HILLS.pieces[0], BOARD, (30, 60))
    table = replace(new_scenario("", BOARD), terrain=(idle,))
    moved = screened(table, HILLS, FACING, Spared(), unwatched)
    assert (moved.seen, HILLS.used_by(moved.scenario.terrain, BOARD)) == (0, {"hill": 1})
    kept = screened(table, HILLS, FACING, Spared(frozenset({idle.uid})), unwatched)
    assert kept.seen == 1
    assert kept.scenario.terrain == (idle,)


def test_a_hill_in_a_zone_becomes_its_screen():
    table = replace(new_scenario("", BOARD), terrain=(HILLS.lay(HILLS.pieces[0], BOARD, (90, 12)),))
    result = screened(table, HILLS, FACING, Spared(), unwatched)
    (hill,) = result.scenario.terrain
    assert (result.seen, hill.bounds[1] > 20) == (0, True)


def test_the_barer_side_is_given_one_of_the_others_woods_unless_they_are_kept():
    box = Collection(pieces=(Piece(id="wood", type="woods", size=(40, 30), shape="round", count=2),))
    woods = tuple(box.lay(box.pieces[0], BOARD, (x, 30)) for x in (30, 150))
    table, zones = replace(new_scenario("", BOARD), terrain=woods), [shapely.box(*each) for each in FACING]
    assert sorted(each.bounds[1] > 60 for each in evened(table, box, zones, Spared()).terrain) == [False, True]
    assert evened(table, box, zones, Spared(frozenset(each.uid for each in woods))).terrain == woods


def test_sight_and_cover_are_those_of_the_map():
    table = view(TWO_ZONES)
    sightings = sightings_of(table)
    assert list(sightings) == survey_sight(table).sightings
    assert 0.1 < sightings[0].share < 0.9
    square = replace(table, zones=(table.zones[0], table.zones[0].moved((0, 90))))
    assert cover_of_sides(square) == pytest.approx((0.232, 0.106), abs=0.01)


def test_the_sentence_owns_up_to_each_fault():
    table = view(TWO_ZONES)
    (blue, red), (well,) = table.sides, table.objectives
    seen = sightings_of(table)
    hidden = tuple(each._replace(share=0.0, line=None) for each in seen)

    def said(blues=(2, 3), reds=(2, 4), cover=(0.2, 0.15), sightings=hidden, warnings=()):
        verdict = Verdict(well, (Marches(blue, blues), Marches(red, reds)), Cover(*cover), sightings, warnings=warnings)
        return verdict.faults, verdict_sentence(table.board, verdict)

    assert said() == (
        (),
        "It should play well: both reach “Well” on turn 2, cover is alike (Blue 20%, Red 15%), and neither zone sees "
        "the other.",
    )
    assert said(cover=(0.09, 0.02))[0] == ()
    faults, sentence = said(sightings=(seen[0]._replace(share=0.04), hidden[1]))
    assert (faults, sentence.endswith("Blue sees only 4% of the enemy’s zone.")) == ((), True)
    assert said(warnings=("River: It stops.",)) == (("map",), "Take care. River: It stops.")
    for (faults, sentence), fault, words in [
        (said(blues=(3, 3)), "march", "Red can reach “Well” on turn 2 but Blue not until turn 3"),
        (said(reds=(2, 5)), "march", "Blue is nearer to the objectives by 2 turns in all"),
        (said(reds=(None, 3)), "march", "Red can never reach “Well”"),
        (said(blues=(2, None)), "march", "Blue cannot reach every objective"),
        (said(cover=(0.1, 0.2)), "cover", "Red has more cover (20% of its ground against 10%)"),
        (said(sightings=(hidden[0], seen[1]._replace(share=0.3))), "lane", "Red sees 30% of the enemy’s zone"),
    ]:
        assert faults == (fault,)
        assert sentence == f"Take care: {words}."
    for fit, words in [
        (3, "all but hopeless drop: 9.0 of 10 men land fit, 3.0 of them within 30 m"),
        (5, "A fair drop"),
        (8, "almost free"),
    ]:
        assert words in verdict_sentence(table.board, Verdict(well, drop=Drop(table.units[0], fit, 30, 9)))


def test_a_meeting_is_screened_and_fair_by_the_march_tab():
    valley = scenario("""
board: {width: 120, height: 120}
sides: [{id: blue}, {id: red}]
terrain:
  - {type: river, path: "0,65 120,65", width: 8}
  - {type: road, path: "95,0 95,120", width: 6}
  - {type: bridge, path: "95,57 95,73", width: 7}
""")
    hills = Collection(pieces=(replace(HILLS.pieces[0], count=4),))
    table, verdict = lay_battle([valley], hills, "meeting", random.Random(1), Spared(), unwatched)
    assert verdict.faults == ()
    assert [zone.geometry.area >= 60 * 20 for zone in table.zones] == [True, True]
    assert set(valley.terrain) < set(table.terrain)
    blue, red = first_arrivals(table.recast(View))[:2]
    assert (blue.objective.name, blue.turn) == ("The bridge", red.turn)
    for unit, zone in zip(table.units, table.zones, strict=True):  # and nowhere in its zone is quicker
        places = (BOARD.centre_of((column, row)) for column in range(12) for row in range(12))
        others = (replace(unit, at=at) for at in places if shapely.contains_xy(zone.geometry, *at))
        assert min(March.of(table, each).turns_needed() or 99 for each in others) == blue.turn
    assert f"reach “The bridge” on turn {blue.turn}" in verdict_sentence(table.board, verdict)
    assert find_problems(table.recast(View)) == []


def test_an_attack_on_hexes_keeps_to_them_and_to_what_is_owned():
    board = BOARD.with_grid("hex_pointy")
    made = make_table(SMALL_BOX, TableWish(board, "village", game="attack"), 1)
    table = made.scenario.recast(View)
    assert find_problems(table) == []
    assert made.used == SMALL_BOX.used_by(table.terrain, board)
    assert all(amount <= SMALL_BOX.by_id[id].owned for id, amount in made.used.items())
    assert made.verdict.marches == (Marches(table.sides[0], tuple(each.turn for each in first_arrivals(table))),)
    assert [zone.side for zone in table.zones if shapely.intersects_xy(zone.geometry, *table.objectives[0].at)] == [
        "red"
    ]
    assert min(zone.geometry.area for zone in table.zones) > 8 * board.cell**2
    assert all(hold_of(each, board.cells) for each in (*table.zones, *table.objectives))


def test_a_raid_at_a_small_scale_scatters_and_is_neither_hopeless_nor_free():
    board = Board(width=1800, height=1350, scale=1500, cell=152.4, table_unit="in")
    table, verdict = lay_raid(new_scenario("", board), random.Random(1), unwatched)
    squad = table.units[0]
    assert (squad.drop, board.on_table(verdict.drop.within)) == ("scatter_2d6", pytest.approx(6))
    target = Target.of(table, table.objectives[0].at, verdict.drop.within, "walk")
    assert jump_odds(table, squad, squad.jump, target=target).score(target) == pytest.approx(verdict.drop.fit)
    assert jump_odds(table, squad, squad.jump).score(None) == pytest.approx(verdict.drop.anywhere, abs=0.01)
    assert 0.35 < verdict.drop.fit / squad.size < 0.75
    assert find_problems(table.recast(View)) == []


def test_a_table_of_water_has_no_room_for_a_game():
    sea = new_scenario("", replace(BOARD, ground="sea"))
    with pytest.raises(InputError, match="too little dry ground"):
        lay_battle([sea], HILLS, "meeting", random.Random(1), Spared(), unwatched)
    with pytest.raises(InputError, match="too little dry ground"):
        lay_raid(sea, random.Random(1), unwatched)


def test_three_are_offered_and_a_seed_gives_each_back():
    wish, shares = TableWish(Board(width=90, height=90)), []
    offers = list(offer_tables(SMALL_BOX, wish, 7, shares.append))
    assert [each.seed for each in offers] == [7, 8, 9]
    assert len({each.scenario.terrain for each in offers}) == 3
    assert make_table(SMALL_BOX, wish, 8) == offers[1]
    assert shares == sorted(shares)
    assert [each.verdict.faults for each in offers] == [()] * 3


def test_a_kept_river_that_stops_is_a_fault():
    drawn = scenario("board: {width: 60, height: 60}\nterrain: [{type: river, path: '30,0 30,35', width: 6}]")
    made = make_table(HILLS, TableWish(drawn.board, kept=drawn.terrain), 1)
    assert made.verdict.faults == ("map",)
    assert made.sentence.startswith("Take care. River: It stops in open country")


def test_the_usual_sides_colours_are_adjectives_in_spanish():
    with speaking("es"):
        sides = (*new_scenario("", BOARD).sides, Side(id="x", name="Francia"))
        assert [zone_name(each) for each in sides] == ["Despliegue azul", "Despliegue rojo", "Despliegue de Francia"]


def test_judging_can_be_stopped():
    def stop(share):
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        make_table(SMALL_BOX, TableWish(BOARD, game="meeting"), 1, stop)

"""Taking things from one scenario into another."""

import math
from dataclasses import fields, replace

import pytest

from games import reopened, session_of
from jumpline.assets import example_paths
from jumpline.checks.scenario_checks import broken_references
from jumpline.editing import forces, library
from jumpline.editing.taking.copying import copy_things, with_all_under
from jumpline.formats.writing import scenario_text
from jumpline.model.board import Board
from jumpline.model.entities import Division, Side, Unit
from jumpline.model.formations import formations_above
from jumpline.model.scenario import new_scenario
from jumpline.problems import InputError
from jumpline.session.edit_commands import Paste
from jumpline.session.offer_to_take import offer_of
from jumpline.session.session import Session
from samples import MILL, scenario, view

CRETE = """format: 3
name: Crete
board: {width: 2700, height: 1800, scale: 1500, cell: 150}
public_details: [Weapons]
terrain_types: {olives: {name: Olives, difficulty: 2}}
drop_methods: {low: {name: Low, distance: 2d6}}
terrain: [{type: olives, outline: "1500,300 1800,300 1800,600"}]
sides:
  - {id: blue, name: Germans, colour: "#445566", blocks: true, deployment: open, briefing: Take the field}
  - {id: red, name: Kiwis, briefing: SECRET plan}
zones: [{id: zone-1, name: River bed, side: blue, outline: "0,0 900,0 900,900"}]
objectives: [{id: objective-1, name: Airfield, at: [600, 600]}]
divisions:
  - {id: first, name: First, side: blue, parent: storm, level: Battalion, commander: Koch}
  - {id: storm, name: Storm, side: blue, level: Regiment, commander: Meindl, objective: objective-1}
units:
  - {id: hq, name: HQ, side: blue, division: first, size: 60, at: [300, 300], footprint: [60, 30], frontage_each: 1.5,
     mp: 4, zone: zone-1, arrives: 1d6+2, roster: [Koch], details: {Weapons: MP40, Morale: A}}
  - {id: scouts, name: Scouts, side: blue, division: storm, figures: [[2400, 1500], [2445, 1500]]}
  - {id: ninth, name: Ninth, side: blue, size: 120, stands: 4, drop: low, jump: {start: [900, 900], heading: 90}}
  - {id: post, name: SECRET post, side: red, at: [1500, 1500], secret: true}
"""
SMALL = Board(width=121.92, height=91.44, table_unit="in")  # 4 × 3 ft at 1:100
SAME = "name: Other\nboard: {width: 2700, height: 1800, scale: 1500, cell: 150}\n"


def copied(*ids, source=CRETE):
    """Things by their ids, or terrain by its type, as they come off the clipboard."""
    whole = view(source)
    uids = {each.uid for each in whole.entities() if getattr(each, "id", getattr(each, "type", "")) in ids}
    return reopened(copy_things(whole, with_all_under(whole, uids)))


def paste(into, part, **choices):
    session = session_of(into) if isinstance(into, str) else into
    return session, session.apply(Paste(part, **choices)).notice or ""


def fresh(board=SMALL):
    return Session(new_scenario("New", board))


def table_sizes(content):
    return [
        unit.footprint and [round(content.board.table_mm(each), 1) for each in unit.footprint] for unit in content.units
    ]


@pytest.mark.parametrize("keeps_places", [True, False])
@pytest.mark.parametrize("path", sorted(example_paths()), ids=lambda path: path.stem)
def test_each_examples_armies_come_whole_to_a_smaller_table_as_one_step(path, keeps_places):
    source = Session.open(path).view
    part = reopened(copy_things(source, with_all_under(source, {side.uid for side in source.sides})))
    session, _said = paste(fresh(), part, keeps_places=keeps_places)
    new = session.view
    assert [replace(side, id="") for side in new.sides] == [replace(side, id="") for side in source.sides]
    on_the_map = {"at", "figures", "jump", "footprint", "frontage_each", "name_offset", "group"}
    restated = {"uid", "side", "zone", "entry", "objective", "size", "stands", "shown_as", "starts"}
    for old, unit in zip(source.units, new.units, strict=True):
        for key in {each.name for each in fields(Unit)} - on_the_map - restated:
            assert getattr(unit, key) == getattr(old, key), key
        assert (unit.strength, unit.jumps) == (old.strength, old.jumps)
        assert new.find(Side, unit.side).title == source.find(Side, old.side).title
        assert all(map(new.board.holds, unit.positions))
    assert [(each.id, each.title, each.parent) for each in new.divisions] == [
        (each.id, each.title, each.parent) for each in source.divisions
    ]
    assert table_sizes(new) == table_sizes(source)
    assert not list(broken_references(reopened(session.scenario)))
    session.step(-1)
    assert session.scenario == fresh().scenario


def test_a_unit_brings_its_formations_side_and_columns_but_no_briefing():
    session, said = paste(fresh(), copied("hq"))
    new = session.view
    (unit,) = new.units
    chain = [(each.name, each.level, each.commander) for each in formations_above(new, unit.division)]
    assert chain == [("First", "Battalion", "Koch"), ("Storm", "Regiment", "Meindl")]
    assert new.sides[0] == replace(view(CRETE).sides[0], briefing="")
    assert (new.public_details, unit.details["Morale"], unit.roster) == (("Weapons",), "A", ("Koch",))
    assert (unit.at, unit.footprint, unit.frontage_each, unit.mp) == ((20, 20), (4, 2), 0.1, 4)
    assert unit.arrives == view(CRETE).units[0].arrives
    for words in ("Blue → Germans", "1:1500 → 1:100", "none: River bed", "none: Airfield"):
        assert words in said


def test_the_second_side_takes_over_red_and_so_keeps_its_usual_colour():
    assert [side.name for side in paste(fresh(), copied("post"))[0].view.sides] == ["Blue", "Kiwis"]


def test_a_second_helping_joins_the_side_and_the_formations():
    session, _said = paste(fresh(), copied("hq"))
    _session, said = paste(session, copied("blue"))
    new = session.view
    assert ([side.name for side in new.sides], len(new.divisions)) == (["Germans", "Red"], 2)
    assert [unit.id for unit in new.units] == ["hq", "hq-2", "scouts", "ninth"]
    assert new.sides[0].briefing == "Take the field"
    assert "a second time: HQ." in said


def test_what_is_here_is_never_overwritten():
    here = """sides: [{id: g, name: germans, briefing: Mine}]
divisions: [{id: x, name: Storm, side: g, commander: Ramcke}, {id: first, name: Elsewhere, side: g}]
units: [{id: a, side: g, size: 3, details: {Weapons: Rifles, Morale: B}}]
public_details: [Morale]
"""
    session, said = paste(SAME + here, copied("blue"))
    new = session.view
    assert new.sides == view(SAME + here).sides
    assert (new.find(Division, "x").commander, new.find(Division, "x").level) == ("Ramcke", "Regiment")
    assert [each.id for each in formations_above(new, new.find(Unit, "hq").division)] == ["first-2", "x"]
    assert new.public_details == ("Morale",)
    for words in ("briefing that they have here", "stay as they are: Storm", "see them: Weapons", "see them: Morale"):
        assert words in said


def test_an_army_joins_the_side_that_he_says_or_stays_its_own():
    here = SAME + "sides: [{id: a, name: Italians}, {id: b, name: Germans}]\n"
    assert paste(here, copied("hq"), joins={"blue": "a"})[0].view.units[0].side == "a"
    assert len(paste(here, copied("hq"), joins={"blue": None})[0].view.sides) == 3


def test_places_are_matched_by_name_and_never_by_a_stock_id_or_to_the_enemys():
    here = SAME + "sides: [{id: g, name: Germans}, {id: k}]\nobjectives: [{id: o, name: airfield, at: [1, 1]}]\n"
    zones = "zones: [{id: zone-1, name: Hill, outline: '0,0 9,0 9,9'},"
    zones += " {id: z, name: River bed, side: k, outline: '0,0 9,0 9,9'}]\n"
    session, said = paste(here + zones, copied("hq"))
    assert (session.view.units[0].zone, session.view.find(Division, "storm").objective) == (None, "o")
    assert "yours of the same name: Airfield" in said
    assert paste(here + zones, copied("hq", "zone-1"))[0].view.units[0].zone == "zone-2"


def test_a_type_or_method_that_differs_comes_once_as_its_own():
    here = "terrain_types: {olives: {name: Olives, difficulty: 5}}\ndrop_methods: {low: {name: Low, distance: d6}}\n"
    session, said = paste("board: {width: 180, height: 120}\n" + here, copied("ninth", "olives"))
    paste(session, copied("ninth", "olives"))
    new = session.view
    assert [(each.title, each.difficulty) for each in new.terrain_types] == [("Olives", 5), ("Olives (Crete)", 2)]
    assert [(each.title, each.distance.text) for each in new.drop_methods] == [("Low", "d6"), ("Low (Crete)", "2d6")]
    assert {unit.drop for unit in new.units} | {shape.type for shape in new.terrain} == {"low-2", "olives-2"}
    assert new.terrain[0].bounds == (100, 20, 120, 40)
    for words in ("own: Olives (Crete)", "own: Low (Crete)", "keep their metres"):
        assert words in said


@pytest.mark.parametrize(("here", "title"), [("", "Olive grove"), ("Olivar", "Olivar")])
def test_a_renamed_type_never_goes_back_to_its_built_in_name(here, title):
    board = "board: {width: 180, height: 120}\n"

    def renamed(name):
        return f"terrain_types: {{orchard: {{name: {name}, difficulty: 1.5, cover: 3, visibility: 30}}}}\n"

    source = session_of(board + renamed("Olive grove") + "terrain: [{type: orchard, outline: '0,0 9,0 9,9'}]").view
    piece = library.as_piece(source, {source.terrain[0].uid}, "Grove")
    session, _said = paste(board + (renamed(here) if here else ""), piece)
    paste(session, piece)
    first, second = (session.view.types[each.type] for each in session.view.terrain)
    assert (first, first.title, first.look or first.id) == (second, title, "orchard")


def test_what_would_hang_over_the_edge_slides_on_and_keeps_its_spacing():
    (unit,) = paste(fresh(), copied("scouts"))[0].view.units
    assert len(unit.figures) == 2
    assert math.dist(*unit.figures) == pytest.approx(3)
    assert all(map(SMALL.holds, unit.figures))


def test_an_army_wider_than_the_table_leaves_its_flanks_in_the_tray():
    session, said = paste(fresh(), copied("blue"))
    assert [bool(unit.positions or unit.jump) for unit in session.view.units] == [False, False, True]
    assert "wait in the tray: HQ, Scouts." in said


def test_units_in_the_tray_are_placed_as_they_were_shown_and_gain_no_strength():
    board = Board(width=2700, height=1800, scale=1500)
    session, said = paste(fresh(board), copied("blue", "red"), keeps_places=False)
    _hq, scouts, ninth, post = session.view.units
    assert len(forces.place_unit(board, scouts, (90, 90)).figures) == 2
    assert (ninth.jumps, ninth.jump, ninth.size, post.size) == (True, None, 120, None)
    assert "4 units wait in the tray." in said


def test_what_a_side_takes_joins_it_and_changes_nothing_of_the_enemys():
    session, said = paste(session_of(MILL, "red"), copied("blue", "red"), keeps_places=False)
    full = session.scenario
    assert {each.side for each in (*full.units[-4:], *full.divisions[-2:])} == {"red"}
    assert (full.sides[0], len(full.sides), full.public_details) == (scenario(MILL).sides[0], 2, ())
    assert "stay private" in said


def test_a_copy_holds_only_what_was_chosen_and_what_it_needs():
    assert "SECRET" not in scenario_text(copied("blue"))[0]
    assert "SECRET plan" not in scenario_text(copied("post"))[0]


def test_a_side_is_offered_only_its_own_from_its_own_scenario():
    mine = view(CRETE, "blue")
    offer = offer_of(scenario(CRETE), mine, is_open_file=False)
    assert [each.id for each in (*offer.sides, *offer.units)] == ["blue", "hq", "scouts", "ninth"]
    other = scenario(CRETE.replace("name: Crete", "name: Other"))
    assert [len(offer_of(other, mine, is_open_file=each).sides) for each in (False, True)] == [2, 1]
    with pytest.raises(InputError, match="no sides, units"):
        offer_of(scenario(SAME), mine, is_open_file=False)


def test_a_ready_made_piece_brings_no_army_and_is_placed_twice_without_remark():
    source = view(CRETE)
    piece = library.as_piece(source, {source.find(Unit, "scouts").uid}, "Scouts")
    session = fresh()
    said = [paste(session, library.fit_piece(piece, SMALL, (50, 50), "red"))[1] for _time in range(2)]
    assert (said, session.view.sides, session.view.divisions) == (["", ""], fresh().view.sides, ())
    assert [unit.side for unit in session.view.units] == ["red", "red"]

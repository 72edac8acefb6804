"""Units as their designer counts them: strengths, stands, symbols and frontages."""

from dataclasses import replace

import pytest

from games import reopened, session_of
from jumpline.drawing.marks import Group
from jumpline.drawing.pieces import piece_marks
from jumpline.editing import forces, frontages
from jumpline.formats.reading import read_scenario
from jumpline.formats.scenario_schema import lowest_format
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.sizes import Sizes
from jumpline.model.strength import share_of_stands, strength_text, total_text
from jumpline.model.unit_kinds import symbol_kind
from jumpline.problems import InputError
from jumpline.session.edit_commands import Replace
from jumpline.session.forces_commands import SetForUnits
from jumpline.session.game_commands import BeginGame
from jumpline.sheets.pack.forces import order_of_battle
from reading_sheets import tables_in
from samples import scenario, view

SIDES = "sides: [{id: b}, {id: r}]\n"
BATTLE = "board: {width: 2700, height: 1800, scale: 1500, cell: 150}\n" + SIDES
SKIRMISH = "board: {width: 180, height: 120}\n" + SIDES
ARMY = (
    BATTLE
    + """divisions: [{id: d, name: Advance Guard, side: b}]
units:
  - {id: line, side: b, division: d, kind: Grenadiers, symbol: infantry, size: 485, stands: 3, at: [300, 300]}
  - {id: light, side: b, division: d, size: 694, stands: 4, at: [600, 300]}
  - {id: guns, side: b, division: d, kind: artillery, size: 3, counted_in: Guns}
  - {id: mules, side: b, kind: supply, size: 40, counted_in: mules}
"""
)
IN_AND_OUT = (("a", ", division: d"), ("z", ""))


def one(keys, board=BATTLE):
    whole = scenario(f"{board}units: [{{id: a, side: b, {keys}}}]\n")
    return whole.board, whole.units[0]


def test_a_total_never_adds_guns_to_men():
    units = scenario(ARMY).units
    assert total_text(units) == "1179 men, 3 guns, 40 mules"
    assert [total_text(units[:2], bare_men=True), strength_text(units[2])] == ["1179", "3 guns"]
    assert strength_text(one("at: [5, 5], stands: 4")[1]) == ""


def test_the_pack_has_a_column_for_each_thing_counted():
    army = view(ARMY)
    [[head, _mules, guard, line, _light, guns, total]] = tables_in(order_of_battle(army, army.sides[0]))
    assert head == ["Unit", "Kind", "Men", "Guns", "Mules", "Stands"]
    assert (guard[2:], total[2:]) == (["1179", "3", "", "7"], ["1179", "3", "40", "7"])
    assert (line[1:], guns[2:4]) == (["Grenadiers", "485", "", "", "3"], ["", "3"])


@pytest.mark.parametrize(
    "keys",
    [
        "counted_in: guns",
        "stands: 2",
        "shown_as: symbol",
        "symbol: Anti-Aircraft",
        "frontage_each: 2",
        "drop: glider_each",
    ],
)
def test_each_new_key_is_saved_in_format_3(keys):
    whole = scenario(f"{BATTLE}units: [{{id: a, size: 4, {keys}}}]\n")
    assert (lowest_format(whole), reopened(whole).units[0].details) == (3, {})
    assert replace(reopened(whole).units[0], uid=0) == replace(whole.units[0], uid=0)


@pytest.mark.parametrize("keys", ["stands: three of them", "symbol: a red star", "shown_as: blocks", "counted_in: 7"])
def test_an_older_files_own_key_of_the_same_name_still_opens(keys):
    source = read_scenario(f"{BATTLE}units: [{{id: a, size: 4, {keys}}}]\n")
    assert (lowest_format(source.scenario), source.scenario.units[0].figure_count) == (1, 4)


@pytest.mark.parametrize(
    ("board", "keys", "figures"),
    [
        (BATTLE, "size: 40", 0),
        (BATTLE, "size: 8", 0),
        (BATTLE, "size: 8, shown_as: figures", 8),
        (BATTLE, "size: 120, stands: 4, shown_as: figures", 4),
        (SKIRMISH, "size: 8", 8),
        (SKIRMISH, "size: 41, shown_as: figures", 41),
        (SKIRMISH, "size: 8, shown_as: symbol", 0),
        (SKIRMISH, "size: 3, counted_in: guns", 0),
    ],
)
def test_a_unit_is_placed_as_its_author_says_or_else_as_suits_the_scale(board, keys, figures):
    board, unit = one(keys, board)
    placed = forces.place_unit(board, unit, (90, 60))
    assert (len(placed.figures), placed.is_stand, placed.strength) == (figures, not figures, unit.strength)
    assert placed.unplaced().soldier_count == len(placed.positions)


def test_changing_how_a_unit_is_shown_keeps_its_place_and_strength():
    board, unit = one("size: 8, at: [300, 200]")
    figures = forces.with_showing(board, unit, "figures")
    back = forces.with_showing(board, figures, "symbol")
    assert (len(figures.figures), figures.at, back.strength, back.figures) == (8, None, 8, ())
    assert back.at == pytest.approx(figures.centre)
    with pytest.raises(InputError, match="Say how many stands"):
        forces.with_showing(board, replace(unit, size=1810), "figures")


@pytest.mark.parametrize(
    ("keys", "symbols", "figures"),
    [
        ("size: 8, at: [300, 200], shown_as: figures", 0, 8),
        ("figures: [[100, 100], [200, 100]], shown_as: symbol", 1, 0),
        ("size: 90, stands: 2, figures: [[100, 100], [200, 100]], shown_as: symbol", 2, 2),
    ],
)
def test_a_typed_unit_is_drawn_as_it_says(keys, symbols, figures):
    seen = view(f"{BATTLE}units: [{{id: a, side: b, {keys}}}]\n")
    [unit] = seen.units
    marks = piece_marks(seen, unit)
    assert sum(isinstance(mark, Group) for mark in marks) == symbols
    assert len(unit.figures_shown(Sizes.of(seen.board))) == figures


def test_stands_and_strength_change_apart():
    board, unit = one("size: 120, stands: 3, figures: [[100, 100], [200, 100], [300, 100]]")
    stronger, more = forces.with_strength(board, unit, 150), forces.with_stands(board, unit, 5)
    assert [(each.strength, len(each.figures)) for each in (stronger, more)] == [(150, 3), (120, 5)]
    fewer = forces.with_figures(unit, unit.figures[:2])
    assert (fewer.stands, fewer.strength) == (2, 120)


def test_a_new_unit_suits_the_scale():
    sizes = [forces.new_unit(one("size: 1", board)[0]) for board in (SKIRMISH, BATTLE, BATTLE.replace("1500", "3000"))]
    assert sizes == [{"size": 10}, {"size": 120, "shown_as": "symbol"}, {"size": 600, "shown_as": "symbol"}]


def test_the_authors_word_and_the_symbol_are_set_apart():
    _board, unit = one("size: 400, kind: Grenadiers")
    with_symbol = forces.with_symbol(unit, "light_infantry")
    assert (with_symbol.kind_title, with_symbol.symbol_name) == ("Grenadiers", "light_infantry")
    assert forces.with_kind(with_symbol, "Hussars").symbol_name == "light_infantry"


@pytest.mark.parametrize(
    ("was", "word", "symbol"),
    [
        ("infantry", "Tanques", "armour"),
        ("infantry", "Flak pesada", "anti_aircraft"),
        ("infantry", "Cazadores paracaidistas", "paratroops"),
        ("paratroops", "Airlanding rifles", "glider"),
        ("paratroops", "75mm pack howitzers", "artillery"),
        ("paratroops", "Parachute engineers", "paratroops"),
        ("paratroops", "Light company", "paratroops"),
        ("cavalry", "Guard", "cavalry"),
        ("cavalry", "Wargs", "cavalry"),
    ],
)
def test_a_typed_word_brings_the_symbol_that_it_suggests(was, word, symbol):
    renamed = forces.with_kind(one(f"size: 30, kind: {was}")[1], word)
    assert (renamed.kind, renamed.symbol_name, renamed.jumps) == (word, symbol, symbol in ("paratroops", "glider"))


def test_paratroops_who_are_made_glider_troops_stay_in_the_air():
    _board, unit = one("size: 120, stands: 4, kind: Fallschirmjäger, symbol: paratroops")
    changed = forces.with_symbol(unit, "glider")
    assert (changed.jumps, changed.drop) == (True, "glider_each")


@pytest.mark.parametrize("word", ["Fallschirmjäger", "Parachute engineers"])
def test_paratroops_under_another_name_still_jump(word):
    _board, unit = one("size: 10, kind: paratroops, jump: {start: [5, 5], heading: 90}")
    renamed = forces.with_kind(unit, word)
    assert (renamed.jump, renamed.symbol, forces.with_kind(renamed, "infantry").jump) == (unit.jump, "paratroops", None)


def test_the_longest_name_in_a_word_gives_its_symbol():
    words = ["British light infantry", "Horse Artillery", "Heavy machine gun", "Artillery headquarters", "Wargs"]
    assert list(map(symbol_kind, words)) == [
        "light_infantry",
        "horse_artillery",
        "machine_gun",
        "headquarters",
        "wargs",
    ]


def test_frontages_follow_strengths_and_keep_the_whole_front():
    army = scenario(ARMY)
    sizes = Sizes.of(army.board)
    units = [replace(unit, footprint=(100, 30)) for unit in army.units[:2]]
    line, light = frontages.with_frontage_following(army.board, units, on=True)
    fronts = [unit.stand_size(sizes)[0] for unit in (line, light)]
    assert (sum(fronts), fronts[0] / fronts[1]) == pytest.approx((200, 485 / 694), rel=1e-4)
    halved = forces.with_strength(army.board, light, 347)
    assert halved.stand_size(sizes) == pytest.approx((fronts[1] / 2, 30))
    [fixed] = frontages.with_frontage_following(army.board, [halved], on=False)
    assert forces.with_strength(army.board, fixed, 9).stand_size(sizes) == halved.stand_size(sizes)


def test_a_company_that_is_given_an_aim_point_lands_a_glider_to_a_stand():
    session = session_of(BATTLE + "units: [{id: a, name: Koch, side: b, kind: glider, size: 120}]\n")
    aimed = replace(session.view.units[0], drop="glider", jump=JumpLine(start=(900, 900), heading=0))
    notice = session.apply(Replace(aimed))
    unit = session.view.require(Unit, "a")
    assert (unit.strength, unit.stands, unit.drop) == (120, 4, "glider_each")
    assert "Koch (4 stands)" in str(notice)


def test_the_first_stands_take_the_odd_men():
    _board, unit = one("size: 110, stands: 4")
    assert [share_of_stands(unit, [number]) for number in (1, 2, 3, 4)] == [28, 28, 27, 27]


def test_units_that_cannot_join_another_sides_formation_are_named():
    session = session_of(ARMY + "  - {id: foe, name: Chasseurs, side: r, size: 300}\n")
    notice = session.apply(SetForUnits({unit.uid for unit in session.view.units}, "division", "d"))
    assert [unit.id for unit in session.view.units if unit.division is None] == ["foe"]
    assert "stay as they were: Chasseurs" in str(notice)


def test_a_formation_with_the_same_dice_arrives_together():
    units = (f"{{id: {id}{n}, side: b, size: 9, arrives: 1d20+1{more}}}" for n in range(5) for id, more in IN_AND_OUT)
    session = session_of(f"{BATTLE}divisions: [{{id: d, side: b}}]\nunits: [{', '.join(units)}]\n")
    session.apply(BeginGame("one"))
    turns = [{state.arrives for state in session.scenario.game.units if state.id[0] == id} for id, _more in IN_AND_OUT]
    assert (len(turns[0]), len(turns[1]) > 1, None in turns[0]) == (1, True, False)


def test_a_battery_counted_in_men_adds_its_guns_to_the_one_column_of_guns():
    army = view(ARMY + "  - {id: horse, side: b, size: 110, details: {Guns: 6}}\n")
    [[head, _mules, horse, *_rest, total]] = tables_in(order_of_battle(army, army.sides[0]))
    assert (head[2:], horse[2:4], total[2:4]) == (["Men", "Guns", "Mules", "Stands"], ["110", "6"], ["1289", "9"])


@pytest.mark.parametrize(
    ("others", "frontage"), [("", 55), (", {id: b, size: 2, counted_in: guns, frontage_each: 20}", 120)]
)
def test_a_unit_recounted_in_guns_does_not_keep_the_front_of_men(others, frontage):
    session = session_of(f"{BATTLE}units: [{{id: a, size: 110, at: [99, 99], frontage_each: 0.5}}{others}]\n")
    session.apply(SetForUnits({session.view.units[0].uid}, "size", (6, "guns")))
    assert session.view.units[0].stand_size(Sizes.of(session.view.board))[0] == pytest.approx(frontage, abs=0.001)


def test_a_company_recounted_in_guns_has_no_more_stands_than_guns():
    session = session_of(BATTLE + "units: [{id: a, size: 117, stands: 4}]\n")
    session.apply(SetForUnits({session.view.units[0].uid}, "size", (3, "guns")))
    assert (session.view.units[0].strength, session.view.units[0].stands) == (3, 3)

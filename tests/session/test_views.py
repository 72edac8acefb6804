from dataclasses import replace

from games import (
    RAID,
    WINDY,
    against_the_real_table,
    begun,
    next_turn,
    on_to,
    outcomes,
    raid,
    reopened,
    seen_by,
    session_of,
    unit,
)
from jumpline.assets import shipped
from jumpline.formats.reading import read_file
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Unit
from jumpline.model.game import DivisionInPlay, Landing, UnitInPlay
from jumpline.model.ground import terrain_of
from jumpline.model.played import played
from jumpline.model.view import PUBLIC, TABLE
from jumpline.rules.jump.messages import landing_story
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.resolution import resolve_game
from jumpline.session.dice_commands import Activate, AnswerCapture, ChooseMan, Roll
from jumpline.session.game_commands import EndStep
from jumpline.session.march_commands import GiveOrder, MarchAlong
from jumpline.session.results import results_of
from jumpline.session.setup_commands import Deploy
from jumpline.session.views import as_file, view_as
from samples import MILL, scenario


def test_a_side_knows_only_what_is_listed():
    view = view_as(scenario(MILL), "blue")
    assert "secret" not in repr(view).lower().replace("secret=false", "")
    assert view.find(Unit, "picket") == Unit(id="picket", side="red", kind="infantry", size=2, zone="village")
    assert view.find(Unit, "reserve") == Unit(id="reserve", side="red", size=4)
    assert view.sides[0].briefing == "Take the mill"


def test_a_side_sees_its_own_secrets_but_not_the_umpires():
    text, _kept = scenario_text(as_file(view_as(scenario(MILL), "red")))
    assert all(word in text for word in ("sniper", "mines", "lair", "tunnel", "SECRET orders"))
    assert not any(word in text for word in ("cache", "umpire", "fog", "jump:", "Take the mill", "relief"))


def test_open_deployment_shows_positions_but_no_secret_unit():
    view = view_as(scenario(MILL.replace("name: Garrison", "deployment: open")), "blue")
    assert [(unit.id, unit.positions) for unit in view.units if unit.side == "red"] == [
        ("picket", ((112, 58), (114, 63))),
        ("reserve", ()),
    ]


def test_hidden_deployment_shows_only_after_the_reveal_and_then_only_where_it_stands():
    session = raid("deploy")
    session.apply(Deploy(unit(session, "picket").moved((5, 0))))
    hidden = view_as(session.scenario, "blue")
    assert [each.positions for each in (*hidden.units, *played(hidden).units) if each.side == "red"] == [()] * 4
    session.apply(EndStep())
    shown = view_as(session.scenario, "blue")
    assert (
        shown.require(Unit, "picket").figures == played(shown).require(Unit, "picket").figures == ((36, 42), (65, 50))
    )


def test_an_enemy_on_the_real_table_never_shows_its_set_up():
    session = seen_by(against_the_real_table(), "blue")
    assert session.view.require(Unit, "picket").positions == ()


def test_a_unit_is_seen_from_the_turn_on_which_it_arrives():
    session, seen = raid("jump", "blue"), []
    for _turn in range(4):
        patrol = played(session.view).require(Unit, "patrol")
        seen.append((patrol.arrives, len(patrol.positions)))
        next_turn(session)
    assert seen == [(2, 0), (3, 0), (3, 2), (3, 2)]


def test_the_french_do_not_see_the_late_hussars():
    full = read_file(shipped("scenarios", "quatre-bras.yaml")).scenario
    late = [each for each in full.units if each.arrives > 1 and each.side != "french"]
    assert late and all(each.positions for each in late)
    assert not any(view_as(full, "french").require(Unit, each.id).positions for each in late)


def test_after_the_reveal_a_sides_odds_are_the_umpires_now_and_an_estimate_later():
    open_game = "\n".join(line for line in RAID.splitlines() if "secret: true" not in line or "objectives" in line)
    umpire, blue = (played(raid("jump", viewer, open_game).view) for viewer in (None, "blue"))
    true, seen = (jump_odds(now, now.units[0], now.units[0].jump, jumps=0) for now in (umpire, blue))
    assert (true.men == seen.men).all() and not seen.estimated
    assert jump_odds(blue, blue.units[1], blue.units[1].jump, jumps=0).estimated


def test_a_flown_line_is_public_and_an_unflown_one_is_not():
    session = raid("rolled", "red", RAID.replace("name: Able,", "name: Able, secret: true,"))
    now = played(session.view)
    assert (now.require(Unit, "able").jump.start, now.require(Unit, "baker").jump) == ((30, 40), None)
    assert outcomes(session.view) == ["captured", "captured", "drowned", "unhurt"]
    assert raid("jump", "red", RAID.replace("name: Able,", "name: Able, secret: true,")).view.find(Unit, "able") is None


def test_a_side_learns_what_its_men_met_and_no_more():
    now = played(view_as(reopened(as_file(raid("rolled", "blue").view)), "blue"))
    stories = [landing_story(now, man) for man in resolve_game(now)]
    assert stories[0].endswith("A soldier of Picket takes him prisoner.")
    assert stories[1].endswith("He is taken prisoner.")
    assert stories[2].endswith("Flooded pit. He drowns.")
    assert ("SECRET" in repr(now), len(now.terrain), now.game.seed) == (False, 1, 1)
    assert [each.man for each in now.game.unit("able").landings] == [3]


def test_whether_a_unit_jumps_is_known_to_everyone():
    units = """
  - {id: guard, side: red, kind: paratroops, at: [5, 5]}
  - {id: glider, side: red, kind: infantry, size: 3, jump: {start: [1, 1], heading: 0}}
"""
    seen = reopened(as_file(view_as(scenario(RAID.rstrip() + units), "blue")))
    assert [(each.jumps, each.jump, each.positions) for each in seen.units[-2:]] == [
        (False, None, ()),
        (True, None, ()),
    ]


def test_an_open_sides_stand_is_seen_whole_before_and_after_it_marches():
    text = RAID.replace("name: Airborne", "name: Airborne, colour: '#123456', deployment: open")
    session = raid("moves", text=text.replace("mp: 6", "mp: 6, facing: 30, footprint: [8, 4]"))
    session.apply(MarchAlong(unit(session, "horse"), [(0, 7), (1, 7), (1, 6)]))
    seen = view_as(session.scenario, "red")
    assert seen.sides[0] == session.view.sides[0]
    assert seen.require(Unit, "horse") == replace(
        session.view.require(Unit, "horse"), mp=None, size=1, shown_as="symbol"
    )
    assert seen.game.unit("horse") == UnitInPlay(id="horse", at=(15, 65), facing=0, moved=1)


def test_a_side_sees_its_own_orders_unless_they_name_a_secret():
    session = begun()
    for id, objective in (("picket", "cache"), ("horse", "cache"), ("able", "gate")):
        session.apply(GiveOrder(unit(session, id), objective))
    session.apply(GiveOrder(unit(session, "picket"), "gate", whole_division=True))
    blue, red = (view_as(session.scenario, side).game for side in ("blue", "red"))
    assert (blue.unit("able").objective, blue.unit("horse").objective, blue.divisions) == ("gate", None, ())
    assert blue.unit("picket").objective is None
    assert red.units == (UnitInPlay(id="picket", objective="cache"),)
    assert red.divisions == (DivisionInPlay(id="guards", objective="gate"),)


def test_objectives_made_for_orders_are_numbered_by_what_the_side_knows():
    session = begun()
    for id in ("picket", "horse"):
        session.apply(GiveOrder(unit(session, id), (5.0, 25.0)))
    assert [each.name for each in view_as(session.scenario, "blue").game.objectives] == ["Objective 1"]


def test_the_enemy_sees_what_the_table_has_settled():
    session = against_the_real_table()
    for command in (Roll((2, 2, 2)), Roll((2, 2, 2))):
        session.apply(command)
    for number, captured in ((1, True), (2, False)):
        session.apply(AnswerCapture(unit(session, "able"), number, captured))
    state = view_as(session.scenario, "red").game.unit("able")
    assert (state.captured, state.free) == ((1,), (2,))


def test_a_secret_captor_is_not_named_after_he_has_moved_or_while_another_stands_near():
    session = raid("moves", text=RAID.replace("[60, 50]", "[37, 44]"))
    session.apply(Deploy(unit(session, "sniper").moved((30, 30))))
    assert session.scenario.game.unit("able").landings[0].captor == "sniper"
    seen = view_as(session.scenario, "blue")
    assert (outcomes(seen)[:2], "sniper" in repr(seen)) == (["captured"] * 2, False)
    assert [bool(man.captor) for man in results_of(seen).values()] == [True, False, False, False]


def test_secret_terrain_of_a_built_in_type_is_named_in_the_readers_language():
    seen = raid("rolled", "blue", RAID.replace("type: pit", "type: sea")).view
    assert seen.game.unit("able").landings == (Landing(man=3, ground="deep_water", terrain="sea"),)


def test_a_view_shares_what_it_can_so_that_caches_hold():
    full = scenario(RAID.replace(", side: red, secret: true, outline", ", outline"))
    assert terrain_of(view_as(full, "blue")) is terrain_of(full)


def test_the_table_sees_a_squads_line_once_it_is_activated_and_the_enemys_file_only_when_it_rolls():
    session = on_to(begun(WINDY.replace("size: 4,", "size: 4, roster: [Ann, Bo, Cy, Di],")), 1, "jump", None)
    before = [session.played_view(side) for side in ("red", PUBLIC)]
    assert ("Ann" in repr(session.played_view(TABLE)), lines_on_the_table(session)) == (False, [])
    for command in (Activate(unit(session, "able")), ChooseMan(3)):
        session.apply(command)
    assert [session.played_view(side) for side in ("red", PUBLIC)] == before
    assert session.played_view("blue").game.activated == ("able",)
    assert lines_on_the_table(session) == ["able"], "Baker's is still unflown"
    assert played(session.played_view(TABLE)).require(Unit, "able").man_called(1) == "1 (Cy)"
    session.apply(Roll())
    assert session.played_view("red").game.activated == ("able",)
    assert "SECRET" not in repr(session.played_view(TABLE))


def lines_on_the_table(session):
    return [each.id for each in played(session.played_view(TABLE)).units if each.jump]


def test_a_past_turn_shows_no_enemy_who_was_hidden_then():
    text = "board: {width: 90, height: 60}\nsides: [{id: blue}, {id: red}, {id: green, deployment: open}]\nunits:\n"
    session = begun(text + "".join(f"  - {{id: {id}, side: {id}, at: [5, 5]}}\n" for id in ("blue", "red", "green")))
    (past,) = next_turn(session).played_view("blue").game.past
    assert [each.id for each in past.units] == ["blue", "green"]


def test_the_public_sees_a_sides_secrets_only_if_there_is_no_other_side():
    text = "board: {width: 90, height: 60}\nunits: [{id: spy, side: a, at: [5, 5], secret: true}]\nsides: "
    seen = [session_of(text + sides).played_view(PUBLIC) for sides in ("[{id: a}]", "[{id: a}, {id: b}]")]
    assert [(len(view.units), view.view_of) for view in seen] == [(1, PUBLIC), (0, PUBLIC)]


def test_a_drop_method_that_only_a_secret_unit_uses_is_hidden():
    session = session_of(
        WINDY.replace("size: 4,", "size: 4, secret: true, drop: own,") + "drop_methods: {own: {distance: d6}}"
    )
    assert [len(session.played_view(side).drop_methods) for side in ("blue", "red")] == [1, 0]

"""A side that Jumpline plays, and finding hidden figures by sight."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
import shapely

from games import AMBUSH, WINDY, log_of, mailed, play_step, reopened, seen_by, session_of, standing, unit
from jumpline.checks.scenario_checks import misplaced_units
from jumpline.editing import game_state
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.ground import terrain_of
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import PUBLIC, TABLE
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.rules.jump.aftermath import aftermath
from jumpline.rules.jump.messages import placing_text
from jumpline.rules.jump.order_of_play import next_to_jump, unanswered
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play.messages import found_places, log_lines
from jumpline.rules.play.recap import table_now, table_on_turn
from jumpline.rules.play.reminders import reminders
from jumpline.rules.sight.lines import judge_line
from jumpline.session.dice_commands import Activate, HoldBack, Roll
from jumpline.session.figure_commands import MoveFigures, RemoveFigure, SetWounds
from jumpline.session.game_commands import BeginGame, EndStep, FinishGame, KeepTrack, Reveal
from jumpline.session.screens import first_viewer
from jumpline.session.session import Session
from jumpline.session.setup_commands import Deploy, SetLine, SetWind
from jumpline.session.solo_commands import HaveMenHere, LetJumplineChoose, ShowUnit
from jumpline.session.views import view_as
from other_secrets import all_that_is_shown, with_other_secrets
from planning_samples import FIELD
from three_sides import played_on

WEST = (10.0, 20.0)


def chosen(text, side, seed=1):
    session = session_of(text, TABLE)
    session.apply(BeginGame("game", seed=seed, jumpline_plays=(side,)))
    session.apply(LetJumplineChoose())
    return session.scenario


chosen_once = cache(chosen)


def ambush(viewer="blue", *, by_mail=False, text=AMBUSH):
    session = session_of(text)
    session.apply(BeginGame("game", by_mail))
    while session.scenario.game.step == "deploy":
        session.apply(EndStep())
    return seen_by(session, viewer)


def test_only_the_figures_in_sight_are_revealed_and_they_stay_so_in_files():
    session = ambush()
    assert session.apply(HaveMenHere("blue", WEST)).notice == "Seen from there: Band (2), Gun."
    assert session.undo_label is None
    assert log_of(session)[-1].startswith("Turn 1: Column looked from a place that stays secret")
    for each in (session, Session(reopened(session.scenario), TABLE), mailed(session, "blue")):
        assert standing(each, "band") == {1: (57, 30), 2: (57, 70)}
        assert standing(each, "gun") == {1: (58, 50)}
    assert "90" not in scenario_text(mailed(session, "blue").scenario)[0].partition("game:")[0]
    assert session.view == view_as(with_other_secrets(session.scenario, "blue"), "blue")
    assert session.apply(HaveMenHere("blue", WEST)).notice == "Nobody new is seen from there."


def test_secret_terrain_blocks_the_view_and_is_not_named():
    wall = 'terrain:\n  - {type: woods, side: red, secret: true, outline: "25,0 50,0 50,80 25,80"}\n'
    session = ambush(text=AMBUSH.replace("terrain:\n", wall))
    assert session.apply(HaveMenHere("blue", WEST)).notice == "No hidden enemy is seen from there."
    assert not session.view.find(Unit, "gun")


def test_a_loss_falls_on_the_figure_that_was_found_and_the_lost_are_not_seen():
    session = ambush()
    session.apply(HaveMenHere("blue", WEST))
    band = session.view.require(Unit, "band")
    session.apply(RemoveFigure(band, 1))
    session.apply(SetWounds(band, 2, 1))
    assert [(each.man, each.removed) for each in session.scenario.game.unit("band").fates] == [(2, True), (4, False)]
    assert standing(session, "band") == {2: (57, 70)}
    umpire = ambush(None)
    umpire.apply(RemoveFigure(unit(umpire, "band"), 2))
    assert umpire.apply(HaveMenHere("blue", WEST)).notice == "Seen from there: Band (1), Gun."


def test_by_mail_the_umpire_looks_for_a_side_and_only_it_is_told():
    session = ambush(None, by_mail=True, text=AMBUSH.replace("Partisans}]", "Partisans}, {id: green}]"))
    assert "full file" in mailed(session, "blue").refusal(HaveMenHere("blue", WEST))
    session.apply(HaveMenHere("blue", WEST))
    assert len(standing(mailed(session, "blue"), "band")) == 2
    assert not standing(mailed(session, "green"), "band")


@pytest.mark.parametrize(("side", "at", "why"), [("red", WEST, "your own side"), ("blue", (-1, 5), "off the table")])
def test_a_claim_is_refused(side, at, why):
    assert why in ambush().refusal(HaveMenHere(side, at))


def test_a_person_must_play_a_side():
    with pytest.raises(InputError, match="A person must play"):
        session_of(AMBUSH).apply(BeginGame("game", jumpline_plays=("red", "blue")))


def test_good_posts_are_legal_differ_by_seed_and_favour_cover_and_a_view():
    games = [played(view_as(chosen(AMBUSH, "red", seed), None)) for seed in range(12)]
    places = [[at for each in now.units if each.side == "red" for at in each.positions] for now in games]
    assert all(len(set(each)) == 8 for each in places)
    assert len({tuple(each) for each in places}) == 12
    for now in games:
        assert not list(misplaced_units(replace(now, game=None)))
    everyone, terrain = [at for each in places for at in each], terrain_of(games[0])
    in_the_wood = sum(terrain.types[terrain.layer_at(at)].id == "woods" for at in everyone)
    assert in_the_wood > 0.5 * len(everyone)  # which is a sixth of the zone
    guns = [now.require(Unit, "gun").at for now in games]
    assert sum(judge_line(games[0], at, (40, 60)).seen for at in guns) >= 10


def test_stands_do_not_overlap():
    stands = "".join(f"  - {{id: s{n}, side: red, zone: east, size: 100, shown_as: symbol}}\n" for n in range(12))
    now = played(view_as(chosen(AMBUSH + stands, "red"), None))
    bases = [each.footprint_on(Sizes.of(now.board)) for each in now.units if each.is_stand]
    assert len(bases) == 13
    assert not any(shapely.intersects(*pair) for pair in combinations(bases, 2))


@pytest.mark.parametrize(
    ("text", "side", "person"),
    [(AMBUSH, "red", "blue"), (WINDY, "red", "blue"), (WINDY, "blue", "red")],
    ids=["ambush", "defends", "jumps"],
)
def test_the_choice_uses_no_secret_of_the_player_and_shows_him_none(text, side, person):
    session = session_of(text, TABLE)
    session.apply(BeginGame("game", jumpline_plays=(side,)))
    twin = Session(reopened(game_state.with_game(with_other_secrets(session.scenario, side), seed=1)), TABLE)
    twin.apply(LetJumplineChoose(99))
    one, other = chosen_once(text, side), chosen_once(text, side, 2)
    own = [each.id for each in one.units if each.side == side]
    assert [twin.scenario.game.unit(id) for id in own] == [one.game.unit(id) for id in own]
    assert twin.undo_label is None
    assert reopened(one).game == one.game
    other = replace(one, game=other.game)
    for viewer in (person, TABLE, PUBLIC):
        assert all_that_is_shown(view_as(one, viewer)) == all_that_is_shown(view_as(other, viewer))


def test_a_random_wind_comes_first_and_a_cancelled_choice_leaves_the_game_waiting():
    def cancel(_share):
        raise Cancelled

    session = session_of(WINDY.replace("180", "random"), TABLE)
    session.apply(BeginGame("game", jumpline_plays=("blue",)))
    assert session.refusal(LetJumplineChoose())
    session.apply(SetWind(90.0))
    session.apply(EndStep())
    with pytest.raises(Cancelled):
        session.apply(LetJumplineChoose().watched_by(cancel))
    assert (session.view.game.step, session.view.game.units) == ("choice", ())


def test_jumplines_squads_jump_by_themselves_and_cannot_be_interfered_with():
    session = Session(chosen_once(WINDY, "blue"), "red")
    assert (session.view.game.step, session.view.game.waiting) == ("deploy", ("red",))
    session.apply(EndStep())
    session.look_as(TABLE)
    assert next_to_jump(played(session.view)).squad.id == "able"
    assert played(session.view).require(Unit, "baker").jump is None
    assert session.refusal(HoldBack()) == "Jumpline plays that side."
    assert session.refusal(EndStep())
    assert session.refusal(SetLine(unit(session, "baker"), JumpLine(start=(1, 1), heading=0)))


def test_jumplines_hidden_sentries_capture_on_any_turn_and_nobody_is_asked():
    full = game_state.with_unit(chosen_once(WINDY, "red"), "picket", figures=((31.0, 42.0), (21.0, 61.0)))
    session = Session(game_state.with_unit(full, "sniper", at=(110.0, 5.0)))
    for squad in ("able", "baker"):
        while session.refusal(Activate(unit(session, squad))):
            play_step(session)
        session.apply(Activate(unit(session, squad)))
        session.apply(Roll((1, 1, 1)))
        now = played(seen_by(session, TABLE).view)
        assert (resolve_game(now)[-1].outcome.key, resolve_game(now)[-1].captor) == ("captured", None)
        assert not unanswered(now)
        assert placing_text(now, resolve_game(now)[-1]) == "The captor is hidden, and Jumpline takes him off."
        assert "captor" not in str(aftermath(now, resolve_game(now)))
        assert not now.require(Unit, "picket").positions
    assert not seen_by(session, "blue").view.game.deployed[1:]
    assert all(each.id != "picket" for each in seen_by(session, "blue").view.game.past[0].units)


def test_the_player_moves_jumplines_figures_once_found_but_cannot_deploy_them():
    full = game_state.with_unit(chosen_once(AMBUSH, "red"), "band", figures=((90.0, 10.0), (57.0, 30.0)))
    session = Session(full, "blue")
    session.apply(KeepTrack(True))
    assert session.refusal(MoveFigures(unit(session, "band"), {1: (50.0, 30.0)}))
    assert seen_by(session, TABLE).refusal(Deploy(unit(session, "band")))
    session.apply(HaveMenHere("blue", WEST))
    session.apply(MoveFigures(session.view.require(Unit, "band"), {1: (50.0, 30.0)}))
    assert unit(session, "band").figures == ((90, 10), (50, 30))
    session.apply(Reveal())
    assert len(standing(session, "scouts")) == 3


@pytest.mark.parametrize("side", ["blue", "red"])
def test_a_whole_game_never_waits_for_jumpline_and_ends_with_everything_shown(side):
    full = replace(chosen_once(WINDY, side), turns=3)
    while full.game.step != "over":
        assert Session(full).screen_for_step() in ((TABLE, False), ({"blue": "red", "red": "blue"}[side], False))
        full = played_on(full)
    assert first_viewer(full) is None
    assert len(full.game.activated) == 2


def test_two_people_who_have_looked_are_shown_everything_at_the_end():
    session = ambush()
    session.apply(HaveMenHere("blue", WEST))
    session.apply(FinishGame())
    assert session.screen_for_step().viewer is None
    assert len(standing(session, "band")) == 4


def test_looking_as_jumplines_side_is_logged():
    session = Session(chosen_once(AMBUSH, "red"), "blue")
    assert session.needs_handover("red")
    session.look_as("red")
    assert "was opened" in log_of(session)[-1]


def test_nobody_calls_out_the_arrival_of_a_unit_that_jumpline_hides():
    full = game_state.with_game(chosen_once(WINDY, "red"), turn=3, step="jump", waiting=(), revealed=True)
    assert "Patrol arrives." in reminders(played(view_as(full, None)))
    assert not reminders(played(view_as(full, TABLE)))


def test_a_unit_that_the_duel_has_no_use_for_is_not_left_where_the_designer_put_it():
    text = """\
board: {width: 400, height: 80}
wind: {towards: 0, force: 0}
sides: [{id: blue}, {id: red}]
zones: [{id: near, side: red, outline: "20,20 50,20 50,50 20,50"}, {id: far, side: red, outline: "350,5 395,5 395,75"}]
objectives: [{id: gate, at: [35, 35]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2}
  - {id: guard, side: red, zone: near, at: [30, 30]}
  - {id: cook, side: red, zone: far, at: [390, 10]}
"""
    assert len({chosen(text, "red", seed).game.unit("cook").at for seed in (1, 2)} - {(390, 10)}) == 2


def test_the_cover_of_a_marsh_does_not_make_it_a_good_post():
    text = """\
board: {width: 120, height: 80}
terrain: [{type: marsh, outline: "60,0 120,0 120,40 60,40"}]
sides: [{id: blue}, {id: red}]
zones: [{id: east, side: red, outline: "60,0 120,0 120,80 60,80"}]
units: [{id: band, side: red, zone: east, figures: [[70, 10], [75, 10], [80, 10]]}]
"""
    assert all(y > 40 for seed in range(1, 5) for _x, y in chosen(text, "red", seed).game.unit("band").figures)


def test_the_place_of_a_private_look_is_kept_from_the_enemy_until_the_end():
    session = ambush("red")
    session.apply(HaveMenHere("red", (100.0, 20.0), 30))
    full = reopened(session.scenario)
    places = [view_as(full, viewer).game.log[-1].at for viewer in ("red", None, "blue", TABLE, PUBLIC)]
    assert places == [(100, 20), (100, 20), None, None, None]
    assert log_of(session)[-1].endswith("They looked no farther than 30 cm.")
    session.apply(FinishGame())
    assert view_as(session.scenario, "blue").game.log[-1].at == (100, 20)


def test_a_hidden_side_is_handed_the_laptop_even_when_all_its_men_are_found():
    text = AMBUSH[: AMBUSH.index("  - {id: band")] + "  - {id: gun, side: red, at: [30, 20], secret: true}\n"
    session = ambush(TABLE, text=text)
    session.apply(HaveMenHere("blue", WEST))
    session.apply(HaveMenHere("red", (30.0, 20.0)))
    assert (session.needs_handover("red"), session.needs_handover("blue")) == (True, True)
    session.apply(Reveal())
    assert (session.needs_handover("red"), session.needs_handover("blue")) == (True, False)


def test_jumpline_lands_its_gliders_and_their_cargo_inside_their_zone():
    text = FIELD.replace("drop: glider", "drop: sure, zone: strip") + (
        "  - {id: stores, side: blue, kind: paratroops, size: 1, cargo: true, drop: sure, zone: strip,\n"
        "     jump: {start: [5, 5], heading: 0}}\n"
    )
    for seed in (1, 2):
        now = played(view_as(chosen(text, "blue", seed), None))
        aims = [each.jump.start for each in now.units if each.jumps]
        assert shapely.intersects(now.zones[1].geometry, shapely.points(aims)).tolist() == [True, True]


def test_the_log_keeps_what_each_look_found_and_where():
    session = ambush(TABLE)
    session.apply(HaveMenHere("blue", WEST, 50))
    session.apply(HaveMenHere("blue", WEST))
    session.apply(HaveMenHere("blue", WEST))
    view = view_as(reopened(session.scenario), TABLE)
    stood = "Turn 1: Column had men standing 10 cm from the west edge, 20 cm from the north edge."
    assert log_lines(view)[1:] == [
        f"{stood} Seen from there: Band (1), Gun.",
        f"{stood} Nobody new is seen from there.",
    ]
    (places,) = found_places(view)
    assert places.splitlines() == [
        "Turn 1",
        "Band, man 2: 57 cm from the west edge, 10 cm from the south edge",
        "Gun: 58 cm from the west edge, 30 cm from the south edge",
        "Band, man 1: 57 cm from the west edge, 30 cm from the north edge",
    ]
    assert view.game.moved((1, 2)).log[0].found[0].at == (58, 32)


def test_by_mail_the_log_tells_no_other_side_what_was_found():
    session = ambush(None, by_mail=True, text=AMBUSH.replace("Partisans}]", "Partisans}, {id: green}]"))
    session.apply(HaveMenHere("blue", WEST))
    assert "Gun" in log_lines(mailed(session, "blue").view)[-1]
    assert log_lines(mailed(session, "green").view)[-1].endswith("stays secret until the end.")
    assert "Gun" not in scenario_text(mailed(session, "green").scenario)[0]
    session.apply(ShowUnit(unit(session, "band")))
    assert [len(standing(mailed(session, side), "band")) for side in ("blue", "green")] == [4, 4]
    assert "nobody hidden" in session.refusal(ShowUnit(unit(session, "band")))


def test_men_are_numbered_along_their_row():
    session = ambush(text=AMBUSH.replace("[[90, 10], [57, 30], [90, 20], [57, 70]]", "[[57, 33], [56, 36], [57, 30]]"))
    session.apply(HaveMenHere("blue", WEST))
    assert standing(session, "band") == {1: (57, 30), 2: (57, 33), 3: (56, 36)}
    for seed in (1, 2, 3):
        xs, ys = zip(*chosen(AMBUSH, "red", seed).game.unit("band").figures, strict=True)
        assert list(xs) == sorted(xs) or list(ys) == sorted(ys)


def test_only_its_own_side_shows_a_unit_and_only_once():
    session = ambush("red")
    show = ShowUnit(unit(session, "gun"))
    assert "nobody hidden" in session.refusal(ShowUnit(unit(session, "scouts")))
    assert seen_by(session, TABLE).refusal(ShowUnit(unit(session, "band")))
    session.apply(show)
    assert (session.undo_label, "nobody hidden" in session.refusal(show)) == (None, True)
    enemy = Session(reopened(session.scenario), "blue")
    assert (standing(enemy, "gun"), standing(enemy, "band")) == ({1: (58, 50)}, {})
    assert found_places(enemy.view) == ["Turn 1\nGun: 58 cm from the west edge, 30 cm from the south edge"]


@pytest.mark.parametrize(
    ("keys", "scale", "is_a_figure"),
    [
        ("size: 1", 100, True),
        ("size: 1, kind: sniper", 72, True),
        ("size: 1", 1500, False),
        ("size: 1, kind: armour", 100, False),
        ("size: 1, shown_as: symbol", 100, False),
        ("size: 1, footprint: [4, 2]", 100, False),
        ("kind: infantry", 100, False),
    ],
)
def test_a_lone_man_is_one_figure_in_a_skirmish_for_every_viewer(keys, scale, is_a_figure):
    text = AMBUSH.replace("secret: true", f"secret: true, {keys}").replace("80}", f"80, scale: {scale}}}", 1)
    session = ambush("red", text=text)
    session.apply(ShowUnit(unit(session, "gun")))
    for viewer in ("red", "blue", TABLE, None):
        table = table_now(view_as(session.scenario, viewer))
        assert table.require(Unit, "gun").figures_shown(Sizes.of(table.board)) == ((58, 50),) * is_a_figure


def places_on(view, turn):
    return {each.id: each.positions for each in table_on_turn(view, turn).units if each.side == "red"}


def next_turn(session):
    full, turn = session.scenario, session.scenario.game.turn
    while full.game.turn == turn:
        umpire = Session(full)
        umpire.apply(EndStep())
        full = umpire.scenario
    return Session(reopened(full), session.view.view_of)


def test_with_only_a_counter_every_turn_shows_the_units_where_the_map_had_them():
    session = next_turn(ambush(TABLE))
    session.apply(Reveal())
    session.apply(FinishGame())
    for viewer in (None, TABLE):
        assert [len(places_on(view_as(session.scenario, viewer), turn)["band"]) for turn in (1, 2)] == [4, 4]


@pytest.mark.parametrize("by_mail", [False, True])
def test_a_past_turn_shows_those_who_had_been_found_by_then_and_no_others(by_mail):
    session = ambush(None, by_mail=by_mail, text=AMBUSH.replace("turns: 2", "turns: 4"))
    session.apply(HaveMenHere("blue", WEST, 50))
    session = next_turn(session)
    session.apply(HaveMenHere("blue", WEST))
    session = next_turn(session)
    for _before_and_after_the_reveal in range(2):
        for view in (view_as(session.scenario, "blue"), mailed(session, "blue").view):
            assert places_on(view, 1) == {"band": ((57, 30),)}
            assert places_on(view, 2) == {"band": ((57, 30), (57, 70)), "gun": ((58, 50),)}
        assert not any(each.fates for turn in view_as(session.scenario, "red").game.past for each in turn.units)
        if not session.refusal(Reveal()):
            session.apply(Reveal())


def test_the_reveal_measures_those_who_were_not_yet_found_but_no_secret_unit():
    session = Session(game_state.with_unit(ambush().scenario, "gun", at=(110.0, 5.0)), TABLE)
    session.apply(HaveMenHere("blue", WEST))
    session.apply(Reveal())
    (places,) = found_places(view_as(reopened(session.scenario), TABLE))
    assert [line.partition(":")[0] for line in places.splitlines()[1:]] == [
        *("Column, man 1", "Column, man 2"),
        *("Band, man 3", "Band, man 4", "Band, man 1", "Band, man 2"),
    ]
    assert "Band, man 4: 30 cm from the east edge, 20 cm from the north edge" in places


def test_a_secret_unit_is_no_longer_marked_so_once_it_is_shown():
    session = next_turn(ambush("red"))
    assert table_now(session.view).require(Unit, "gun").secret
    session.apply(ShowUnit(unit(session, "gun")))
    assert not table_now(session.view).require(Unit, "gun").secret
    assert [table_on_turn(session.view, turn).require(Unit, "gun").secret for turn in (1, 2)] == [True, False]


@pytest.mark.parametrize("barn", ["130,20 145,20 145,32 130,32", "131,21 133,21 133,23 131,23"])
def test_a_hidden_man_takes_the_only_cover_though_it_is_blind_small_or_off_the_middle_of_its_cell(barn):
    text = f"""\
board: {{width: 180, height: 120, cell: 10}}
terrain_types: {{building: {{cover: 8, visibility: 0}}}}
terrain: [{{type: building, outline: "{barn}"}}]
sides: [{{id: blue}}, {{id: red}}]
zones: [{{id: east, side: red, outline: "100,5 175,5 175,115 100,115"}}]
objectives: [{{id: yard, at: [138, 42]}}]
units: [{{id: sniper, side: red, size: 1, zone: east, secret: true, mp: 3}}]
"""
    for seed in range(8):
        now = played(view_as(chosen(text, "red", seed), None))
        assert now.terrain[0].geometry.intersects(shapely.Point(now.require(Unit, "sniper").centre))

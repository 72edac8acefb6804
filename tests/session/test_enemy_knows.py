"""What each side's `enemy_knows` lets the others see, before a game and through it."""

import itertools

import pytest

from games import WINDY, raid, reopened, session_of, unit
from jumpline.editing.matching import untouched_sides
from jumpline.exports.giveaways import giveaway_line
from jumpline.formats.reading import read_scenario
from jumpline.formats.scenario_schema import lowest_format
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.entities.forces import INTELLIGENCE
from jumpline.model.played import played
from jumpline.model.scenario import new_scenario
from jumpline.model.view import PUBLIC, TABLE
from jumpline.problems import InputError
from jumpline.rules.jump.doubtful_units import doubt_notes, doubtful_units
from jumpline.rules.jump.resolution import resolve_game
from jumpline.session.edit_commands import SetProperty
from jumpline.session.game_commands import FinishGame
from jumpline.session.session import Session
from jumpline.session.views import as_file, view_as
from other_secrets import all_that_is_shown, with_other_secrets
from three_sides import SIDES, THREE_SIDES, whole_game, with_enemy_knowing

SETTINGS = [chosen for count in range(5) for chosen in itertools.combinations(INTELLIGENCE, count)]


def knowing(*what):
    return with_enemy_knowing(THREE_SIDES.replace("random", "180"), f"[{', '.join(what)}]")


def units_of(view, side):
    return {each.id for each in view.units if each.side == side}


@pytest.mark.parametrize("known", SETTINGS)
@pytest.mark.parametrize("viewer", ["blue", PUBLIC])
def test_each_word_shows_just_its_own_things(known, viewer):
    full = session_of(knowing(*known)).scenario
    view = view_as(full, viewer)
    patrol = view.find(Unit, "patrol")
    assert units_of(view, "red") == ({"picket", "patrol"} if "forces" in known else set())
    assert bool(patrol and str(patrol.arrives) == "1d3") == ("forces" in known and "arrivals" in known)
    assert bool(view.zones) == ("zones" in known)
    assert bool(view.entries) == any(arrow.side == "red" for arrow in view.arrows) == ("plans" in known)
    own = view_as(full, "red")
    assert (len(units_of(own, "red")), len(own.zones), len(own.entries)) == (3, 1, 1)
    assert reopened(full).sides[1].enemy_knows == known


@pytest.mark.parametrize("known", [(), ("forces",), ("forces", "arrivals", "plans"), ("arrivals", "zones")])
@pytest.mark.parametrize("by_mail", [False, True])
def test_no_side_can_tell_a_game_from_its_twin_at_any_step(known, by_mail):
    for full in whole_game(by_mail=by_mail, tracked=True, text=knowing(*known)):
        for side in SIDES:
            view = view_as(full, side)
            assert all_that_is_shown(view) == all_that_is_shown(view_as(with_other_secrets(full, side), side))
            assert units_of(view_as(reopened(as_file(view)), side), "red") == units_of(view, "red")


def test_a_game_shows_unknown_forces_as_they_are_met():
    text = WINDY.replace("name: Garrison", "name: Garrison, enemy_knows: []")
    text = text.replace("name: Airborne", "name: Airborne, enemy_knows: []")
    stages = ("deploy", "jump", "rolled")
    assert [units_of(raid(each, "blue", text).view, "red") for each in stages] == [set(), {"picket"}, {"picket"}]
    assert [units_of(raid(each, "red", text).view, "blue") for each in stages] == [set(), {"horse"}, {"horse", "able"}]
    session = raid("rolled", None, text)
    assert resolve_game(played(session.played_view("blue")))[0].captor.soldier.unit.id == "picket"
    session.apply(FinishGame())
    assert units_of(session.played_view(TABLE), "red") == {"picket", "patrol"}
    assert units_of(session.printed_view("blue"), "red") == set()


def test_a_side_whose_squads_are_unknown_is_asked_in_private_whether_they_jump():
    text = WINDY.replace("name: Airborne", "name: Airborne, enemy_knows: []")
    assert raid("jump", None, text).screen_for_step() == ("blue", True)


def test_a_player_cannot_give_his_arrow_to_a_side_that_would_hide_it():
    session = session_of(knowing("forces"), "blue")
    with pytest.raises(InputError, match="Only the umpire"):
        session.apply(SetProperty({session.view.arrows[0].uid}, "side", "red"))


def test_without_the_key_a_file_keeps_its_format_and_a_new_side_keeps_its_plans():
    old = read_scenario("board: {width: 90, height: 60}\nsides: [{id: blue, name: Blue}]").scenario
    assert (old.sides[0].enemy_knows, lowest_format(old)) == (("forces", "zones", "plans"), 1)
    new = new_scenario("", Board(width=90, height=60))
    assert {side.enemy_knows for side in reopened(new).sides} == {("forces", "arrivals", "zones")}
    assert [len(untouched_sides(Session(each).view)) for each in (old, new)] == [1, 2]


@pytest.mark.parametrize(("value", "cause"), [("[force, zones]", "is not one of"), ("forces, zones", "A list")])
def test_a_slip_is_an_error_even_in_a_file_that_states_no_format(value, cause):
    with pytest.raises(InputError, match=cause):
        read_scenario(f"board: {{width: 90, height: 60}}\nsides:\n  - id: a\n    enemy_knows: {value}\n")


def test_an_authors_own_key_of_that_name_is_still_his():
    source = read_scenario("board: {width: 90, height: 60}\nsides: [{id: a, enemy_knows: very little}]")
    assert "is kept, but has no effect" in source.warnings[0].message


def test_each_pack_says_what_it_really_holds():
    session = session_of(WINDY.replace("name: Airborne", "name: Airborne, enemy_knows: [plans]"))
    assert [giveaway_line(session.printed_view(side)) for side in ("blue", "red", PUBLIC, None)] == [
        "The pack for Airborne gives away: units and strengths, zones (Garrison).",
        "The pack for Garrison tells nothing of the enemy.",
        "The pack for everyone gives away: units and strengths, zones (Garrison).",
        "The umpire’s pack gives away everything, with each side’s briefing and secrets.",
    ]


@pytest.mark.parametrize(
    ("text", "stage", "viewer", "doubtful", "note"),
    [
        (WINDY, "design", None, [], ""),
        (WINDY, "design", "blue", ["picket", "patrol"], "It is not known when these arrive"),
        (WINDY, "jump", "blue", [], ""),
        (knowing("forces", "arrivals"), "design", "blue", ["patrol"], "in time, so they are counted as there: Patrol"),
        (knowing(), "design", "blue", [], "only what has been seen is counted: Garrison, Partisans."),
    ],
)
def test_the_odds_name_the_units_that_may_not_be_there(text, stage, viewer, doubtful, note):
    session = raid(stage, viewer, text)
    now, squads = played(session.view), [unit(session, "able")]
    assert [each.id for each in doubtful_units(now, squads)] == doubtful
    assert [note in each for each in doubt_notes(now, squads)] == [True] * bool(note)

"""A unit has one turn of arrival, which may be dice."""

from collections import Counter
from dataclasses import replace

import pytest

from games import RAID, WINDY, mailed, raid, reopened, session_of, take_in, unit
from jumpline.formats import schema
from jumpline.formats.reading import read_scenario
from jumpline.formats.scenario_schema import lowest_format
from jumpline.formats.writing import scenario_text
from jumpline.model.dice_sums import DiceSum
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.model.view import PUBLIC, TABLE
from jumpline.problems import InputError
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play.reminders import reminders
from jumpline.session.edit_commands import SetProperty
from jumpline.session.game_commands import BeginGame, ClearGame
from jumpline.session.setup_commands import SetLine
from jumpline.session.views import view_as
from three_sides import whole_game

SQUAD = """\
board: {{width: 120, height: 80}}  # mine
sides: [{{id: blue}}]
units:
  - {{id: a, side: blue, kind: paratroops, size: 1{arrives}, jump: {{start: [30, 40], heading: 90{turn}}}}}
"""
DICE = WINDY.replace("arrives: 3", "arrives: 1d6+2")
KNOWN = DICE.replace("name: Garrison", "name: Garrison, enemy_knows: [forces, arrivals]")


def squad(arrives=None, turn=None):
    return SQUAD.format(arrives=f", arrives: {arrives}" if arrives else "", turn=f", turn: {turn}" if turn else "")


def begun(text, seed=5):
    session = session_of(text)
    session.apply(BeginGame("game", by_mail=True, seed=seed))
    return session


def patrol_in(view):
    return played(view).require(Unit, "patrol").arrives


@pytest.mark.parametrize(
    ("arrives", "turn", "wanted", "warns"),
    [(2, None, "2", 0), (None, 3, "3", 0), (3, 3, "3", 0), (2, 4, "4", 1), (2, 1, "1", 1), ("d6", 2, "d6", 1)],
)
def test_either_key_gives_the_one_turn_and_a_conflict_is_warned_of(arrives, turn, wanted, warns):
    source = read_scenario(squad(arrives, turn))
    assert str(source.scenario.units[0].arrives) == wanted
    assert [(each.line, f"so {wanted} is used" in each.message) for each in source.warnings] == [(4, True)] * warns
    assert squad(arrives, turn).splitlines()[-1] in scenario_text(source.scenario, source)[0]


@pytest.mark.parametrize("text", [squad(), squad(2), squad(None, 3), squad(None, 1), squad(2, 4), squad("d6")])
@pytest.mark.parametrize("turn", [1, 5, DiceSum.parse("2d6")])
def test_a_changed_turn_is_saved_where_every_release_looks_for_it(text, turn):
    source = read_scenario(text)
    changed = source.scenario.with_list("units", [replace(source.scenario.units[0], arrives=turn)])
    saved, kept = scenario_text(changed, source)
    again = read_scenario(saved)
    assert (kept, again.scenario.units[0].arrives, again.warnings) == (True, turn, ())
    assert ("turn: 5" in saved, lowest_format(changed)) == (turn == 5, 3 if isinstance(turn, DiceSum) else 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("soon", "neither a turn"), ("1d", "is not a roll"), ("d1", "at least one die"), ("0", "too small")],
)
def test_a_bad_arrival_names_its_cause(text, cause):
    with pytest.raises(InputError, match=f"arrives: .*{cause}"):
        read_scenario(squad(text))


def test_dice_are_read_as_people_type_them():
    assert [str(schema.ARRIVES.parse(text)) for text in ("1D6 + 2", "3", "3.0")] == ["1d6+2", "3", "3"]


LINE = "jump: {start: [30, 40], heading: 90}"


@pytest.mark.parametrize(
    ("design", "state", "wanted"),
    [
        (squad(2), 'dice: "5,5,5"', 1),
        (squad(2), f'{LINE}, dice: "5,5,5"', 1),
        (squad(None, 3), 'dice: "5,5,5"', 3),
        (squad(2), LINE, 2),
        (squad(None, 3), LINE, 1),
        (squad(2), LINE.replace("90", "90, turn: 4"), 4),
    ],
)
def test_a_squad_in_an_earlier_formats_game_keeps_the_turn_that_it_had(design, state, wanted):
    source = read_scenario(f"{design}game: {{stage: jump, side: blue, units: [{{id: a, {state}}}]}}\n")
    now = played(view_as(source.scenario, None))
    assert {now.units[0].due, *(man.turn for man in resolve_game(now))} == {wanted}
    text, kept = scenario_text(source.scenario, source)
    assert (kept, "format: 3" not in text, played(view_as(reopened(source.scenario), None)).units[0].due) == (
        True,
        True,
        wanted,
    )


def test_a_game_rolls_the_dice_fairly_and_leaves_the_design_alone():
    rolls = Counter(patrol_in(begun(DICE, seed).view) for seed in range(120))
    assert (sorted(rolls), min(rolls.values()) > 10) == ([3, 4, 5, 6, 7, 8], True)
    session = begun(DICE)
    assert patrol_in(view_as(reopened(session.scenario), None)) == patrol_in(session.view)
    session.apply(ClearGame())
    assert str(patrol_in(session.view)) == "1d6+2"


def test_a_roll_below_one_is_the_first_turn():
    assert patrol_in(begun(DICE.replace("1d6+2", "d2-5")).view) == 1


@pytest.mark.parametrize(("text", "is_told"), [(DICE, False), (KNOWN, True)])
def test_the_roll_is_known_to_its_side_and_to_an_enemy_who_knows_arrivals(text, is_told):
    session = begun(text)
    rolled = patrol_in(session.view)
    assert patrol_in(mailed(session, "red").view) == patrol_in(session.printed_view("red")) == rolled
    others = (mailed(session, "blue").view, session.printed_view("blue"), session.design_view(PUBLIC))
    assert {patrol_in(view) for view in others} == {rolled if is_told else 1}


def test_changing_an_arrival_in_a_game_replaces_its_roll():
    session = begun(DICE)
    patrol = {unit(session, "patrol").uid}
    session.apply(SetProperty(patrol, "arrives", DiceSum.parse("d2+20")))
    assert patrol_in(session.view) in (21, 22)
    session.apply(SetProperty(patrol, "arrives", 2))
    assert patrol_in(session.view) == 2


def test_the_table_is_told_of_a_unit_on_the_turn_that_was_rolled():
    states = whole_game(by_mail=False, tracked=False, text=DICE + "turns: 9\n")
    told = {each.game.turn for each in states if "Patrol arrives." in reminders(played(view_as(each, TABLE)))}
    assert told == {states[0].game.unit("patrol").arrives}


def test_a_jump_that_is_put_off_goes_by_mail_and_stays_its_sides_secret():
    session = begun(WINDY.replace("name: Airborne", "name: Airborne, enemy_knows: [forces, arrivals]"))
    theirs = mailed(session, "blue")
    baker = unit(theirs, "baker")
    assert theirs.refusal(SetLine(baker, baker.jump, 1)) == "It arrives on turn 2."
    theirs.apply(SetLine(baker, baker.jump, 4))
    assert take_in(session, theirs).extras == ()
    views = (session.view, session.printed_view("blue"), view_as(session.scenario, "red"), session.printed_view("red"))
    assert [played(view).require(Unit, "baker").due for view in views] == [4, 4, 2, 2]


def test_a_squad_with_dice_jumps_on_the_turn_that_was_rolled():
    text = RAID.replace("random", "180").replace(", turn: 2}", "}, arrives: d2+2") + "turns: 5\n"
    first, *_between, last = whole_game(by_mail=False, tracked=False, text=text)
    turns = {man.turn for man in resolve_game(played(view_as(last, None))) if man.squad.id == "baker"}
    assert turns == {first.game.unit("baker").arrives}


def test_the_umpire_can_change_the_turn_of_a_squad_whose_line_is_locked():
    session = raid("deploy")
    session.apply(SetProperty({unit(session, "baker").uid}, "arrives", 3))
    assert unit(session, "baker").due == 3

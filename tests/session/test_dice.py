"""The jump in a game: activating squads, rolling, asking the table, and correcting a roll."""

import pytest

from games import (
    ABLES_DICE,
    ON_FOOT,
    RAID,
    WINDY,
    able_down,
    activated,
    against_the_real_table,
    begun,
    log_of,
    next_turn,
    on_to,
    outcomes,
    raid,
    seen_by,
    session_of,
    step_now,
    step_of,
    unit,
)
from jumpline.model.game import ScatterRoll
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.jump.dice import seeded_dice
from jumpline.rules.jump.messages import captors_to_put_back
from jumpline.rules.jump.order_of_play import needs_answer, ready_to_jump, unanswered
from jumpline.rules.jump.resolution import resolve_game
from jumpline.session.dice_commands import (
    Activate,
    AnswerCapture,
    ChooseMan,
    CorrectRoll,
    Roll,
    SetSeed,
    men_aboard,
    roll_command,
)
from jumpline.session.figure_commands import MoveFigures
from jumpline.session.game_commands import EndStep, FinishGame
from jumpline.session.setup_commands import SetWind

GLIDING = WINDY.replace("size: 4,", "size: 4, drop: glider,")
ON_TARGET = ScatterRoll(faces=(6,))
TOO_LATE = "It is too late to correct that roll: the game has moved on since."


def test_the_jump_cannot_end_nor_another_squad_go_with_half_a_squad_in_the_air():
    session = activated(WINDY.replace(", turn: 2", ""))
    for _man in range(4):
        for command in (EndStep(), Activate(unit(session, "baker"))):
            assert session.refusal(command) == "Roll for the rest of Able."
        session.apply(Roll())
    assert [each.id for each in ready_to_jump(played(session.view))] == ["baker"]
    assert (session.refusal(Roll()), session.refusal(EndStep())) == ("Choose the squad that jumps first.", None)


def test_a_squad_that_waits_jumps_in_the_turn_of_its_activation():
    session = on_to(begun(), 2, "jump", None)
    session.apply(Activate(unit(session, "able")))
    assert unit(session, "able").due == 2
    assert [each.id for each in ready_to_jump(played(session.view))] == ["baker"]


def test_a_late_squad_meets_the_sentries_where_they_have_moved():
    session = able_down(ON_FOOT)
    before = outcomes(session.scenario)
    on_to(session, 1, "moves", "red").apply(MoveFigures(unit(session, "picket"), {2: (21, 61)}))
    on_to(session, 2, "jump", None).apply(Activate(unit(session, "baker")))
    session.apply(Roll((1, 1, 1)))
    *able, baker = resolve_game(played(session.view))
    assert baker.captor.soldier.at == (21, 61)
    assert outcomes(session.scenario)[: len(able)] == before


def test_the_player_chooses_which_man_goes_next():
    session = activated(WINDY.replace("size: 4,", "size: 4, roster: [Ann, Bo, Cy, Di],"))
    for command in (ChooseMan(3), Roll(), Roll(), ChooseMan(4)):
        session.apply(command)
    assert [man.squad.man_called(man.number) for man in resolve_game(played(session.view))] == ["1 (Cy)", "2 (Ann)"]
    assert men_aboard(session.view, unit(session, "able")) == [4, 2]
    assert "already jumped" in session.refusal(ChooseMan(1))


def test_the_seed_rolls_the_rest_of_a_squad_and_no_player_sees_it():
    session = activated()
    assert not session.apply(SetSeed(session.scenario.game.seed)).changed
    session.apply(SetSeed(12))
    session.look_as(TABLE)
    session.apply(Roll((1, 2, 3)))
    session.apply(Roll())
    assert len(outcomes(session.view)) == 2
    session.apply(Roll(whole_squad=True))
    assert session.scenario.game.unit("able").dice == ((1, 2, 3), *(seeded_dice(12, "able", n) for n in (1, 2, 3)))
    assert (log_of(session), session.view.game.seed) == (["Turn 1: the umpire changed the dice seed."], 1)
    assert session.undo_label is None


def test_a_roll_fixes_the_line_and_the_wind_of_a_hand_written_game():
    session = session_of(RAID.replace("random", "90") + "game: {step: jump, activated: [able]}")
    session.apply(Roll((1, 2, 3)))
    assert (session.view.game.wind, session.view.game.unit("able").jump.start) == (90, (30, 40))


def test_a_hand_written_jump_with_no_wind_waits_for_it():
    session = session_of(RAID + "game: {step: jump, activated: [able]}", TABLE)
    assert session.refusal(Roll()) == "Roll the wind first."
    session.apply(SetWind(90.0))
    assert (session.refusal(Roll()), session.refusal(SetWind(0.0))) == (None, "The wind is settled for this game.")


def test_a_later_man_needs_the_die_that_his_own_landing_reads():
    method = (
        "drop_methods: {own: {on_target: 1/2, distance: d6, spacing: 20, outcomes: {rough: {1: killed, 2-6: unhurt}}}}"
    )
    session = activated(WINDY.replace("size: 4,", "size: 4, drop: own,").replace("[30, 40]", "[60, 35]") + method)
    session.apply(Roll(ScatterRoll()))
    assert "bad place" in session.refusal(Roll(ScatterRoll())), "the second man is over the woods"
    session.apply(Roll(ON_TARGET))
    assert session.refusal(Roll(ScatterRoll())) is None


@pytest.mark.parametrize(
    ("on_table", "start", "is_needed"),
    [(True, "[15, 25]", True), (False, "[15, 25]", False), (False, "[31, 41]", True)],
    ids=["only the real table can say", "nobody is near", "the picket is near"],
)
def test_the_enemys_die_is_needed_wherever_an_enemy_may_be_near(on_table, start, is_needed):
    method = (
        "drop_methods: {own: {each: unit, on_target: 1/2, distance: d6, enemy_within: 3,"
        " outcomes: {enemy: {1-3: captured, 4-6: unhurt}}}}"
    )
    text = WINDY.replace("size: 4,", "size: 4, drop: own,").replace("[30, 40]", start) + method
    session = against_the_real_table(text) if on_table else activated(text)
    refusal = session.refusal(Roll(ScatterRoll()))
    assert refusal == ("An enemy may be near it, so it needs a d6 too." if is_needed else None)
    assert session.refusal(Roll(ON_TARGET)) is None


# Asking the table


def asked_about(session):
    now = played(session.view)
    return [needs_answer(now, man) for man in resolve_game(now)]


def test_the_table_is_not_asked_about_a_man_who_has_drowned():
    session = against_the_real_table()
    for dice in ABLES_DICE:
        session.apply(Roll(dice))
    assert asked_about(session) == [True, True, False, True]


# The yard ends at x = 70, the first man lands 1 m past the start, and a soldier captures within 5 m.
@pytest.mark.parametrize(("x", "is_asked"), [(60, True), (73.9, True), (74.1, False), (110, False)])
@pytest.mark.parametrize("viewer", [None, TABLE])
def test_the_table_is_asked_only_within_reach_of_an_unplaced_units_zone(x, is_asked, viewer):
    text = WINDY.replace("[30, 40]", f"[{x}, 60]") + "  - {id: idle, side: red, zone: yard, size: 2}\n"
    session = seen_by(activated(text), viewer)
    session.apply(Roll((1, 1, 1)))
    assert asked_about(session) == [is_asked]


def test_an_unplaced_unit_with_no_zone_may_be_anywhere():
    session = activated(WINDY.replace("[30, 40]", "[110, 10]") + "  - {id: idle, side: red, size: 2}\n")
    session.apply(Roll((1, 1, 1)))
    assert asked_about(session) == [True]


@pytest.mark.parametrize(
    ("tracked", "unplaced", "is_asked"), [(False, False, True), (True, False, False), (True, True, True)]
)
def test_a_later_jump_asks_the_table_wherever_the_map_has_lost_sight_of_the_enemy(tracked, unplaced, is_asked):
    text = WINDY.replace("[20, 60]", "[110, 10]") + ("  - {id: idle, side: red, zone: yard, size: 2}\n" * unplaced)
    session = on_to(begun(text) if tracked else raid("jump", text=text), 2, "jump", None)
    for command in (Activate(unit(session, "baker")), Roll((1, 1, 1))):
        session.apply(command)
    assert asked_about(session) == [is_asked]


def test_rolling_on_says_that_nobody_was_beside_the_last_man_but_the_squads_last_must_be_answered_for():
    session = seen_by(against_the_real_table(RAID.replace(", turn: 2", "")), TABLE)
    able = unit(session, "able")
    for _man in range(4):
        session.apply(roll_command(played(session.view), Roll((2, 2, 2))))
    assert asked_about(session) == [False, False, False, True]
    for command in (EndStep(), Activate(unit(session, "baker"))):
        assert "still to be checked" in session.refusal(command)
    session.apply(AnswerCapture(able, 4, captured=True))
    assert (outcomes(session.view), session.undo_label) == (["unhurt"] * 3 + ["captured"], None)
    assert session.refusal(AnswerCapture(able, 4, captured=False)) == "That man’s fate is already settled."
    assert session.refusal(EndStep()) is None


# Corrections


def test_later_men_follow_a_corrected_roll_and_both_sides_see_the_log():
    session = seen_by(able_down(), TABLE)
    able, last = unit(session, "able"), resolve_game(played(session.view))[-1].at
    assert not session.apply(CorrectRoll(able, 1, (1, 1, 1))).changed
    session.apply(CorrectRoll(able, 1, (3, 3, 3)))
    assert resolve_game(played(session.view))[-1].at == pytest.approx((last[0] + 2, last[1]))
    assert log_of(session) == ["Turn 1: the roll 1,1,1 of Able, man 1, was changed to 3,3,3."]
    assert (step_now(session), session.undo_label) == ((1, "moves", "blue"), None)
    assert session.refusal(CorrectRoll(unit(session, "baker"), 1, (3, 3, 3))) == "That man has not jumped."


def test_a_roll_cannot_be_corrected_after_a_move_in_a_later_turn_or_after_the_end():
    walked, marched, later, over = (able_down() for _game in range(4))
    walked.apply(MoveFigures(unit(walked, "able"), {4: (9, 9)}))
    marched.apply(step_of(marched, "horse"))
    on_to(later, 3, "moves", "blue")
    over.apply(FinishGame())
    said = [each.refusal(CorrectRoll(unit(each, "able"), 4, (2, 2, 2))) for each in (walked, marched, later, over)]
    assert said == [TOO_LATE, TOO_LATE, TOO_LATE, "The game is over."]


def all_captured():
    """In the moves, after the real table has said that each of Able's men is taken."""
    session = against_the_real_table()
    for number in (1, 2, 3, 4):
        session.apply(Roll((2, 2, 2)))
        session.apply(AnswerCapture(unit(session, "able"), number, captured=True))
    session.apply(EndStep())
    return session


@pytest.mark.parametrize(
    ("dice", "still_captured"), [((3, 3, 3), (1,)), ((2, 2, 2), (1, 3, 4))], ids=["new dice", "the same dice"]
)
def test_a_correction_has_the_table_asked_again_about_that_man_and_those_who_land_elsewhere(dice, still_captured):
    session = all_captured()
    session.apply(CorrectRoll(unit(session, "able"), 2, dice))
    assert (session.scenario.game.unit("able").captured, step_now(session)) == (still_captured, (1, "jump", None))
    assert (unanswered(played(session.view)).number, len(log_of(session))) == (2, 1)


def test_a_correction_leaves_the_answers_about_an_earlier_turn():
    session = next_turn(all_captured())
    baker = unit(session, "baker")
    for command in (Activate(baker), Roll((2, 2, 2)), AnswerCapture(baker, 1, True), CorrectRoll(baker, 1, (3, 3, 3))):
        session.apply(command)
    assert [session.scenario.game.unit(id).captured for id in ("able", "baker")] == [(1, 2, 3, 4), ()]


def test_a_unit_that_comes_down_on_one_roll_is_corrected_whole():
    session = activated(GLIDING.replace("start: [30, 40]", "start: [80, 40]"))
    able = unit(session, "able")
    assert "needs a d6" in session.refusal(Roll(ScatterRoll()))
    session.apply(Roll(ON_TARGET))
    assert "needs a d6" in session.refusal(CorrectRoll(able, 3, ScatterRoll()))
    session.apply(CorrectRoll(able, 3, ScatterRoll(faces=(1,))))
    assert outcomes(session.view) == ["killed"] * 4
    assert [("changed" in each, "man" in each) for each in log_of(session)] == [(True, False)]


def test_a_captor_who_takes_another_man_after_a_correction_is_not_to_be_put_back():
    session = session_of(
        "board: {width: 120, height: 80}\nwind: {towards: 0, force: 0}\nsides: [{id: b}, {id: r}]\nunits:\n"
        "  - {id: a, side: b, size: 3, jump: {start: [30, 40], heading: 90}}\n"
        "  - {id: s, side: r, figures: [[40, 35]]}\ngame: {step: jump, revealed: true}"
    )
    for command in (Activate(unit(session, "a")), Roll((6, 5, 5)), Roll((4, 5, 5))):
        session.apply(command)
    before = resolve_game(played(session.view))
    for first, captured, put_back in (((3, 5, 5), [False, True], 0), ((1, 5, 5), [False, False], 1)):
        session.apply(CorrectRoll(unit(session, "a"), 1, first))
        after = resolve_game(played(session.view))
        assert ([bool(man.captor) for man in before], [bool(man.captor) for man in after]) == ([True, False], captured)
        assert len(captors_to_put_back(played(session.view), before, after)) == put_back

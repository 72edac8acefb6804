"""Who may do what in a game in turns, what it does to the table, who sees it, and the score."""

from dataclasses import replace

import pytest

from games import (
    ABLES_DICE,
    RAID,
    WINDY,
    able_down,
    begun,
    mailed,
    on_to,
    outcomes,
    raid,
    reopened,
    seen_by,
    session_of,
    standing,
    step_now,
    step_of,
    take_in,
    unit,
)
from jumpline.editing import game_state
from jumpline.model.entities import Unit
from jumpline.model.game import ScatterRoll
from jumpline.model.played import played
from jumpline.model.view import PUBLIC
from jumpline.problems import InputError
from jumpline.rules.jump.order_of_play import needs_answer, ready_to_jump
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play import messages
from jumpline.rules.play.result import score_text, scores
from jumpline.rules.play.steps import side_to_act
from jumpline.rules.play.table import as_it_stands, at_the_end_of, where_they_fell
from jumpline.session.dice_commands import AnswerCapture, CorrectRoll, Roll, SetSeed, TakeBackRoll
from jumpline.session.edit_commands import Remove, SetSetting
from jumpline.session.forces_commands import SetDropMethod
from jumpline.session.game_commands import Deploy, EndGame
from jumpline.session.game_guard import ground_is_fixed
from jumpline.session.jump_commands import LockLines, Reveal, SetWind, StartJump, deployers
from jumpline.session.mail import ImportOrders, read_orders
from jumpline.session.mailed_turns import ImportTurn
from jumpline.session.march_commands import GiveOrder
from jumpline.session.play_commands import Activate, BeginPlay, ChooseMan, EndStep, MoveFigure, men_aboard
from jumpline.session.result_commands import SetHolder
from jumpline.session.session import NeedsConfirmation, Session

ON_FOOT = WINDY.replace(", mp: 4", "")  # red's picket moves figure by figure
GLIDING = WINDY.replace("size: 4,", "size: 4, drop: glider,")
ON_TARGET = ScatterRoll(faces=(6,))


def activated(text=WINDY):
    session = on_to(begun(text), 1, "moves", "blue")
    session.apply(Activate(unit(session, "able")))
    return session


def log_of(session):
    return [messages.logged_text(each) for each in session.played_view(PUBLIC).game.log]


# The order of play


def test_only_sides_that_march_give_orders_and_the_paratroops_go_first():
    session = begun(ON_FOOT.replace("sides: [", "sides: [{id: green}, "))
    steps = []
    for _step in range(5):
        steps.append(step_now(session))
        session.apply(EndStep())
    assert steps == [
        (1, "orders", "blue"),
        *((1, "moves", side) for side in ("blue", "green", "red")),
        (2, "orders", "blue"),
    ]
    assert session.undo_label is None


@pytest.mark.parametrize(("on_table", "deployer"), [(False, "red"), (True, "blue")])
def test_the_defender_acts_in_setting_up_only_if_he_deploys_on_this_map(on_table, deployer):
    session = session_of(WINDY)
    session.apply(BeginPlay(31, "x"))
    assert (side_to_act(session.view), messages.whose_move(session.view)) == ("blue", "Setting up · Airborne")
    assert session.scenario.game.seed == 31
    session.apply(LockLines(enemy_on_table=on_table))
    assert side_to_act(session.view) == deployer


def test_a_side_with_no_paratroops_cannot_start_a_jump():
    assert "needs paratroops" in raid().refusal(StartJump("red", 1))


def test_a_move_cannot_end_nor_another_squad_jump_with_half_a_squad_in_the_air():
    session = activated(WINDY.replace(", turn: 2", ""))
    for _man in range(4):
        for command in (EndStep(), EndStep(last=True), Activate(unit(session, "baker"))):
            assert session.refusal(command) == "Roll for the rest of Able."
        session.apply(Roll())
    assert [each.id for each in ready_to_jump(played(session.view))] == ["baker"]
    assert session.refusal(EndStep()) is None


def test_a_squad_that_waits_jumps_in_the_turn_of_its_activation():
    session = on_to(begun(), 2, "moves", "blue")
    session.apply(Activate(unit(session, "able")))
    assert unit(session, "able").jump.turn == 2
    assert [each.id for each in ready_to_jump(played(session.view))] == ["baker"]


def test_choosing_a_man_keeps_the_order_of_those_who_have_gone():
    session = activated()
    able = unit(session, "able")
    for command in (Roll(), Roll(), ChooseMan(able, 4)):
        session.apply(command)
    assert men_aboard(session.view, able) == [4, 3]
    assert session.scenario.game.unit("able").men == (1, 2, 4)


def test_the_umpire_clears_a_game_without_being_asked_again():
    session = able_down()
    assert (session.apply(EndGame()).changed, session.scenario.game) == (True, None)


def test_the_ground_is_fixed_only_for_a_player_in_a_game():
    sessions = [raid("wind", "red"), raid("wind"), raid(viewer="red")]
    assert [ground_is_fixed(each.view) for each in sessions] == [True, False, False]


def test_the_umpire_is_asked_before_a_drop_method_changes_under_a_game():
    session = begun(WINDY.replace("size: 4,", "size: 4, drop: own,") + "drop_methods: {own: {distance: d6}}\n")
    method, able = session.view.methods["own"], session.view.require(Unit, "able")
    assert session.apply(SetDropMethod(replace(method, name="New"), able)).changed
    with pytest.raises(NeedsConfirmation):
        session.apply(SetDropMethod(replace(method, spacing=9), able))


# The score


def test_each_side_scores_the_points_of_what_it_holds_at_the_end():
    session = begun(WINDY.replace("name: Gate,", "name: Gate, points: 5,"))
    assert session.refusal(SetHolder("gate", "blue"))
    session.apply(EndStep(last=True))
    assert messages.whose_move(session.view) == "The game is over"
    for objective, side, points in (
        ("gate", "blue", [5, 0]),
        ("cache", "red", [5, 1]),
        ("gate", "red", [0, 6]),
        ("gate", None, [0, 1]),
    ):
        session.apply(SetHolder(objective, side))
        assert [each for _side, each in scores(session.view)] == points
    assert score_text(session.view) == "Airborne: 0 · Garrison: 1"
    assert session.played_view("blue").game.held == ()
    assert "no side" in session.refusal(SetHolder("gate", "green"))
    assert seen_by(session, "red").refusal(GiveOrder(unit(session, "picket"), "gate")) == "The game is over."


# Figures


def test_a_player_moves_his_figures_in_his_own_move_and_removes_them_in_anyones():
    session = begun(ON_FOOT)
    picket = unit(session, "picket")
    move, remove = MoveFigure(picket, 1, (9, 9)), MoveFigure(picket, 1, None)
    for step, allowed in (
        ((1, "orders", "blue"), []),
        ((1, "moves", "blue"), [remove]),
        ((1, "moves", "red"), [move, remove]),
    ):
        red = seen_by(on_to(session, *step), "red")
        assert [each for each in (move, remove) if not red.refusal(each)] == allowed
    assert red.refusal(MoveFigure(picket, 1, (-9, 9))) == "That is off the table."
    assert red.refusal(MoveFigure(unit(session, "patrol"), 1, (9, 9))) == "That figure is not on the table."
    red.apply(move)
    red.apply(MoveFigure(picket, 2, None))
    red.apply(MoveFigure(unit(session, "sniper"), 1, (7, 7)))
    assert (standing(red, "picket"), unit(red, "picket").at, standing(red, "sniper")) == (
        {1: (9, 9)},
        None,
        {1: (7, 7)},
    )
    assert log_of(red) == []


def test_a_paratrooper_stands_where_he_fell_until_he_is_moved():
    session = able_down()
    men = resolve_game(played(session.view))
    assert standing(session, "able") == {4: men[3].at}
    shown = as_it_stands(session.view).require(Unit, "able")
    assert (shown.figures, shown.men, shown.jump) == ((men[3].at,), 1, None)
    session.apply(MoveFigure(unit(session, "able"), 4, (9, 9)))
    assert standing(seen_by(session, "red"), "able") == {4: (9, 9)}
    assert where_they_fell(session.view, men) == men[:3]


def test_a_man_who_is_blown_off_the_table_is_back_on_the_turn_of_his_return():
    session = activated(WINDY.replace("start: [30, 40], heading: 90", "start: [1, 10], heading: 270"))
    for _man in range(4):
        session.apply(Roll((2, 2, 2)))
    turn = resolve_game(played(session.view))[-1].returns.turn
    assert 4 not in standing(on_to(session, turn - 1, "moves", "red"), "able")
    assert 4 in standing(on_to(session, turn, "moves", "blue"), "able")


@pytest.mark.parametrize(("turn", "fire", "shot"), [(1, "true", 1), (2, "true", 0), (1, "false", 0)])
def test_only_a_man_removed_in_the_turn_of_his_jump_was_shot_on_the_descent(turn, fire, shot):
    session = on_to(able_down(f"{WINDY}rules: {{fire_on_descent: {fire}}}\n"), turn, "moves", "blue")
    session.apply(MoveFigure(unit(session, "able"), 4, None))
    assert (standing(session, "able"), len(log_of(session))) == ({}, shot)


def test_each_past_turn_shows_the_table_as_it_ended():
    session = begun(ON_FOOT)
    for turn in (1, 2):
        on_to(session, turn, "moves", "red").apply(MoveFigure(unit(session, "picket"), 1, (turn, 9)))
    on_to(session, 3, "moves", "red")
    for viewer in ("blue", "red"):
        view = session.played_view(viewer)
        assert [at_the_end_of(view, turn).require(Unit, "picket").figures[0] for turn in (1, 2)] == [(1, 9), (2, 9)]
    assert as_it_stands(session.view).require(Unit, "patrol").arrives == 1, "or it would be drawn as yet to come"


def test_a_stand_is_shown_facing_the_way_that_it_faced_on_each_turn():
    session = on_to(begun(WINDY.replace("mp: 6", "mp: 6, facing: 30")), 2, "moves", "blue")
    assert as_it_stands(session.view).require(Unit, "horse").facing == 30
    session.apply(step_of(session, "horse"))  # one cell east
    shown = as_it_stands(session.view).require(Unit, "horse")
    assert (shown.at, shown.facing) == ((15, 75), 90)
    assert at_the_end_of(session.view, 1).require(Unit, "horse").facing == 30


def test_reinforcements_are_announced_on_their_turn_unless_they_are_the_enemys_and_unseen():
    session = begun(WINDY + "  - {id: late, name: Late, side: red, size: 3, arrives: 2}\n")
    said = [messages.reminders(played(on_to(session, turn, "moves", "red").played_view("red"))) for turn in (1, 2, 3)]
    assert said == [[], ["Late arrives."], ["Patrol arrives."]]
    assert messages.reminders(played(session.played_view("blue"))) == ["Patrol arrives."]


# Dice


def test_the_log_gives_the_dice_that_were_corrected_and_taken_back():
    session = able_down()
    able = unit(session, "able")
    assert seen_by(session, "red").refusal(CorrectRoll(able, 2, (1, 1, 1)))
    assert not session.apply(CorrectRoll(able, 2, (6, 6, 6))).changed
    assert not session.apply(SetSeed(session.scenario.game.seed)).changed
    session.apply(CorrectRoll(able, 2, (1, 1, 1)))
    session.apply(TakeBackRoll(able, 4))
    assert log_of(session) == [
        "Turn 1: the roll 6,6,6 of Able, man 2, was changed to 1,1,1.",
        "Turn 1: the roll 5,5,5 of Able, man 4, was taken back.",
    ]
    assert [each.dice for each in session.scenario.game.log][-1] == ((5, 5, 5),)


def test_a_correction_drops_the_answers_about_later_men_of_that_turn_only():
    session = raid("lines")
    session.apply(LockLines(enemy_on_table=True))
    session.apply(Reveal())
    able, baker = unit(session, "able"), unit(session, "baker")
    for squad, number in ((able, 1), (able, 2), (able, 3), (able, 4), (baker, 1)):
        session.apply(Roll((2, 2, 2)))
        session.apply(AnswerCapture(squad, number, captured=True))
    session.apply(CorrectRoll(able, 3, (3, 3, 3)))
    assert [session.scenario.game.unit(id).captured for id in ("able", "baker")] == [(1, 2), (1,)]


def test_a_unit_that_comes_down_on_one_roll_is_corrected_and_taken_back_whole():
    session = activated(GLIDING.replace("start: [30, 40]", "start: [80, 40]"))
    able = unit(session, "able")
    assert "needs a d6" in session.refusal(Roll(ScatterRoll()))
    session.apply(Roll(ON_TARGET))
    assert "needs a d6" in session.refusal(CorrectRoll(able, 3, ScatterRoll()))
    session.apply(CorrectRoll(able, 3, ScatterRoll(faces=(1,))))
    assert outcomes(session.view) == ["killed"] * 4
    session.apply(TakeBackRoll(able, 4))
    assert outcomes(session.view) == []
    assert [("changed" in each, "man" in each) for each in log_of(session)] == [(True, False), (False, False)]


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
    [(True, "[100, 10]", True), (False, "[100, 10]", False), (False, "[31, 41]", True)],
    ids=["only the real table can say", "nobody is near", "the picket is near"],
)
def test_the_enemys_die_is_needed_wherever_an_enemy_may_be_near(on_table, start, is_needed):
    method = (
        "drop_methods: {own: {each: unit, on_target: 1/2, distance: d6, enemy_within: 3,"
        " outcomes: {enemy: {1-3: captured, 4-6: unhurt}}}}"
    )
    session = raid("lines", text=RAID.replace("size: 4,", "size: 4, drop: own,").replace("[30, 40]", start) + method)
    session.apply(LockLines(enemy_on_table=on_table))
    session.apply(Reveal())
    refusal = session.refusal(Roll(ScatterRoll()))
    assert refusal == ("An enemy may be near it, so it needs a d6 too." if is_needed else None)
    assert session.refusal(Roll(ON_TARGET)) is None


# What each side sees


def test_the_enemy_learns_that_a_squad_is_activated_only_when_it_rolls():
    session = on_to(begun(), 1, "moves", "blue")
    before = [session.played_view(side) for side in ("red", PUBLIC)]
    session.apply(Activate(unit(session, "able")))
    assert [session.played_view(side) for side in ("red", PUBLIC)] == before
    assert session.played_view("blue").game.activated == ("able",)
    session.apply(Roll())
    assert session.played_view("red").game.activated == ("able",)


def test_a_past_turn_shows_no_enemy_who_was_hidden_then():
    text = "board: {width: 90, height: 60}\nsides: [{id: blue}, {id: red}, {id: green, deployment: open}]\nunits:\n"
    session = session_of(
        text + "".join(f"  - {{id: {id}, side: {id}, at: [5, 5]}}\n" for id in ("blue", "red", "green"))
    )
    session.apply(BeginPlay(1, "x"))
    (past,) = on_to(session, 2, "moves", "blue").played_view("blue").game.past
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


# Mail


def test_a_deployment_comes_by_mail_and_ends_with_the_reveal():
    session = raid("deploy")
    theirs = mailed(session, "red")
    theirs.apply(Deploy(unit(theirs, "picket").moved((5, 0))))
    orders = read_orders(session.scenario, theirs.scenario)
    assert "umpire" in seen_by(session, "red").refusal(ImportTurn("red", orders.acts))
    session.apply(ImportTurn("red", orders.acts))
    assert (unit(session, "picket").figures[0], session.scenario.game.revealed) == ((36, 42), False)
    take_in(session, theirs)
    assert session.scenario.game.revealed


def test_moves_and_losses_come_by_mail_but_none_of_the_enemys():
    session = on_to(begun(ON_FOOT), 1, "moves", "red")
    theirs = mailed(session, "red")
    picket = unit(theirs, "picket")
    for command in (
        MoveFigure(picket, 1, (9, 9)),
        MoveFigure(picket, 2, None),
        Deploy(unit(theirs, "patrol").moved((1, 0))),
    ):
        theirs.apply(command)
    orders = read_orders(session.scenario, game_state.with_unit(reopened(theirs.scenario), "horse", at=(1, 1)))
    assert ([act.name for act in orders.acts], orders.ignored) == (["Patrol", "Picket 1", "Picket 2"], ())
    session.apply(ImportTurn("red", orders.acts))
    assert (standing(session, "picket"), unit(session, "patrol").figures[0]) == ({1: (9, 9)}, (22, 61))


def test_a_mailed_order_names_the_scenarios_own_objective():
    session = begun()
    theirs = mailed(session, "blue")
    theirs.apply(GiveOrder(unit(theirs, "horse"), "gate"))
    take_in(session, theirs)
    assert unit(session, "horse").objective == "gate"


def test_mail_is_refused_from_a_side_whose_move_it_is_not_and_cannot_end_a_jump_early():
    session = activated()
    with pytest.raises(InputError, match="move of Airborne"):
        read_orders(session.scenario, mailed(session, "red").scenario)
    assert "Roll for the rest" in session.refusal(ImportTurn("blue", (), go_on=True))
    assert session.refusal(ImportTurn("blue", ())) is None


def test_the_defender_still_deploys_after_lines_are_locked_by_mail():
    session = session_of(WINDY)
    session.apply(SetWind(90.0))
    session.apply(ImportOrders(read_orders(session.scenario, mailed(session, "blue").scenario), lock_seed=7))
    assert [side.id for side in deployers(session.view)] == ["red"]
    assert session.scenario.game.wind == 90


# Changes in the course of a game


def test_a_side_that_loses_its_marching_units_while_giving_orders_goes_on_to_the_moves():
    session = begun()
    session.apply(Remove({unit(session, "horse").uid}))
    session.apply(EndStep())
    assert step_now(session) == (1, "moves", "blue")


def test_the_dice_of_a_hand_written_game_outlast_a_change_of_wind():
    session = able_down()
    session = Session(game_state.with_unit(session.scenario, "able", jump=None))
    session.apply(SetSetting("wind.force", 1), confirmed=True)
    assert len(outcomes(session.view)) == 4


def test_the_table_is_not_asked_about_a_man_who_has_drowned():
    session = raid("lines")
    for command in (LockLines(enemy_on_table=True), Reveal(), *map(Roll, ABLES_DICE)):
        session.apply(command)
    now = played(session.view)
    assert [needs_answer(now, man) for man in resolve_game(now)] == [True, True, False, True]

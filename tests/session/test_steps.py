"""The steps of a game: which come, in what order, and what lies between them."""

from dataclasses import replace

import pdfplumber
import pytest

from games import (
    ON_FOOT,
    RAID,
    WINDY,
    able_down,
    begun,
    log_of,
    next_turn,
    on_to,
    play_step,
    raid,
    seen_by,
    session_of,
    standing,
    step_now,
    step_of,
    unit,
)
from jumpline.assets import shipped
from jumpline.checks.deployment_checks import deployment_warnings, units_to_place
from jumpline.editing import forces
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.play import messages
from jumpline.rules.play.messages import stale_map_text
from jumpline.rules.play.result import score_text, scores
from jumpline.session.dice_commands import (
    Activate,
)
from jumpline.session.edit_commands import Move, Remove, SetSetting
from jumpline.session.game_commands import (
    BeginGame,
    BeginWithTheResult,
    ClearGame,
    EndStep,
    FinishGame,
    KeepTrack,
)
from jumpline.session.march_commands import GiveOrder
from jumpline.session.result_commands import SetHolder
from jumpline.session.session import Session
from jumpline.session.setup_commands import Deploy, SetLine, SetWind, StayOnTable

LINE = JumpLine(start=(1, 2), heading=3)
BOTH_JUMP = WINDY + "  - {id: raven, side: red, kind: paratroops, size: 1, jump: {start: [99, 9], heading: 90}}\n"


def steps_of(session, count):
    """Play so many steps, and list each with the sides that it waited for."""
    steps = []
    while len(steps) < count:
        game = session.scenario.game
        if (step := (game.turn, game.step, *game.waiting)) not in steps:
            steps.append(step)
        if game.step == "over":
            break
        play_step(session)
    return steps


def test_with_only_a_counter_a_turn_is_its_jump_and_one_press():
    assert steps_of(raid("wind", text=RAID + "turns: 3\n"), 9) == [
        (1, "wind"),
        (1, "lines", "blue"),
        (1, "deploy", "red"),
        (1, "jump"),
        (1, "moves"),
        (2, "jump"),
        (2, "moves"),
        (3, "moves"),
        (3, "over"),
    ]


def test_only_sides_that_march_give_orders_and_the_paratroops_move_first():
    text = ON_FOOT.replace("sides: [", "sides: [{id: green}, {id: idle}, ") + "  - {id: g, side: green, at: [9, 9]}\n"
    assert steps_of(begun(text), 6) == [
        (1, "orders", "blue"),
        (1, "jump"),
        (1, "moves", "blue", "green", "red"),
        (1, "moves", "green", "red"),
        (1, "moves", "red"),
        (2, "orders", "blue"),
    ]


def test_the_side_that_moves_first_gives_its_orders_last():
    assert steps_of(begun(), 2) == [(1, "orders", "red", "blue"), (1, "orders", "blue")]


def test_a_fixed_wind_needs_no_step_and_a_battle_needs_no_setting_up():
    assert step_now(raid("wind", text=WINDY)) == (1, "lines", "blue")
    battle = Session.open(shipped("scenarios", "quatre-bras.yaml"))
    battle.apply(BeginGame("x"))
    assert step_now(battle) == (1, "moves", None)


def test_when_both_sides_jump_each_draws_lines_and_each_deploys():
    assert steps_of(raid("wind", text=BOTH_JUMP), 5) == [
        (1, "lines", "blue", "red"),
        (1, "lines", "red"),
        (1, "deploy", "blue", "red"),
        (1, "deploy", "red"),
        (1, "jump"),
    ]


def test_secret_choices_come_in_any_order_but_moves_do_not():
    session = begun()
    assert seen_by(session, "blue").refusal(EndStep()) is None
    session.apply(EndStep(side="blue"))
    assert session.scenario.game.waiting == ("red",)
    assert on_to(session, 1, "moves", "blue").refusal(EndStep(side="red")) == "It is not your move."


def test_a_jump_with_no_defenders_goes_from_its_lines_to_the_dice():
    session = raid(
        "deploy",
        text="\n".join(line for line in WINDY.splitlines() if "side: red, " not in line or "objectives" in line),
    )
    assert (step_now(session), session.scenario.game.revealed) == ((1, "jump", None), True)


def test_a_squad_with_no_side_stops_a_game_from_beginning():
    assert "a side: Baker" in session_of(RAID.replace("Baker, side: blue", "Baker")).refusal(BeginGame("x"))


# Setting up


def test_the_wind_is_rolled_in_public_and_each_change_is_logged():
    session = raid("wind", TABLE)
    session.apply(SetWind(30.0))
    assert (log_of(seen_by(session, None)), session.undo_label) == ([], None)
    for heading in (30.0, 60.0, 90.0):
        session.apply(SetWind(heading))
    assert (played(session.view).wind.heading, session.view.wind.heading) == (90, None)
    assert [(each.what, each.winds) for each in session.view.game.log] == [("wind", (30, 60)), ("wind", (60, 90))]
    assert log_of(session)[0] == "Turn 1: the wind was changed from 30° (1 o’clock) to 60° (2 o’clock)."


def test_only_the_umpire_turns_a_wind_that_the_designer_fixed():
    session = session_of(WINDY + "game: {step: wind}", TABLE)
    assert session.refusal(SetWind(30.0)) == "The wind is settled for this game."
    assert seen_by(session, None).apply(SetWind(30.0)).changed


def test_outside_a_game_things_go_into_the_design():
    session = raid()
    for command in (
        SetWind(30.0),
        SetLine(unit(session, "able"), LINE),
        Deploy(forces.with_position(unit(session, "horse"), (40, 30))),
        GiveOrder(unit(session, "horse"), "gate"),
    ):
        session.apply(command)
    horse = unit(session, "horse")
    assert (session.view.game, session.view.wind.heading, unit(session, "able").jump) == (None, 30, LINE)
    assert (horse.at, horse.objective) == ((40, 30), "gate")


def test_deploying_in_a_game_leaves_the_design_alone():
    session = raid("lines", "blue")
    session.apply(Deploy(forces.with_position(unit(session, "horse"), (40, 30))))
    assert (unit(session, "horse").at, replace(session.scenario, game=None)) == ((40, 30), raid().scenario)
    assert session.refusal(Deploy(forces.with_position(unit(session, "horse"), (-9, 30)))) == "That is off the table."


def test_locking_copies_the_wind_and_the_lines_so_that_the_design_no_longer_moves_them():
    session = raid("deploy", text=RAID.replace("random", "90"))
    lines = [each.jump for each in played(session.view).units]
    session.apply(Move({each.uid for each in session.view.units}, (5, 5)))
    session.apply(SetSetting("wind.towards", 0.0), confirmed=True)
    assert ([each.jump for each in played(session.view).units], played(session.view).wind.heading) == (lines, 90)
    assert session.scenario.game.seed == 7


def test_the_lines_cannot_be_locked_while_a_squad_has_none():
    session = raid("lines", text=RAID.replace(", jump: {start: [20, 60], heading: 90, turn: 2}", ""))
    assert "none: Baker" in session.refusal(EndStep())


def test_a_line_locked_after_its_turn_is_flown_now():
    session = session_of(WINDY + "game: {turn: 3, step: lines, waiting: [blue]}")
    session.apply(EndStep())
    assert [unit(session, id).due for id in ("able", "baker")] == [3, 3]


def test_a_jump_order_printed_in_a_game_has_the_locked_line():
    session = raid("lines")
    for command in (SetLine(unit(session, "able"), LINE), EndStep()):
        session.apply(command)
    assert session.printed_view("blue").require(Unit, "able").jump == LINE
    assert session.printed_view("red").require(Unit, "able").jump is None


def test_a_side_is_warned_of_each_unit_that_is_misplaced_or_not_placed_before_the_reveal():
    more = "".join(
        f"  - {{id: {id}, side: {rest}, size: 2}}\n"
        for id, rest in (("Idle", "red"), ("Spy", "red, secret: true"), ("Late", "red, arrives: 2"), ("Foe", "blue"))
    )
    session = raid("deploy", "red", RAID + more)
    session.apply(Deploy(unit(session, "picket").moved((50, 0))))
    misplaced, *unplaced = deployment_warnings(played(session.view))
    assert misplaced.startswith("Picket:") and "zone" in misplaced
    assert unplaced == [
        "“Idle” is not on the map, so you will be asked about each man who lands within its reach.",
        "“Spy” is secret and not on the map, so it will take no prisoners.",
    ]
    assert [each.id for each in units_to_place(played(seen_by(session, None).view))] == ["Idle", "Spy"]
    session.apply(StayOnTable())
    assert deployment_warnings(played(session.view)) == []
    assert deployment_warnings(played(raid("deploy", "red").view)) == []


def test_a_side_on_the_real_table_has_only_its_moved_units_on_the_map():
    session = raid("deploy")
    for command in (StayOnTable(), EndStep(), EndStep()):
        session.apply(command)
    assert unit(session, "picket").positions == ()
    session.look_as("red")
    session.apply(Deploy(replace(unit(session, "picket"), figures=((20, 30), (22, 30)))))
    assert (standing(seen_by(session, "blue"), "picket"), unit(session, "sniper").positions) == (
        {1: (20, 30), 2: (22, 30)},
        (),
    )


def test_a_unit_that_has_marched_or_waited_cannot_be_deployed_again():
    text = "\n".join(line for line in RAID.splitlines() if "paratroops" not in line)
    marched, waited = raid("wind", "red", text), raid("wind", "red", text)
    again = [Deploy(unit(each, "picket").moved((1, 0))) for each in (marched, waited)]
    assert marched.refusal(again[0]) is None
    marched.apply(step_of(marched, "picket"))
    next_turn(waited)
    assert "too late" in marched.refusal(again[0])
    assert "too late" in waited.refusal(again[1])


# Undo


def test_undo_stops_at_each_lock_at_the_reveal_and_at_an_activation():
    session = raid("lines", text=BOTH_JUMP)
    for command, undoable in ((EndStep(), False), (EndStep(), False), (EndStep(), True), (EndStep(), False)):
        session.apply(command)
        assert (session.undo_label is not None) == undoable, step_now(session)
    session.apply(Activate(unit(session, "able")))
    assert session.undo_label is None


def test_a_player_cannot_peek_at_reinforcements_and_undo_it():
    session = next_turn(raid("moves", "blue"))
    assert session.undo_label == "Next step"
    next_turn(session)
    assert (len(session.view.require(Unit, "patrol").positions), session.undo_label) == (2, None)


# Keeping track


def test_players_who_begin_to_keep_track_give_their_orders_and_then_move_in_turn():
    session = raid("moves", TABLE)
    assert not session.apply(KeepTrack(False)).changed
    session.apply(KeepTrack(True))
    assert steps_of(seen_by(session, None), 3) == [
        (1, "orders", "red", "blue"),
        (1, "orders", "blue"),
        (1, "moves", "blue", "red"),
    ]


def test_no_orders_are_given_in_a_turn_in_which_someone_has_moved():
    session = raid("moves")
    for command in (step_of(session, "horse"), KeepTrack(True)):
        session.apply(command)
    assert step_now(session) == (1, "moves", "blue")


def test_players_who_stop_keeping_track_still_have_the_turns_jump():
    ordering, moving = begun(), able_down()
    for session in (ordering, moving):
        session.apply(KeepTrack(False))
    assert (step_now(ordering), step_now(moving)) == ((1, "jump", None), (1, "moves", None))


def test_places_that_nobody_kept_up_are_recorded_but_said_to_be_out_of_date():
    session = next_turn(next_turn(raid("moves")))
    assert [(each.turn, bool(each.units)) for each in session.scenario.game.past] == [(1, True), (2, True)]
    assert [bool(stale_map_text(session.view, turn)) for turn in (1, 2)] == [False, True]


def test_a_side_that_loses_its_marching_units_while_giving_orders_goes_on():
    session = on_to(begun(), 1, "orders", "blue")
    session.apply(Remove({unit(session, "horse").uid}))
    session.apply(EndStep())
    assert step_now(session) == (1, "jump", None)


# The end


@pytest.mark.parametrize(("stage", "turns_recorded"), [("wind", 0), ("deploy", 0), ("jump", 1), ("moves", 1)])
def test_the_players_may_skip_to_the_result(stage, turns_recorded):
    session = raid(stage, TABLE)
    session.apply(FinishGame())
    assert (step_now(session), len(session.scenario.game.past)) == ((1, "over", None), turns_recorded)


def test_a_game_played_elsewhere_is_over_from_the_start():
    session = raid()
    session.apply(BeginWithTheResult())
    assert (step_now(session), session.scenario.game.past) == ((1, "over", None), ())


def test_the_umpire_clears_a_game_without_being_asked_again():
    session = able_down()
    assert (session.apply(ClearGame()).changed, session.scenario.game) == (True, None)


def test_each_side_scores_the_points_of_what_it_holds_at_the_end():
    session = begun(WINDY.replace("name: Gate,", "name: Gate, points: 5,"))
    assert session.refusal(SetHolder("gate", "blue"))
    session.apply(FinishGame())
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


def test_the_report_and_the_played_map_come_from_the_command_line(cli, tmp_path):
    able_down().snapshot().write(tmp_path / "game.yaml")
    cli("export", "game.yaml", "--report", "--side", "blue", "-o", "report.pdf")
    with pdfplumber.open(tmp_path / "report.pdf") as pdf:
        said = " ".join(page.extract_text() for page in pdf.pages)
    assert "Prisoners" in said
    assert "SECRET" not in said
    cli("export", "game.yaml", "--played", "--public", "-o", "now.svg")
    said = (tmp_path / "now.svg").read_text("utf-8")
    assert [name for name in ("Able", "Picket", "Baker", "Patrol", "SECRET") if name in said] == ["Able", "Picket"]


def test_a_squad_does_not_jump_before_it_arrives_whatever_its_line_says():
    session = raid("jump", text=RAID.replace("size: 4,", "size: 4, arrives: 3,"))
    assert unit(session, "able").due == 3

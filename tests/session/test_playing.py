"""Who may give each command of a game, and when."""

from dataclasses import replace

import pytest
import shapely

from games import RAID, STAGES, outcomes, raid, reopened, session_of, step_of, unit
from jumpline.checks.scenario_checks import find_problems
from jumpline.editing import forces, game_state
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.played import played
from jumpline.problems import InputError
from jumpline.rules.jump.dice import seeded_dice
from jumpline.rules.jump.order_of_play import needs_answer
from jumpline.rules.march.moves import objective_of
from jumpline.session.dice_commands import AnswerCapture, Roll, SetSeed, TakeBackAnswer, TakeBackRoll
from jumpline.session.edit_commands import Move, SetSetting
from jumpline.session.game_commands import Deploy, NextTurn
from jumpline.session.jump_commands import LockLines, Reveal, SetLine, SettleWind, SetWind, StartJump
from jumpline.session.mail import ImportOrders, RollWindToSend, read_orders
from jumpline.session.march_commands import GiveOrder, MarchAlong
from jumpline.session.results import results_of
from jumpline.session.session import Session
from jumpline.session.terrain_commands import Paint
from jumpline.session.views import as_file, view_as
from samples import MILL

LINE = JumpLine(start=(1, 2), heading=3)
EVERYONE, JUMPERS, DEFENDERS, UMPIRE = "- blue red", "- blue", "- red", "-"


def moved(session, id):
    return Deploy(forces.with_position(unit(session, id), (40, 30)))


# For each command, who may give it at each stage; "-" is the umpire.
RIGHTS = {
    "start": (lambda s: StartJump("blue", 1), {"design": EVERYONE}),
    "wind": (lambda s: SetWind(30.0), {"design": EVERYONE, "wind": EVERYONE, "lines": UMPIRE}),
    "line": (lambda s: SetLine(unit(s, "baker"), LINE), dict.fromkeys(STAGES[:3], JUMPERS)),
    "line for a walker": (lambda s: SetLine(unit(s, "horse"), LINE), {}),
    "settle an unrolled wind": (lambda s: SettleWind(), {}),
    "lock": (lambda s: LockLines(), {"lines": JUMPERS}),
    "deploy": (lambda s: moved(s, "picket"), dict.fromkeys(STAGES[:4], DEFENDERS) | dict.fromkeys(STAGES[4:], UMPIRE)),
    "deploy a late unit": (lambda s: moved(s, "patrol"), dict.fromkeys(STAGES, DEFENDERS)),
    "deploy the jumpers' own": (
        lambda s: moved(s, "horse"),
        dict.fromkeys(STAGES[:3], JUMPERS) | dict.fromkeys(STAGES[3:], UMPIRE),
    ),
    "deploy a squad": (lambda s: moved(s, "able"), {}),
    "reveal": (lambda s: Reveal(), {"deploy": DEFENDERS}),
    "roll": (lambda s: Roll(), dict.fromkeys(STAGES[4:], JUMPERS)),
    "seed": (lambda s: SetSeed(4), dict.fromkeys(STAGES[4:], UMPIRE)),
    "take back": (lambda s: TakeBackRoll(unit(s, "able"), 4), {"rolled": JUMPERS}),
    "take back an earlier roll": (lambda s: TakeBackRoll(unit(s, "able"), 3), {}),
    "take back an answer": (lambda s: TakeBackAnswer(unit(s, "able"), 4), {"rolled": JUMPERS}),
    "answer unasked": (lambda s: AnswerCapture(unit(s, "able"), 4, True), {}),
    "march": (lambda s: step_of(s, "picket"), dict.fromkeys(set(STAGES) - {"deploy"}, DEFENDERS)),
    "order": (lambda s: GiveOrder(unit(s, "picket"), "gate"), dict.fromkeys(STAGES, DEFENDERS)),
    "a secret objective": (lambda s: GiveOrder(unit(s, "horse"), "cache"), dict.fromkeys(STAGES, UMPIRE)),
    "next turn": (lambda s: NextTurn(), dict.fromkeys(set(STAGES) - {"design", "deploy"}, EVERYONE)),
    "roll the wind to send": (lambda s: RollWindToSend("blue", 30.0, 2), dict.fromkeys(STAGES[:2], UMPIRE)),
}


@pytest.mark.parametrize("stage", STAGES)
def test_who_may_do_what(stage):
    sessions = {viewer: raid(stage, None if viewer == "-" else viewer) for viewer in EVERYONE.split()}
    found = {
        name: " ".join(viewer for viewer, session in sessions.items() if not session.refusal(make(session)))
        for name, (make, _rights) in RIGHTS.items()
    }
    assert found == {name: rights.get(stage, "") for name, (_make, rights) in RIGHTS.items()}


def test_a_player_may_roll_a_random_wind_again_but_not_turn_a_fixed_one():
    session = raid("wind", "blue")
    for heading in (30.0, 60.0):
        session.apply(SetWind(heading))
    assert (played(session.view).wind.heading, session.view.wind.heading) == (60, None)
    assert (
        raid("wind", "blue", RAID.replace("random", "90")).refusal(SetWind(30.0))
        == "The wind is settled for this game."
    )


def test_outside_a_game_things_go_into_the_design():
    session = raid()
    for command in (
        SetWind(30.0),
        SetLine(unit(session, "able"), LINE),
        moved(session, "horse"),
        GiveOrder(unit(session, "horse"), "gate"),
    ):
        session.apply(command)
    horse = unit(session, "horse")
    assert (session.view.game, session.view.wind.heading, unit(session, "able").jump) == (None, 30, LINE)
    assert (horse.at, horse.objective) == ((40, 30), "gate")


def test_locking_copies_the_wind_and_the_lines_so_that_the_design_no_longer_moves_them():
    session = session_of(RAID.replace("random", "90"))
    for command in (StartJump("blue", 1), SettleWind(), LockLines()):
        session.apply(command)
    lines = [each.jump for each in played(session.view).units]
    session.apply(Move({each.uid for each in session.view.units}, (5, 5)))
    session.apply(SetSetting("wind.towards", 0.0), confirmed=True)
    assert ([each.jump for each in played(session.view).units], played(session.view).wind.heading) == (lines, 90)


def test_the_lines_cannot_be_locked_while_a_squad_has_none():
    session = raid("lines", text=RAID.replace(", jump: {start: [20, 60], heading: 90, turn: 2}", ""))
    assert "none: Baker" in session.refusal(LockLines())


def test_undo_stops_at_the_lock_and_at_the_reveal():
    session = raid("lines")
    for command, stage in ((LockLines(), "deploy"), (Reveal(), "jump")):
        session.apply(command)
        session.step(-2)
        assert session.view.game.stage == stage


def test_a_player_cannot_peek_at_reinforcements_and_undo_it():
    session = raid("jump", "blue")
    session.apply(NextTurn())
    assert session.undo_label == "Next turn"
    session.apply(NextTurn())
    assert (len(session.view.require(Unit, "patrol").positions), session.undo_label) == (2, None)


def test_a_unit_may_march_out_of_its_zone():
    session = raid()
    session.apply(MarchAlong(unit(session, "picket"), [(n, 4) for n in range(4, 8)]))
    assert [each.message for each in find_problems(session.view)] == []


def test_one_game_holds_both_marches_and_a_jump():
    session = raid()
    for _turn in range(2):
        session.apply(step_of(session, "horse"))
        assert session.refusal(step_of(session, "horse")) == "It has already moved this turn."
        session.apply(NextTurn())
    session.apply(step_of(session, "picket"))
    for command in (StartJump("blue", 1), SetWind(0.0), SettleWind(), LockLines(enemy_on_table=True)):
        session.apply(command)
    horse = unit(session, "horse")
    assert (session.view.game.turn, horse.at, horse.facing) == (3, (25, 75), 90)
    assert unit(session, "able").jump.turn == 3, "so the patrol, which has come by now, counts"
    assert (len(unit(session, "picket").positions), unit(session, "patrol").positions) == (2, ())
    assert "real table only" in session.refusal(moved(session, "patrol"))
    assert replace(session.scenario, game=None) == raid().scenario


def test_a_unit_that_has_marched_or_waited_cannot_be_deployed_again():
    marched, waited = raid("wind", "red"), raid("wind", "red")
    marched.apply(step_of(marched, "picket"))
    waited.apply(NextTurn())
    assert all("too late" in session.refusal(moved(session, "picket")) for session in (marched, waited))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([(0, 7)], "barred"),
        ([(1, 7), (2, 7)], "barred"),
        ([(0, 7), (2, 7)], "barred"),
        ([(0, 7), (-1, 7)], "barred"),
        ([(0, 7), (0, 8)], "barred"),
        ([(0, 7), (0, 6)], "barred"),
        ([(n, 7) for n in range(8)], "only 6 points"),
    ],
)
def test_a_march_is_checked_by_the_session(cells, cause):
    session = raid()
    session.apply(Paint("river", shapely.box(0, 60, 10, 70)))
    assert cause in session.refusal(MarchAlong(unit(session, "horse"), cells))
    assert not session.refusal(MarchAlong(unit(session, "horse"), [(n, 7) for n in range(7)]))


@pytest.mark.parametrize("in_game", [False, True])
@pytest.mark.parametrize("viewer", [None, "red"])
def test_an_objective_made_for_an_order_is_its_sides_own(in_game, viewer):
    session = raid("wind" if in_game else "design", viewer)
    before = view_as(session.scenario, "blue")
    session.apply(GiveOrder(unit(session, "picket"), (15.0, 25.0), whole_division=True))
    assert view_as(session.scenario, "blue") == before
    own = played(view_as(reopened(session.scenario), "red"))
    assert objective_of(own, own.require(Unit, "picket")).at == (15, 25)
    if in_game:
        assert replace(session.scenario, game=None) == raid().scenario
        session.apply(GiveOrder(unit(session, "picket"), "gate", whole_division=True))
        assert session.scenario.game.objectives == ()


def test_the_seed_rolls_the_rest_of_a_squad_and_the_turn_follows_the_jump():
    session = raid("jump")
    session.apply(SetSeed(12))
    session.look_as("blue")
    session.apply(Roll((1, 2, 3)))
    session.apply(Roll(whole_squad=True))
    game = session.scenario.game
    assert (game.turn, game.unit("able").dice) == (1, ((1, 2, 3), *(seeded_dice(12, "able", n) for n in (1, 2, 3))))
    session.apply(Roll())
    assert (session.view.game.turn, session.view.game.unit("baker").dice) == (2, (seeded_dice(12, "baker", 0),))
    session.apply(Roll())
    assert session.refusal(Roll()) == "Every man has jumped."


def test_answers_and_rolls_are_taken_back():
    session = raid("lines", "blue")
    for command in (LockLines(enemy_on_table=True), Reveal(), *[Roll((2, 2, 2))] * 3):
        session.apply(command)
    able = unit(session, "able")
    for number, captured in ((1, True), (2, False), (3, True)):
        session.apply(AnswerCapture(able, number, captured))
    assert outcomes(session.view) == ["captured", "unhurt", "captured"]
    session.apply(TakeBackRoll(able, 3))
    session.apply(TakeBackAnswer(able, 2))
    state = session.scenario.game.unit("able")
    assert (len(state.dice), state.captured, state.free) == (2, (1,), ())


def test_a_sides_own_file_goes_only_as_far_as_it_can():
    def mailed(stage, side):
        return Session(reopened(as_file(raid(stage, side).view)), side)

    assert "only what the side" in mailed("design", "red").refusal(StartJump("blue", 1))
    assert all("umpire’s file" in mailed("deploy", side).refusal(Reveal()) for side in ("blue", "red"))
    alone = mailed("lines", "blue")
    for command in (LockLines(), Reveal(), Roll((1, 1, 1))):
        alone.apply(command)
    assert needs_answer(played(alone.view), *results_of(alone.view).values())


def test_only_the_sides_own_lines_are_taken_from_its_mail():
    session = session_of(MILL)
    full = session.scenario
    returned = replace(as_file(view_as(full, "blue")), terrain=())
    for id in ("able", "picket", "column"):
        returned = game_state.with_unit(returned, id, jump=LINE)
    found = read_orders(full, returned)
    assert [(change.squad.id, change.new) for change in found.changes] == [("able", LINE)]
    assert len(found.ignored) == 3
    assert "umpire" in session_of(MILL, "blue").refusal(ImportOrders(found))
    assert "wind" in session_of(MILL.replace("towards: 90", "towards: random")).refusal(ImportOrders(found, 7))
    assert "no paratroops" in session.refusal(ImportOrders(replace(found, side=full.sides[1]), 7))
    session.apply(ImportOrders(found, 7))
    game = session.scenario.game
    assert (game.stage, game.side, game.seed, game.unit("able").jump) == ("deploy", "blue", 7, LINE)
    assert (replace(session.scenario, game=None), session.undo_label) == (full, None)
    assert "already locked" in session.refusal(ImportOrders(found))
    for ours, theirs, cause in (
        (full, full, "whole scenario"),
        (full, replace(returned, view_of="green"), "no side"),
        (session.scenario, returned, "already locked"),
    ):
        with pytest.raises(InputError, match=cause):
            read_orders(ours, theirs)


def test_rolling_the_wind_for_the_mail_brings_the_game_to_its_lines():
    session = raid().after(RollWindToSend("red", 60.0, 9))
    game = session.scenario.game
    assert (game.stage, game.side, game.wind, game.seed) == ("lines", "blue", 60, 9)
    assert raid("wind").after(RollWindToSend("blue", 60.0, 9)).scenario.game.seed == 7


def test_a_captor_keeps_his_number_and_his_post_after_his_unit_marches():
    session = raid("rolled", text=RAID.replace("[[31, 42], [60, 50]]", "[[60, 50], [31, 42]]"))
    session.apply(step_of(session, "picket", (0, -1)))
    session.apply(TakeBackAnswer(unit(session, "able"), 1))
    soldier = next(iter(results_of(session.view).values())).captor.soldier
    assert (soldier.figure, soldier.at, session.view.game.unit("picket").facing) == (1, (31, 42), None)


def test_a_roll_fixes_the_line_and_the_wind_of_a_hand_written_game():
    session = session_of(RAID.replace("random", "90") + "game: {stage: jump, side: blue}")
    session.apply(Roll((1, 2, 3)))
    assert (session.view.game.wind, session.view.game.unit("able").jump.start) == (90, (30, 40))


def test_deploying_moves_a_stand_in_the_game_and_figures_in_the_design():
    in_game, before = raid("wind"), raid()
    in_game.apply(moved(in_game, "horse"))
    before.apply(moved(before, "picket"))
    assert (in_game.view.game.unit("horse").at, before.view.require(Unit, "picket").centre) == ((40, 30), (40, 30))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("name: Raid", "name: Other", "named “Other”"),
        ("height: 80", "height: 90", "board is different"),
        ("70,30", "71,30", "terrain is different"),
        ("difficulty: 2", "difficulty: 3", "terrain is different"),
        ("capture_radius: 5", "capture_radius: 6", "rules are different"),
        ("force: 0", "force: 1", "wind is different"),
        ("[105, 65]", "[5, 65]", "objectives or labels"),
        ("Airborne", "Paras", "sides or divisions"),
        ("name: Raid", "name: Raid\nturns: 3", "texts or its length"),
        ("size: 4", "size: 5", "different size: Able"),
        ("[5, 75]", "[6, 75]", "different position: Horse"),
        ("mp: 6", "mp: 9", "other details changed: Horse"),
        ("id: horse", "id: mule", "missing from the file: Horse"),
        (", jump: {start: [30, 40], heading: 90}", "", "keep the one they had: Able"),
    ],
)
def test_whatever_else_a_player_changed_in_his_file_is_listed_and_not_taken(tmp_path, old, new, said):
    session, path = raid(), tmp_path / "blue.yaml"
    session.exported("blue").write(path)
    text = path.read_text("utf-8")
    assert (old in text, session.read_orders(path).ignored) == (True, ())
    path.write_text(text.replace(old, new), "utf-8")
    orders = session.read_orders(path)
    assert (orders.changes, said in "\n".join(orders.ignored)) == ((), True)

"""Play by mail: what the umpire sends, what he takes back, and what he refuses."""

from dataclasses import replace

import pytest
import shapely

from games import (
    ON_FOOT,
    WINDY,
    able_down,
    begun,
    mailed,
    next_turn,
    on_to,
    play_step,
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
from jumpline.model.entities import JumpLine
from jumpline.model.played import played
from jumpline.problems import InputError
from jumpline.rules.march.moves import objective_of
from jumpline.rules.play.walks import fault_in_walk
from jumpline.session.dice_commands import (
    Activate,
    CorrectRoll,
    Roll,
)
from jumpline.session.edit_commands import SetProperty, SetSetting
from jumpline.session.figure_commands import MoveFigures, RemoveFigure, SetWounds
from jumpline.session.game_commands import (
    BeginGame,
    EndStep,
    FinishGame,
    PlayByMail,
    Reveal,
)
from jumpline.session.mail import NoteSent, TakeReply, read_reply
from jumpline.session.march_commands import GiveOrder, MarchAlong
from jumpline.session.screens import Screen
from jumpline.session.session import Session
from jumpline.session.setup_commands import Deploy, SetLine
from jumpline.session.terrain_commands import Paint
from jumpline.session.views import view_as
from samples import FAULTS, MILL, view

LINE = JumpLine(start=(1, 2), heading=3)
STALE = "The game has changed since this file was sent"
CLIFF = """\
board: {width: 120, height: 80}
terrain:
  - {type: cliff, outline: "50,0 54,0 54,60 50,60"}
  - {type: sea, outline: "0,0 10,0 10,10 0,10"}
sides: [{id: red}]
units: [{id: picket, name: Picket, side: red, figures: [[45, 20], [45, 58], [15, 5]]}]
"""


def by_mail(text):
    session = session_of(text)
    session.apply(BeginGame("one", by_mail=True))
    return session


def from_faults(name):
    return by_mail((FAULTS / name).read_text("utf-8"))


def errands_of(session):
    return [(each.side.id, "take" if each.is_sent else "send") for each in session.errands()]


def answer(session, side, *makers):
    """Send a side its file, in which its player gives some commands."""
    theirs = mailed(session, side)
    for make in makers:
        theirs.apply(make(theirs))
    return theirs


def test_the_umpires_next_errand_leads_through_a_whole_game():
    session, post, done = from_faults("mail.yaml"), {}, []
    while session.scenario.game.step != "over":
        assert len(done) < 40
        if not session.errands():
            play_step(session)
            continue
        side, errand = errands_of(session)[0]
        done.append(f"{session.scenario.game.step} {errand} {side}")
        if errand == "send":
            post[side] = mailed(session, side)
            session.apply(NoteSent(side))
        else:
            reply = take_in(session, post.pop(side))
            assert (reply.acts, reply.extras, session.undo_label) == ((), (), None)
        session = Session(reopened(session.scenario))
    turn = ["moves send blue", "moves take blue", "moves send red", "moves take red"]
    assert done == ["lines send blue", "lines take blue", "deploy send red", "deploy take red", *turn * 3]


def test_the_game_waits_for_the_third_side_and_takes_the_files_in_any_order():
    session = from_faults("three-mail.yaml")
    take_in(session, mailed(session, "blue"))
    red = answer(session, "red", lambda s: Deploy(unit(s, "picket").moved((5, 0))))
    session.apply(NoteSent("red"))
    assert errands_of(session) == [("green", "send"), ("red", "take")]
    green = answer(session, "green", lambda s: Deploy(unit(s, "band").moved((5, 0))))
    session.apply(NoteSent("green"))
    for first, second in ((red, green), (green, red)):
        copy = seen_by(session, None)
        take_in(copy, first)
        assert (copy.scenario.game.revealed, errands_of(copy)) == (False, [(second.view.view_of, "take")])
        assert standing(seen_by(copy, "blue"), "picket") == standing(seen_by(copy, "blue"), "band") == {}
        with pytest.raises(InputError, match="not waiting for a file"):
            take_in(copy, first)
        take_in(copy, second)
        assert step_now(copy) == (1, "jump", None)
        assert [standing(seen_by(copy, "blue"), id)[1] for id in ("picket", "band")] == [(105, 10), (105, 70)]


def test_a_laptop_game_may_go_on_by_mail_and_come_back():
    session = raid("moves")
    session.apply(PlayByMail(True))
    assert (errands_of(session), session.scenario.game.counter_only) == ([("blue", "send")], False)
    session.apply(PlayByMail(False))
    assert session.screen_for_step() == Screen("blue", is_private=True)


# Stale and strange files


def test_a_file_sent_before_the_dice_cannot_wipe_out_the_squad():
    session = on_to(from_faults("mail.yaml"), 1, "jump", None)
    theirs = mailed(session, "blue")
    for command in (Activate(unit(session, "able")), *[Roll((2, 2, 2))] * 4, EndStep()):
        session.apply(command)
    with pytest.raises(InputError, match=STALE):
        take_in(session, theirs)
    assert len(standing(session, "able")) == 4


@pytest.mark.parametrize(
    "make",
    [
        lambda s: CorrectRoll(unit(s, "able"), 4, (4, 4, 4)),
        lambda s: MoveFigures(unit(s, "able"), {4: (9, 9)}),
        lambda s: MoveFigures(unit(s, "picket"), {2: (9, 9)}),
        lambda s: SetWounds(unit(s, "able"), 4, 1),
        lambda s: Paint("woods", shapely.box(0, 0, 5, 5)),
        lambda s: SetProperty({unit(s, "horse").uid}, "mp", 2),
    ],
    ids=["a correction", "his own move", "an enemy's move", "a wound", "terrain", "forces"],
)
def test_a_file_is_stale_once_the_umpire_changes_what_its_side_knows(make):
    session = able_down(by_mail=True)
    theirs = mailed(session, "blue")
    session.apply(NoteSent("blue"))
    read_before = read_reply(session.scenario, theirs.scenario)
    session.apply(make(session), confirmed=True)
    assert errands_of(session) == [("blue", "send")]
    with pytest.raises(InputError, match=STALE):
        take_in(session, theirs)
    with pytest.raises(InputError, match=STALE):
        session.apply(TakeReply(read_before))


def test_a_mended_text_or_a_change_to_a_secret_leaves_a_file_good():
    session = on_to(begun(by_mail=True), 1, "moves", "blue")
    theirs = answer(session, "blue", lambda s: step_of(s, "horse"))
    for command in (SetSetting("victory", "Hold the gate."), MoveFigures(unit(session, "sniper"), {1: (9, 9)})):
        session.apply(command)
    take_in(session, theirs)
    assert (unit(session, "horse").at, session.view.victory) == ((15, 75), "Hold the gate.")


def test_a_file_of_another_game_turn_step_or_side_is_refused():
    session = begun(by_mail=True)
    file = mailed(session, "red").scenario
    for ours, theirs, cause in (
        (session, session.scenario, "whole scenario"),
        (session, replace(file, view_of="green"), "no side"),
        (begun(id="two", by_mail=True), file, "another game"),
        (next_turn(seen_by(session, None)), file, "from turn 1, and the game is at turn 2"),
        (on_to(seen_by(session, None), 1, "moves", "blue"), file, "not waiting for a file from Garrison"),
        (on_to(seen_by(session, None), 1, "moves", "red"), file, STALE),
    ):
        with pytest.raises(InputError, match=cause):
            read_reply(ours.scenario, theirs)


def test_only_the_umpire_takes_a_file_and_only_once():
    session = begun(by_mail=True)
    take = TakeReply(read_reply(session.scenario, mailed(session, "red").scenario))
    assert "umpire" in seen_by(session, "red").refusal(take)
    session.apply(take)
    assert "not waiting" in session.refusal(take)


# What is taken


def test_only_the_sides_own_lines_are_taken_and_they_are_locked_with_a_new_seed():
    session = by_mail(MILL)
    design, returned = replace(session.scenario, game=None), replace(mailed(session, "blue").scenario, terrain=())
    for id in ("able", "picket", "column"):
        returned = game_state.with_unit(returned, id, jump=LINE)
    reply = read_reply(session.scenario, returned)
    assert [(act.command.squad.id, act.fault is None) for act in reply.acts] == [("able", True), ("column", False)]
    assert [("terrain" in each, "another side" in each) for each in reply.extras] == [(True, False), (False, True)]
    session.apply(TakeReply(reply, seed=7))
    game = session.scenario.game
    assert (step_now(session), game.seed, game.unit("able").jump) == ((1, "deploy", "red"), 7, LINE)
    assert (game.unit("column").jump, replace(session.scenario, game=None)) == (None, design)


def test_a_file_in_which_a_squad_still_has_no_line_cannot_be_taken():
    session = by_mail(WINDY.replace(", jump: {start: [20, 60], heading: 90, turn: 2}", ""))
    with pytest.raises(InputError, match="none: Baker"):
        take_in(session, mailed(session, "blue"))
    take_in(session, answer(session, "blue", lambda s: SetLine(unit(s, "baker"), LINE)))
    assert step_now(session) == (1, "deploy", "red")


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        (((60, 10), (104, 10)), "zone"),
        (((10, 70), (104, 10)), "deep water"),
        (((100, 12), (102, 12), (104, 12)), "more figures"),
    ],
)
def test_a_deployment_that_breaks_the_rules_is_left_out_with_the_reason(figures, cause):
    session = on_to(from_faults("three-mail.yaml"), 1, "deploy", "red")
    theirs = game_state.with_unit(mailed(session, "red").scenario, "picket", figures=figures)
    (act,) = take_in(session, Session(theirs)).acts
    assert (cause in act.fault, unit(session, "picket").figures) == (True, ((100, 10), (104, 10)))


def test_a_walk_over_a_cliff_or_into_the_sea_is_left_out_but_one_round_its_end_is_taken():
    session = by_mail(CLIFF)
    theirs = answer(session, "red", lambda s: MoveFigures(unit(s, "picket"), {1: (59, 20), 2: (59, 58), 3: (5, 5)}))
    assert [(act.name, act.text, act.fault) for act in take_in(session, theirs).acts] == [
        ("Picket, man 1", "Moved 14 cm.", "Deep water or impassable ground bars the way."),
        ("Picket, man 2", "Moved 14 cm. That is the straight line, which is barred: the way round is longer.", None),
        ("Picket, man 3", "Moved 10 cm.", "He cannot stand there."),
    ]
    assert standing(session, "picket") == {1: (45, 20), 2: (59, 58), 3: (15, 5)}


def test_a_man_who_landed_on_a_cliff_may_climb_off_it():
    assert fault_in_walk(view(CLIFF), (51, 20), (45, 20)) is None


def test_moves_wounds_and_losses_come_by_mail_but_none_of_the_enemys():
    session = on_to(begun(ON_FOOT, by_mail=True), 1, "moves", "red")
    theirs = answer(
        session,
        "red",
        lambda s: MoveFigures(unit(s, "picket"), {1: (9, 9)}),
        lambda s: SetWounds(unit(s, "picket"), 1, 1),
        lambda s: RemoveFigure(unit(s, "picket"), 2),
        lambda s: Deploy(unit(s, "patrol").moved((1, 0))),
    )
    reply = take_in(session, Session(game_state.with_unit(theirs.scenario, "horse", at=(1, 1))))
    assert [act.name for act in reply.acts] == ["Patrol", "Picket, man 1", "Picket, man 1", "Picket, man 2"]
    assert (standing(session, "picket"), unit(session, "patrol").figures[0]) == ({1: (9, 9)}, (22, 61))
    assert (session.scenario.game.unit("picket").fate_of(1).wounds, unit(session, "horse").at) == (1, (5, 75))


def test_orders_and_marches_come_by_mail():
    session = begun(by_mail=True)
    red = answer(session, "red", lambda s: GiveOrder(unit(s, "picket"), (15, 15), whole_division=True))
    blue = answer(session, "blue", lambda s: GiveOrder(unit(s, "horse"), "gate"))
    reply = take_in(session, red)
    assert ([act.text for act in reply.acts], reply.extras) == (
        ["Its objective was Gate (K7), and is now Objective 1 (B2)."],
        (),
    )
    take_in(session, blue)
    assert objective_of(played(session.view), unit(session, "picket")).at == (15, 15)
    assert unit(session, "horse").objective == "gate"
    reply = take_in(on_to(session, 1, "moves", "blue"), answer(session, "blue", lambda s: step_of(s, "horse")))
    assert ([act.text for act in reply.acts], unit(session, "horse").at) == (["It marches from A8 to B8."], (15, 75))


def test_a_unit_may_be_put_down_and_marched_in_one_file():
    session = on_to(begun(WINDY.replace("at: [5, 75]", "size: 1"), by_mail=True), 1, "moves", "blue")
    theirs = answer(
        session, "blue", lambda s: Deploy(replace(unit(s, "horse"), at=(5, 5))), lambda s: step_of(s, "horse")
    )
    assert [act.fault for act in take_in(session, theirs).acts] == [None, None]
    assert (unit(session, "horse").at, session.scenario.game.unit("horse").came_from) == ((15, 5), (5, 5))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"moved": 1}, "Out of reach"),
        ({}, "too late to deploy"),
        ({"moved": 1, "came_from": (105, 5)}, "too late to deploy"),
    ],
)
def test_a_march_that_was_typed_into_the_file_is_not_taken(typed, cause):
    session = on_to(begun(by_mail=True), 1, "moves", "blue")
    far = game_state.with_unit(mailed(session, "blue").scenario, "horse", at=(115, 5), **typed)
    assert cause in take_in(session, Session(far)).acts[0].fault
    assert unit(session, "horse").at == (5, 75)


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
        ("mp: 6", "mp: 9", "other details changed: Horse"),
        ("id: horse", "id: mule", "missing from the file: Horse"),
        (", jump: {start: [30, 40], heading: 90}", "", "keep the one they had: Able"),
    ],
)
def test_whatever_else_a_player_changed_in_his_file_is_listed_and_not_taken(tmp_path, old, new, said):
    session, path = raid("lines"), tmp_path / "blue.yaml"
    session.exported("blue").write(path)
    text = path.read_text("utf-8")
    assert (old in text, session.read_reply(path).extras) == (True, ())
    path.write_text(text.replace(old, new), "utf-8")
    reply = session.read_reply(path)
    assert (reply.acts, said in "\n".join(reply.extras)) == ((), True)


def test_the_player_is_warned_at_once_of_what_the_umpire_will_leave_out():
    theirs = mailed(by_mail(CLIFF), "red")
    notice = theirs.apply(MoveFigures(unit(theirs, "picket"), {1: (59, 20)})).notice
    assert notice == "Picket, man 1: Deep water or impassable ground bars the way. The umpire will not take that."
    assert theirs.apply(MoveFigures(unit(theirs, "picket"), {2: (44, 58)})).notice is None
    session = raid("deploy")
    session.apply(PlayByMail(True))
    theirs = mailed(session, "red")
    notice = theirs.apply(Deploy(unit(theirs, "picket").moved((50, 0)))).notice
    assert notice == "Picket: Figure 1 stands outside its zone. The umpire will not take that."


def test_the_umpire_is_told_of_secret_ground_in_a_moves_way_and_a_man_who_moved_was_not_shot_in_the_air():
    session = able_down(by_mail=True)
    theirs = answer(
        session,
        "blue",
        lambda s: MoveFigures(unit(s, "able"), {4: (40, 40)}),
        lambda s: RemoveFigure(unit(s, "able"), 4),
    )
    moved, removed = take_in(session, theirs).acts
    assert moved.text.endswith("The way crosses what this side does not know of: Flooded pit.")
    assert (removed.text, session.scenario.game.log) == ("Removed as a casualty.", ())


def test_a_reply_says_which_unit_it_would_leave_off_the_map():
    session = raid("deploy", text=WINDY.replace("figures: [[31, 42], [60, 50]]", "size: 2"))
    session.apply(PlayByMail(True))
    (warning,) = take_in(session, mailed(session, "red")).warnings
    assert warning.startswith("“Picket” is not on the map")


MARSH = """
board: {width: 100, height: 10}
terrain_types: {bog: {name: Bog, difficulty: 3}}
terrain: [{type: bog, outline: "20,0 40,0 40,10 20,10", side: red, secret: true}]
sides: [{id: blue}, {id: red}]
units: [{id: a, side: blue, at: [5, 5], mp: 5}, {id: b, name: Hussars, side: red, at: [55, 5], mp: 5}]
"""


def test_the_umpire_is_told_where_secret_ground_stops_a_march_and_of_the_unseen_enemy():
    session = on_to(begun(MARSH, by_mail=True), 1, "moves", "blue")
    theirs = answer(session, "blue", lambda s: MarchAlong(unit(s, "a"), [(n, 0) for n in range(6)]))
    (act,) = take_in(session, theirs).acts
    assert act.text.endswith("does not know of: Bog. Its 5 points take it only to C1, so it stops there.")
    assert unit(session, "a").at == (25, 5)
    session = on_to(begun(MARSH.replace("difficulty: 3", "difficulty: 1"), by_mail=True), 1, "moves", "blue")
    theirs = answer(session, "blue", lambda s: MarchAlong(unit(s, "a"), [(n, 0) for n in range(6)]))
    (act,) = take_in(session, theirs).acts
    assert ("Hussars" in act.text, unit(session, "a").at) == (True, (55, 5))


def test_hidden_sides_are_seen_once_they_are_revealed_or_the_game_is_over():
    for command in (Reveal(), FinishGame()):
        session = begun(MARSH, by_mail=True)
        assert not played(view_as(session.scenario, "blue")).units[1].positions
        session.apply(command)
        assert played(view_as(session.scenario, "blue")).units[1].positions == ((55, 5),)
    theirs = Session(begun(MARSH).scenario, "blue")
    assert theirs.refusal(Reveal()) == "That is done in the public view, where every player sees it."


def test_the_comments_that_a_side_was_not_sent_are_no_change_of_its_players(tmp_path):
    session = by_mail(CLIFF + "background: Hold on. <!-- the barn is mined -->")
    session.exported("red").write(tmp_path / "red.yaml")
    assert "mined" not in (tmp_path / "red.yaml").read_text()
    assert session.read_reply(tmp_path / "red.yaml").extras == ()

"""What the bar tells each viewer to do, and whether that is on the March tab."""

from games import RAID, WINDY, begun, mailed, on_to, raid, seen_by, session_of, unit
from jumpline.model.played import played
from jumpline.rules.play import conditions, messages
from jumpline.session.dice_commands import Roll
from jumpline.session.jump_commands import LockLines, SettleWind, SetWind
from jumpline.session.play_commands import Activate, BeginPlay, EndStep
from jumpline.session.result_commands import SetHolder


def check(session, words, *, marching=False):
    now = played(session.view)
    assert words in messages.what_to_do(now)
    assert conditions.is_marching_step(now) == marching


def test_in_setting_up():
    session = session_of(RAID)
    check(session, "will take the sides through")
    session.apply(BeginPlay(1, "x"))
    check(session, "Settle the wind")
    session.apply(SetWind(0.0))
    session.apply(SettleWind())
    check(session, "draw each squad’s jump line")
    check(seen_by(session, "red"), "not your move")
    session.apply(LockLines())
    check(seen_by(session, "red"), "Deploy the defenders")


def test_through_a_turn_to_the_score():
    session = begun(WINDY.replace(", mp: 4", "") + "turns: 3\n")
    check(session, "give each division its objective", marching=True)
    assert (messages.whose_move(session.view), conditions.is_briefing_due(session.view)) == (
        "Turn 1 of 3 · Airborne",
        True,
    )
    check(on_to(session, 1, "moves", "blue"), "Activate a squad")
    session.apply(Activate(unit(session, "able")))
    check(session, "Roll for the rest of Able")
    session.apply(Roll(whole_squad=True))
    check(session, "March each unit", marching=True)
    check(on_to(session, 2, "moves", "red"), "Move and remove your figures")
    check(mailed(session, "red"), "match the table. Then save this file")
    assert not conditions.is_briefing_due(session.view)
    session.apply(EndStep(last=True))
    check(seen_by(session, "red"), "who holds each objective")
    session.apply(SetHolder("gate", "red"))
    check(seen_by(session, "red"), "Garrison: 1")


def test_in_a_mailed_file_of_free_play():
    check(mailed(raid("lines"), "blue"), "jump line. Then save")
    check(mailed(raid("deploy"), "red"), "Deploy the defenders. Then save")
    check(mailed(raid("jump"), "blue"), "match the table. Then save")

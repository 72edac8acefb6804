"""A game played in turns, at one table or by mail."""

import pdfplumber
import pytest

from games import (
    RAID,
    WINDY,
    able_down,
    begun,
    mailed,
    on_to,
    outcomes,
    raid,
    session_of,
    standing,
    step_of,
    take_in,
    unit,
)
from jumpline.editing import game_state
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.played import played
from jumpline.model.view import PUBLIC
from jumpline.problems import InputError
from jumpline.rules.jump.order_of_play import next_to_jump
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.jump.standing_place import standing_place
from jumpline.rules.march.moves import objective_of
from jumpline.rules.play import messages
from jumpline.rules.play.table import as_it_stands, at_the_end_of
from jumpline.session.dice_commands import CorrectRoll, Roll, SetSeed, TakeBackRoll
from jumpline.session.game_commands import NextTurn, StartGame
from jumpline.session.jump_commands import LockLines, SetLine
from jumpline.session.mail import read_orders
from jumpline.session.march_commands import GiveOrder
from jumpline.session.play_commands import Activate, BeginPlay, ChooseMan, EndStep, MoveFigure
from jumpline.session.session import Session
from samples import EVERYTHING, view


def test_a_late_squad_waits_for_its_turn_and_meets_the_sentries_where_they_have_moved():
    session = able_down(WINDY.replace(", mp: 4", ""))
    assert "cannot jump this turn" in session.refusal(Activate(unit(session, "baker")))
    assert session.refusal(Roll())
    before = outcomes(session.scenario)
    on_to(session, 1, "moves", "red").look_as("red")
    session.apply(MoveFigure(unit(session, "picket"), 2, (21, 61)))
    session.look_as(None)
    on_to(session, 2, "moves", "blue").apply(Activate(unit(session, "baker")))
    session.apply(Roll((1, 1, 1)))
    *able, baker = resolve_game(played(session.view))
    assert baker.captor.soldier.at == (21, 61)
    assert outcomes(session.scenario)[: len(able)] == before


def test_a_captor_is_away_for_two_turns_and_the_past_remembers_it():
    session = able_down()
    assert standing(session, "picket") == {2: (60, 50)}
    on_to(session, 3, "orders", "blue")
    assert standing(session, "picket") == {1: (0, 42), 2: (60, 50)}
    assert any("comes back" in each for each in messages.reminders(played(session.view)))
    assert at_the_end_of(session.view, 2).require(Unit, "picket").figures == ((60, 50),)
    for side in ("blue", PUBLIC):
        seen = session.played_view(side)
        assert not any(each.id == "sniper" for turn in seen.game.past for each in turn.units)
        assert as_it_stands(seen).require(Unit, "picket").figures == ((0, 42), (60, 50))


def test_a_place_of_return_in_deep_water_moves_to_the_bank():
    seen = view('board: {width: 100, height: 50}\nterrain: [{type: sea, outline: "40,0 60,0 60,50 40,50"}]')
    assert standing_place(seen, (43, 0)) == pytest.approx((40, 0), abs=0.15)
    assert standing_place(seen, (10, 0)) == (10, 0)


def test_later_men_follow_a_corrected_roll_and_both_sides_see_the_log():
    session = able_down()
    last = resolve_game(played(session.view))[-1].at
    session.apply(CorrectRoll(unit(session, "able"), 1, (3, 3, 3)))
    assert resolve_game(played(session.view))[-1].at == pytest.approx((last[0] + 2, last[1]))
    session.apply(TakeBackRoll(unit(session, "able"), 4))
    session.apply(SetSeed(77))
    assert [each.what for each in session.played_view("red").game.log] == ["correction", "take_back", "seed"]
    assert session.played_view("red").game.seed != 77


def test_the_player_chooses_which_man_goes_next():
    session = on_to(begun(WINDY.replace("size: 4,", "size: 4, roster: [Ann, Bo, Cy, Di],")), 1, "moves", "blue")
    for command in (Activate(unit(session, "able")), ChooseMan(unit(session, "able"), 3), Roll(), Roll()):
        session.apply(command)
    assert [man.squad.man_called(man.number) for man in resolve_game(played(session.view))] == ["1 (Cy)", "2 (Ann)"]
    assert "already jumped" in session.refusal(ChooseMan(unit(session, "able"), 1))


def test_a_side_acts_only_in_its_own_step():
    session = begun()
    session.look_as("red")
    assert all(
        session.refusal(each)
        for each in (EndStep(), GiveOrder(unit(session, "picket"), "gate"), step_of(session, "picket"))
    )


def test_free_play_ends_at_the_last_turn():
    session = session_of(RAID + "turns: 2\n")
    for command in (StartGame(), NextTurn(), NextTurn()):
        session.apply(command)
    assert (session.scenario.game.turn, session.refusal(NextTurn())) == (2, "The game is over.")


def test_orders_and_marches_come_by_mail_and_a_stale_or_strange_file_is_refused():
    session = on_to(begun(), 1, "orders", "red")
    ordering = mailed(session, "red")
    ordering.apply(GiveOrder(unit(ordering, "picket"), (15, 15), whole_division=True))
    with pytest.raises(InputError, match="another game"):
        take_in(on_to(begun(id="two"), 1, "orders", "red"), ordering)
    orders = take_in(session, ordering)
    assert ([act.was for act in orders.acts], orders.ignored) == (["Gate (K7)"], ())
    assert objective_of(played(session.view), unit(session, "picket")).at == (15, 15)
    with pytest.raises(InputError, match="earlier step"):
        take_in(session, ordering)
    marching = mailed(session, "blue")
    marching.apply(step_of(marching, "horse"))
    take_in(session, marching)
    assert unit(session, "horse").at == unit(marching, "horse").at != (5, 75)


def test_a_march_that_was_typed_into_the_file_is_not_taken():
    session = on_to(begun(), 1, "moves", "blue")
    theirs = mailed(session, "blue")
    far = game_state.with_unit(theirs.scenario, "horse", at=(115, 5), moved=1)
    orders = read_orders(session.scenario, far)
    assert (orders.acts, orders.ignored) == ((), ("Horse: The way is barred.",))


def test_a_game_begun_in_free_play_carries_on_in_turns():
    session = raid("rolled")
    before = outcomes(session.scenario)
    session.apply(BeginPlay(5, "x"))
    on_to(session, 2, "moves", "blue").apply(Activate(unit(session, "baker")))
    assert outcomes(session.scenario) == before


def test_a_jump_order_printed_in_a_game_has_the_locked_line():
    session, line = session_of(WINDY), JumpLine(start=(7, 8), heading=9)
    for command in (BeginPlay(1, "x"), SetLine(unit(session, "able"), line), LockLines()):
        session.apply(command)
    assert session.printed_view("blue").require(Unit, "able").jump == line
    assert session.printed_view("red").require(Unit, "able").jump is None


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


def test_a_game_saved_by_the_first_release_carries_on_in_turns():
    session = Session.open(EVERYTHING)
    before = outcomes(session.scenario)
    session.apply(BeginPlay(5, "x"))
    for _man in range(sum(each.places for each in session.view.units if each.jumps)):
        if next_to_jump(played(session.view)):
            session.apply(Roll())
    on_to(session, 4, "moves", "blue")
    assert outcomes(session.scenario)[: len(before)] == before

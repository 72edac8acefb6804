"""Marching with no grid, at one laptop and by mail, and what a battle with no jump is told."""

from dataclasses import replace

import pytest

from games import begun, mailed, on_to, take_in, unit
from jumpline.problems import InputError
from jumpline.session.board_commands import ChangeGrid
from jumpline.session.march_commands import MarchStraight
from jumpline.session.session import NeedsConfirmation, Session
from samples import ORDERS


def at_the_moves(text=ORDERS, by_mail=False):
    return on_to(begun(text, by_mail=by_mail), 1, "moves", "blue")


def march(session, to):
    session.apply(MarchStraight(unit(session, "foot"), to))


def test_a_unit_goes_as_far_as_the_wheel_says_and_only_once():
    session = at_the_moves()
    with pytest.raises(InputError, match="Out of reach"):
        march(session, (949, 850))
    march(session, (950, 850))
    assert (unit(session, "foot").at, unit(session, "foot").facing) == ((950, 850), 270)
    with pytest.raises(InputError, match="already moved"):
        march(session, (960, 850))


@pytest.mark.parametrize("to", [(1720, 610), (1170, 860)])
def test_by_mail_it_ends_at_the_very_point(to):
    session = at_the_moves(by_mail=True)
    theirs = mailed(session, "blue")
    march(theirs, to)
    reply = take_in(session, theirs)
    assert ([act.fault for act in reply.acts], reply.extras) == ([None], ())
    assert session.scenario.game.unit("foot").at == to


def test_by_mail_it_stops_short_of_a_barrier_that_the_player_did_not_know_of():
    river = 'terrain: [{type: river, path: "1500,0 1500,1600", width: 40, side: red, secret: true}]\n'
    session = at_the_moves(ORDERS + river, by_mail=True)
    theirs = mailed(session, "blue")
    march(theirs, (1720, 850))
    take_in(session, theirs)
    assert session.scenario.game.unit("foot").at == pytest.approx((1479, 850))


def test_the_warning_about_a_change_names_no_wind_where_nobody_jumps():
    session = Session(at_the_moves().scenario)
    with pytest.raises(NeedsConfirmation, match="played on these rules and this terrain"):
        session.apply(ChangeGrid(replace(session.view.board, cell=80)))

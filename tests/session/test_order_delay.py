"""Orders that take some turns to arrive."""

from dataclasses import replace

import pytest

from games import begun, mailed, next_turn, on_to, reopened, session_of, take_in, unit
from jumpline.checks.scenario_checks import find_problems
from jumpline.editing import game_state
from jumpline.model.entities import Division, Objective
from jumpline.model.game import DelayedOrder
from jumpline.model.played import played
from jumpline.model.view import PUBLIC, TABLE
from jumpline.rules.march.messages import coming_objectives_text, delay_text
from jumpline.rules.march.moves import March, objective_of
from jumpline.session.edit_commands import ChangeId, Remove
from jumpline.session.march_commands import GiveOrder
from jumpline.session.session import Session
from jumpline.session.views import view_as
from samples import ORDERS


def on_turn(turn, text=ORDERS, by_mail=False):
    return on_to(begun(text, by_mail=by_mail), turn, "orders", "red")


def order(session, objective, id="foot", whole=True):
    return session.apply(GiveOrder(unit(session, id), objective, whole))


def goals(session, turns, id="foot"):
    """The unit's objective on this turn and the next ones."""
    found = []
    for _turn in range(turns):
        found.append(objective_of(played(session.view), unit(session, id)).title)
        next_turn(session)
    return found


def test_the_old_objective_stands_and_is_paid_for_until_the_order_arrives():
    session = on_turn(2)
    order(session, "west")
    assert reopened(session.scenario).game.orders == (DelayedOrder(division="first", objective="west", turn=4),)
    assert coming_objectives_text(played(session.view), unit(session, "foot")) == (
        "For now its objective is still “East”. From turn 4 its objective is “West”."
    )
    costs = []
    for _turn in range(3):
        costs.append(March.of(played(session.view), unit(session, "foot")).straight((10, 8)).cost)
        next_turn(session)
    assert (costs, session.scenario.game.orders) == ([4, 4, 1], ())
    assert [each.units[0].towards[0] for each in session.scenario.game.past] == [2350, 2350, 2350, 50]


@pytest.mark.parametrize(("turn", "text"), [(1, ORDERS), (3, ORDERS.replace("order_delay: 2", "order_delay: 0"))])
def test_the_first_orders_and_those_with_no_delay_take_effect_at_once(turn, text):
    session = on_turn(turn, text)
    order(session, "west")
    assert (session.scenario.game.orders, goals(session, 1)) == ((), ["West"])


def test_orders_of_two_turns_arrive_one_after_the_other():
    session = on_turn(2)
    order(session, "west")
    order(next_turn(session), "east")
    assert goals(session, 3) == ["East", "West", "East"]


def test_a_second_order_in_a_turn_replaces_the_first_and_the_old_objective_takes_it_back():
    session = on_turn(2)
    before = session.scenario
    order(session, (450, 450))
    order(session, (650, 450))
    game = session.scenario.game
    assert ([each.at for each in game.objectives], len(game.orders)) == ([(650, 450)], 1)
    order(session, "east")
    assert session.scenario == before


def test_a_spot_stays_an_objective_while_it_stands_or_is_on_its_way():
    session = on_turn(1)
    order(session, (450, 450))
    order(next_turn(session), (650, 450))
    spots = [[each.at[0] for each in next_turn(session).scenario.game.objectives] for _turn in range(2)]
    assert spots == [[450, 650], [650]]


def test_a_unit_goes_back_to_its_formations_objective_as_late():
    session = on_turn(1)
    order(session, "west", whole=False)
    order(next_turn(session), None, whole=False)
    assert goals(session, 3) == ["West", "West", "East"]


def test_a_shorter_delay_lets_a_new_order_overtake_the_old_one_for_good():
    session = on_turn(2)
    order(session, "west")
    session = Session(replace(session.scenario, rules=replace(session.scenario.rules, order_delay=1)))
    order(session, (450, 450))
    assert goals(session, 3) == ["East", "Objective 1", "Objective 1"]


def test_the_player_is_told_when_an_order_would_arrive():
    assert [delay_text(on_turn(turn).view) for turn in (1, 4, 5)] == [
        "The first turn’s orders take effect at once.",
        "An order given now takes effect on turn 6.",
        "An order given now would take effect on turn 7, after the game has ended.",
    ]


def test_nobody_else_can_tell_that_an_order_is_on_its_way():
    session = on_turn(2)
    before = session.scenario
    order(session, (450, 450))
    order(session, "west", "guns", whole=False)
    assert all(view_as(session.scenario, other) == view_as(before, other) for other in ("red", TABLE, PUBLIC))
    assert len(view_as(session.scenario, "blue").game.orders) == 2


def test_an_order_follows_a_new_id_and_goes_with_its_objective():
    session = on_turn(2)
    order(session, "west")
    session.apply(ChangeId(session.view.require(Division, "first"), "one"))
    assert session.scenario.game.orders == (DelayedOrder(division="one", objective="west", turn=4),)
    session.apply(Remove({session.view.require(Objective, "west").uid}))
    assert session.scenario.game.orders == ()


@pytest.mark.parametrize("cheats", [False, True])
def test_by_mail_the_umpires_file_says_when_an_order_arrives(cheats):
    session = on_turn(2, by_mail=True)
    theirs = mailed(session, "blue")
    order(theirs, (450, 450))
    if cheats:
        hurried = replace(theirs.scenario.game.orders[0], turn=2)
        theirs = Session(game_state.with_game(theirs.scenario, orders=(hurried,)), "blue")
    reply = take_in(session, theirs)
    assert ([act.text for act in reply.acts], reply.extras) == (
        ["Its objective was East (X9), and is now Objective 1 (E5). That takes effect on turn 4."],
        (),
    )
    assert take_in(next_turn(session), mailed(session, "blue")).acts == ()
    assert goals(session, 2) == ["East", "Objective 1"]


def test_a_typed_order_that_is_overdue_stands_and_a_broken_one_is_reported():
    game = "game: {turn: 3, step: moves, orders: [%s]}"
    assert goals(session_of(ORDERS + game % "{division: first, objective: west, turn: 2}"), 2) == ["West", "West"]
    broken = session_of(ORDERS + game % "{unit: nobody, turn: 4}, {objective: west, turn: 4}")
    said = " ".join(each.message for each in find_problems(broken.view))
    assert ("“nobody”" in said, "either a “unit” or a “division”" in said) == (True, True)
